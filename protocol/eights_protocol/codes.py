"""Room codes: short, easy to say aloud, and forgiving to type."""

import secrets
import unicodedata
from typing import Final

ALPHABET: Final = "34679ACDEFHJKMNPRTWXY"  # without 0/O/Q, 1/I/L, 2/Z, 5/S, 8/B, G and U/V
LENGTH: Final = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def normalize_code(typed: str) -> str:
    """What someone typed, in capitals and without spaces or dashes."""
    narrow = unicodedata.normalize("NFKC", typed)  # an input method types full-width letters
    return "".join(narrow.replace("-", "").split()).upper()


def is_code(typed: str) -> bool:
    code = normalize_code(typed)
    return len(code) == LENGTH and all(char in ALPHABET for char in code)
