import sys
import unicodedata

import pytest

from eights_protocol.codes import ALPHABET, is_code, new_code
from eights_protocol.text import clean, clean_name


@pytest.mark.parametrize("name", ["A&B", "<b>", "Zoë", "小明", "O'Neil", "हिन्दी", "مريم", "🎲"])
def test_real_names_are_kept_as_they_are(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t Lovelace\r\n", "Ada Lovelace"),
        ("Zoe\u0308", "Zoë"),
        ("\x1b[31mred\x9b\x07\x08", "[31mred"),
        ("\u202eadA\u2066", "adA"),
        ("A\u200bd\u200d\u3164a\ufe0f\ufeff\U000e0041", "Ada"),
        ("one\u2028two", "one two"),
        ("\u0301x" + "\u0336" * 50, "x\u0336\u0336\u0336"),
    ],
)
def test_what_is_not_plain_text_is_dropped(typed, kept):
    assert clean(typed) == kept


def test_no_control_or_format_character_gets_through():
    kept = clean("x".join(map(chr, range(sys.maxunicode // 8))))
    categories = {unicodedata.category(char) for char in kept}

    assert not categories & {"Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp"}


def test_codes_have_no_characters_that_look_alike():
    assert all(len(set(twins) & set(ALPHABET)) <= 1 for twins in ("0OQD", "1IL", "5S", "8B", "6G"))
    assert is_code(f" {new_code().lower()} ")
    assert not is_code("ACDEF0")
