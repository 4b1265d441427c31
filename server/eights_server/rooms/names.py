"""Names that look the same are told apart, so nobody can pass for someone else."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Final

from eights_protocol.text import MAX_NAME, clean, visible

# Each Latin letter, and the Greek, Cyrillic and other characters that pass for it in either case.
_TWINS: Final = {
    "a": "\u0430\u03b1\u0251",
    "b": "\u0432\u044c\u03b2",
    "c": "\u0441\u03f2\u1d04",
    "d": "\u0501",
    "e": "\u0435\u03b5",
    "g": "\u0261",
    "h": "\u043d\u04bb\u03b7",
    "j": "\u0458\u03f3",
    "k": "\u043a\u03ba",
    "l": "i1|\u0131\u01c0\u0456\u04cf\u03b9",
    "m": "\u043c\u03bc",
    "n": "\u03bd\u0578",
    "o": "0\u043e\u03bf\u0585\u1d0f",
    "p": "\u0440\u03c1",
    "q": "\u051b",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "u": "\u057d",
    "v": "\u0475",
    "w": "\u051d",
    "x": "\u0445\u03c7",
    "y": "\u0443\u04af\u03c5",
    "z": "\u03b6",
}
_TO_LATIN: Final = {ord(twin): letter for letter, twins in _TWINS.items() for twin in twins}
# Other scripts have more than one way to write the same shape.
_SAME_SHAPE: Final = str.maketrans(
    {
        "\u0640": "",  # the Arabic stroke that only stretches a word
        "\u06a9": "\u0643",  # Persian and Arabic kaf
        "\u06cc": "\u064a",  # Persian and Arabic yeh
        "\u0649": "\u064a",
        # Malayalam's final consonants, which are also written as a letter, a virama and a joiner
        "\u0d7a": "\u0d23\u0d4d",
        "\u0d7b": "\u0d28\u0d4d",
        "\u0d7c": "\u0d30\u0d4d",
        "\u0d7d": "\u0d32\u0d4d",
        "\u0d7e": "\u0d33\u0d4d",
        "\u0d7f": "\u0d15\u0d4d",
    }
)


@lru_cache(maxsize=4096)
def looks_of(name: str) -> str:
    """A form that is the same for all names that a reader could confuse."""
    letters = unicodedata.normalize("NFKD", visible(name)).casefold()
    letters = letters.translate(_TO_LATIN).translate(_SAME_SHAPE)
    return letters.replace(" ", "").replace("rn", "m")


def looks_the_same(one: str, other: str) -> bool:
    return looks_of(one) == looks_of(other)


def distinct_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, with a number after it if it looks like a name that is taken."""
    looks = set(map(looks_of, taken))
    numbers = count(2)
    name = wanted
    while looks_of(name) in looks:
        suffix = f" {next(numbers)}"
        name = clean(wanted[: MAX_NAME - len(suffix)]) + suffix
    return name
