"""Text that people type, made safe to show on any screen or in any log."""

import re
import unicodedata
from typing import Final

MAX_NAME: Final = 20
MAX_TITLE: Final = 30
MAX_CHAT: Final = 200
_MAX_MARKS: Final = 3  # accents on one letter; taller stacks spill into other lines

# Letters, marks and symbols that Unicode does not class as controls, yet which draw nothing.
_INVISIBLE: Final = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U0001d159\U000e0100-\U000e01ef]"
)


def clean(text: str) -> str:
    """One line with single spaces, and no control, bidi or invisible character."""
    kept = []
    marks = _MAX_MARKS  # a mark needs a letter to sit on
    for char in _INVISIBLE.sub("", text):
        category = unicodedata.category(char)
        if char.isspace():
            kept.append(" ")
            marks = _MAX_MARKS
        elif category[0] == "M":
            marks += 1
            if marks <= _MAX_MARKS:
                kept.append(char)
        elif category[0] != "C":
            kept.append(char)
            marks = 0
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))


def clean_name(text: str) -> str:
    """A player's name. Raises ValueError, with a sentence for the player, if it cannot be one."""
    return _clean_within(text, MAX_NAME, "A name")


def clean_title(text: str) -> str:
    """A table's name, or "" for none. Raises ValueError, with a sentence, if it cannot be one."""
    return _clean_within(text, MAX_TITLE, "A table's name") if text.strip() else ""


def clean_chat(text: str) -> str:
    """A line of chat. Raises ValueError, with a sentence for the player, if it cannot be one."""
    return _clean_within(text, MAX_CHAT, "A chat message")


def _clean_within(text: str, limit: int, what: str) -> str:
    # Cleaning costs time for each character, so hopeless text is refused without it.
    if len(text) > 4 * limit or len(text := clean(text)) > limit:
        raise ValueError(f"{what} can have at most {limit} characters.")
    if not text:
        raise ValueError(f"{what} needs at least one visible character.")
    return text
