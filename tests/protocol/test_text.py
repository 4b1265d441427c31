import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
    emoji = range(0x1F600, 0x1FB00)  # the newest are unassigned in this Python's tables
    categories = {unicodedata.category(char) for char in kept if ord(char) not in emoji}

    assert not categories & {"Cc", "Cf", "Cs", "Co", "Cn", "Zl", "Zp"}


def test_codes_have_no_characters_that_look_alike():
    assert all(len(set(twins) & set(ALPHABET)) <= 1 for twins in ("0OQD", "1IL", "5S", "8B", "6G"))
    assert is_code(f" {new_code().lower()} ")
    assert not is_code("ACDEF0")


SPELLED_WITH_INVISIBLES = [
    "علی\u200cرضا",  # Persian
    "ශ්\u200dරී",  # Sinhala
    "അവന്\u200d",  # Malayalam, which ends a word with a joiner
    "র\u200d্যাব",  # Bengali
    "葛\U000e0100城",
    "👩🏽\u200d🚀",
    "🏳\ufe0f\u200d🌈",
    "❤\ufe0f",
    "8\ufe0f\u20e3",
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
]


@pytest.mark.parametrize("name", [*SPELLED_WITH_INVISIBLES, "ကျော်", "Luc🇫🇷", "\U0001fa77"])
def test_what_a_script_or_an_emoji_needs_is_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("A\u200cda\u200d", "Ada"),
        ("\u200cعلی\u200c", "علی"),
        ("علی" + "\u200c" * 9 + " رضا", "علی رضا"),
        ("🎲\u200dx", "🎲x"),
        ("❤\ufe0f\ufe0f", "❤\ufe0f"),
        ("🏴\U000e0068\U000e0069\U000e007f", "🏴"),
    ],
)
def test_a_joiner_that_joins_nothing_is_dropped(typed, kept):
    assert clean(typed) == kept


@given(st.text("".join(SPELLED_WITH_INVISIBLES) + " ae\u0301\u0336\u200b\x07", max_size=12))
def test_cleaning_twice_changes_nothing_more(text):
    assert clean(clean(text)) == clean(text)


def test_a_code_may_be_typed_in_full_width_letters():
    assert is_code("７ｋｗ－ｘ４ｍ")
