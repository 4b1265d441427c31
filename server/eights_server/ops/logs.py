"""Log lines for people or for programs. Facts go in `extra`; secrets and cards go nowhere."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Final

from eights_protocol.text import clean

_STANDARD: Final = {*vars(logging.makeLogRecord({})), "message", "taskName"}


class _Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, message = record.levelname.lower(), clean(record.getMessage())
        facts = {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info and (error := record.exc_info[1]):
            # Where it happened, but not its message, which could quote a hand or a token.
            facts["exception"] = type(error).__name__
            facts["traceback"] = [
                f"{frame.filename}:{frame.lineno} {frame.name}"
                for frame in traceback.extract_tb(error.__traceback__)
            ]
        if self._as_json:
            return json.dumps({"time": time, "level": level, "message": message} | facts)
        pairs = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in facts.items())
        return " ".join((time, level, message, *pairs))


def set_up_logging(log_format: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=log_format == "json"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("eights_server").setLevel(level.upper())
