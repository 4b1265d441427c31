"""A real program in a pseudo-terminal, seen through a terminal emulator."""

import os
import re
import sys
import time
from pathlib import Path

import pexpect
import pyte

from tests.support.needs import need

EIGHTS = str(Path(sys.executable).with_name("eights"))
PATIENCE = 30
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "space": " ",
    "tab": "\t",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "ctrl-c": "\x03",
    "ctrl-u": "\x15",
}


def lines_of(screen):
    """The rows as text. The second column of a wide character adds nothing."""
    rows = (screen.buffer[y] for y in range(screen.lines))
    return ["".join(row[x].data for x in range(screen.columns)) for row in rows]


class Terminal:
    """`with Terminal(EIGHTS, "play") as terminal: terminal.wait_for("Your turn")`"""

    def __init__(self, *argv, size=(80, 24), env=None):
        need(hasattr(pexpect, "spawn"), "a pseudo-terminal, which Windows does not have")
        columns, rows = size
        usual = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "NO_COLOR": "", "COLORTERM": ""}
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self.process = pexpect.spawn(
            argv[0],
            [*map(str, argv[1:])],
            dimensions=(rows, columns),
            env={**os.environ, **usual, **(env or {})},
        )
        self.process.delaybeforesend = None
        self.process.ptyproc.delayafterclose = 0.01

    @property
    def text(self):
        return "\n".join(lines_of(self.screen))

    def read(self, seconds=0.05):
        """Take in what the program has written, waiting this long for it. False if nothing came."""
        try:
            chunk = self.process.read_nonblocking(1 << 16, seconds)
        except pexpect.TIMEOUT:
            return False
        except pexpect.EOF:
            time.sleep(seconds)
            return False
        self.feed(chunk)
        return True

    def feed(self, chunk):
        self.raw += chunk
        self._stream.feed(chunk)

    def settle(self, quiet=0.05):
        while self.read(quiet):
            pass

    def press(self, *keys):
        """Keys by name, or text to type."""
        for key in keys:
            self.process.send(KEYS.get(key, key))

    def wait_for(self, pattern):
        """Read until the screen matches a regular expression, and return the match."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern, self.text)):
            assert time.monotonic() < deadline, f"no {pattern!r} in:\n{self.text}"
            self.read()
        return found

    def point_at(self, row):
        """Move down a menu to the row that begins like this."""
        deadline = time.monotonic() + PATIENCE
        while f"► {row}" not in self.text:
            assert time.monotonic() < deadline, f"no {row!r} in:\n{self.text}"
            self.press("down")
            self.read(PATIENCE)
            self.settle()

    def enter_until(self, pattern, *others):
        """Tap Enter, here and in the other terminals, until this screen matches."""
        deadline = time.monotonic() + 3 * PATIENCE
        while not re.search(pattern, self.text):
            assert time.monotonic() < deadline, f"no {pattern!r} in:\n{self.text}"
            for terminal in (self, *others):
                terminal.press("enter")
            time.sleep(0.12)  # any faster is a held key
            for terminal in (self, *others):
                terminal.settle(0.005)

    def wait_for_exit(self):
        """The exit code."""
        deadline = time.monotonic() + PATIENCE
        while self.read(0.02) or self.process.isalive():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        return self.process.exitstatus

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)
