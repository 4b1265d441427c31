import pytest

from eights_protocol.text import MAX_NAME, clean_name
from eights_server.rooms.names import distinct_name, looks_the_same


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("علیرضا", "علیر\u200cضا"),
        ("علی", "عل\u200dی"),
        ("علی", "علي"),
        ("علی", "عـلی"),
        ("അവൻ", "അവന്\u200d"),
        ("Ada❤", "Ada❤\ufe0f"),
        ("🎲🎲", "🎲\u200d🎲"),
        ("葛城", "葛\U000e0100城"),
    ],
)
def test_an_invisible_difference_does_not_make_another_name(one, other):
    assert clean_name(one) != clean_name(other)
    assert looks_the_same(one, other)
    assert distinct_name(other, [one]) == f"{other} 2"


def test_a_name_that_is_cut_to_take_a_number_ends_in_no_joiner():
    name = "ب" * (MAX_NAME - 3) + "\u200cبب"

    assert distinct_name(name, [name]) == "ب" * (MAX_NAME - 3) + " 2"
