"""The gateways that run beside a host's own server."""

import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from eights_client.failure import Failure
from eights_client.folders import write_private
from eights_client.hosting.child_process import ready_word
from eights_protocol.ports import listen_on
from eights_protocol.values import parse_switch, variable

SSH_PORT: Final = 2222
WEB_PORT: Final = 8880
NEEDS_SSH_EXTRA: Final = (
    "SSH needs the `ssh` extra: use uv run --extra ssh, or install '.[ssh]' with uv tool or pip."
)
_SPARE_PORTS: Final = 20
_OFF: Final = "off"


def check_ssh_extra() -> None:
    if not find_spec("asyncssh"):
        raise Failure("no_ssh", NEEDS_SSH_EXTRA)


def ports_from(port: int) -> range:
    """A port, and those to try if it is taken."""
    return range(port, min(port + _SPARE_PORTS, 2**16))


class ChildPage:
    """Owns the web gateway of one game, and the file in which the game remembers its port.

    Browsers keep their keys by host and port, so a game that is opened again needs the same port.
    The lobby does not wait for the gateway: `port` is where it is about to listen.
    """

    def __init__(self, folder: Path, port: int | None, *, begun: bool) -> None:
        """Without a `port` there is no page."""
        self._file = folder / "web-port"
        self._wanted = port if port is not None and _is_switched_on() else None
        self.port: int | None = None
        if begun and self._wanted is not None:
            with suppress(OSError):
                kept = self._file.read_text("ascii", "replace")
                self.port = self._wanted = int(kept) if kept.isdecimal() else None

    def start(self, spawn: Callable[[int], subprocess.Popen[bytes]]) -> None:
        """`spawn` starts the gateway on a port, and raises Failure if the server has gone."""
        if self._wanted is not None:
            self.port = self.port or _first_free(self._wanted)
        self._remember()
        if self.port:
            threading.Thread(target=self._keep_running, args=[spawn], daemon=True).start()

    def _keep_running(self, spawn: Callable[[int], subprocess.Popen[bytes]]) -> None:
        """Start the gateway, and again if it crashes. It exits with 0 when its server stops."""
        with suppress(Failure):
            while self.port:
                process = spawn(self.port)
                if not (port := ready_word(process)):
                    self.port = None
                    return
                if int(port) != self.port:
                    self.port = int(port)
                    self._remember()
                if process.wait() == 0:
                    return

    def _remember(self) -> None:
        if self._file.parent.exists():
            with suppress(OSError):  # the server says so if the disk is full
                write_private(self._file, str(self.port or _OFF).encode())


def _is_switched_on() -> bool:
    try:
        return parse_switch(variable("EIGHTS_WEB") or "on")
    except ValueError as advice:
        raise Failure("bad_setting", f"Bad value for EIGHTS_WEB: {advice}.") from None


def _first_free(port: int) -> int | None:
    for candidate in (*ports_from(port), 0):
        with suppress(OSError), listen_on("", candidate) as probe:
            return int(probe.getsockname()[1])
    return None
