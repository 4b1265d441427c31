"""A guest's terminal, at the far end of an SSH channel, as prompt_toolkit's input and output."""

import asyncio
import codecs
import logging
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import Final, TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import AppSession
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

log = logging.getLogger(__name__)

LARGEST: Final = Size(rows=70, columns=240)
USUAL: Final = Size(rows=24, columns=80)
MAX_INPUT_BYTES: Final = 16 * 1024  # in one second, and in one paste
MAX_UNREAD_BYTES: Final = 1024 * 1024
NEEDS_TERMINAL: Final = "Crazy Eights needs a terminal: run ssh in one, with no command."
_VARIABLES: Final = ("NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE", "LANG")


def clamp(columns: int, rows: int) -> Size:
    """A size of 0 means that the guest's terminal does not know."""
    return Size(
        rows=min(rows or USUAL.rows, LARGEST.rows),
        columns=min(columns or USUAL.columns, LARGEST.columns),
    )


class Keyboard(DummyInput):
    """Input with no file behind it: a pipe could fill up, and block every guest."""

    def __init__(self) -> None:
        self.unread = 0  # bytes, since the application last took a key
        self._keys: list[KeyPress] = []
        self._parser = Vt100Parser(self._keys.append)
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._listener: Callable[[], None] | None = None

    def feed(self, data: bytes) -> None:
        self.unread += len(data)
        self._parser.feed(self._decoder.decode(data))
        if self._listener:
            self._listener()

    def read_keys(self) -> list[KeyPress]:
        keys, self._keys[:] = self._keys[:], []
        self.unread = 0 if keys else self.unread
        return keys

    def flush_keys(self) -> list[KeyPress]:
        self._parser.flush()
        return self.read_keys()

    def typeahead_hash(self) -> str:
        return f"ssh-{id(self)}"

    @property
    def closed(self) -> bool:
        return False

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._listening(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._listening(None)

    @contextmanager
    def _listening(self, listener: Callable[[], None] | None) -> Iterator[None]:
        previous, self._listener = self._listener, listener
        try:
            yield
        finally:
            self._listener = previous


class Terminal(asyncssh.SSHServerSession[bytes]):
    """Runs `interact` for a shell with a terminal. Commands and subsystems stay refused."""

    def __init__(self, interact: Callable[["Terminal"], Awaitable[None]]) -> None:
        self.task: asyncio.Task[None] | None = None
        self._interact = interact
        self._keyboard = Keyboard()
        self._app_session: AppSession | None = None
        self._second, self._typed = 0, 0

    @property
    def environment(self) -> Mapping[str, str]:
        """What the guest's own environment says about their terminal."""
        sent = self._channel.get_environment_bytes()
        given = {
            name: sent.get(name.encode(), b"").decode("ascii", "ignore") for name in _VARIABLES
        }
        given["TERM"] = self._channel.get_terminal_type() or ""
        return {name: value for name, value in given.items() if value}

    def hang_up(self) -> None:
        self._channel.get_connection().abort()

    # The file that prompt_toolkit writes to.

    @property
    def encoding(self) -> str:
        environment = self.environment
        locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG")
        return "ascii" if locale and "utf" not in locale.lower() else "utf-8"

    def write(self, text: str) -> None:
        if self._channel.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self.hang_up()
        elif not self._channel.is_closing():
            self._channel.write(text.replace("\n", "\r\n").encode(self.encoding, "replace"))

    def flush(self) -> None:
        pass

    def isatty(self) -> bool:
        return True

    # What asyncssh calls.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return self.task is None

    def session_started(self) -> None:
        self.task = asyncio.create_task(self._run())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        second = int(time.monotonic())
        self._typed = len(data) + (self._typed if second == self._second else 0)
        self._second = second
        if max(self._typed, self._keyboard.unread) > MAX_INPUT_BYTES:
            self.hang_up()
        else:
            self._keyboard.feed(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._app_session and self._app_session.app:
            self._app_session.app.invalidate()  # the renderer sees the new size, and starts over

    def connection_lost(self, exc: Exception | None) -> None:
        if self.task:
            self.task.cancel()

    async def _run(self) -> None:
        status = 1
        try:
            if self._channel.get_terminal_type() is None:
                self.write(NEEDS_TERMINAL + "\n")
                return
            with create_app_session(self._keyboard, self._output()) as self._app_session:
                await self._interact(self)
            status = 0
        except asyncio.CancelledError:
            pass  # the task ends here, and its traceback would keep the whole game in memory
        except Exception:
            log.exception("A guest's game failed")
            self.write("Sorry, something went wrong. Connect again to go on.\n")
        finally:
            clear_typeahead(self._keyboard)
            self._app_session = None
            if sys.platform != "win32":
                # Each application puts back the handler that it found, which pins an earlier one.
                asyncio.get_running_loop().remove_signal_handler(signal.SIGWINCH)
            self._channel.exit(status)

    def _output(self) -> Vt100_Output:
        term = self.environment.get("TERM", "")
        few_colours = term in ("linux", "eterm-color")
        return Vt100_Output(
            cast(TextIO, self),
            lambda: clamp(*self._channel.get_terminal_size()[:2]),
            term,
            # Stated, or it would be read from the environment of the gateway.
            default_color_depth=ColorDepth.DEPTH_4_BIT if few_colours else ColorDepth.DEPTH_8_BIT,
            enable_cpr=False,
        )
