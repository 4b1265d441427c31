"""Keeping what libraries log off the screen while a game is on it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from typing import Final

from eights_client.folders import data_dir, make_private

_MOST_BYTES: Final = 256 * 1024


class _LogFile(RotatingFileHandler):
    """client.log in the data folder, made only when there is something to put in it."""

    def __init__(self) -> None:
        super().__init__(data_dir() / "client.log", "a", _MOST_BYTES, 1, "utf-8", delay=True)
        self.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            make_private(data_dir())
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is no reason to write over the game after all."""


@contextmanager
def logging_to_file() -> Iterator[None]:
    """Without a handler, Python prints each warning and its traceback on standard error."""
    handler, root = _LogFile(), logging.getLogger()
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
        with suppress(OSError):
            handler.close()
