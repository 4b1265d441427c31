"""Reading a key on any keyboard layout as the letter or digit that commands and cards use.

A terminal reports the character, not the key. So a character that means nothing to us is taken for
the one that is printed on the same key.
"""

import unicodedata
from typing import Final

_QWERTY: Final = "qwertyuiop asdfghjkl zxcvbnm"
# The same three rows on other layouts. A space is a key with no single letter of its own.
_LETTER_ROWS: Final = (
    "йцукенгшщз фывапролд ячсмить",  # Russian
    "        ў   і         ",  # what Belarusian and Ukrainian change
    " ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",  # Greek
    "  קראטוןםפ שדגכעיחלך זסבהנמצ",  # Hebrew
    "ضصثقفغعهخح شسيبلاتنم ئءؤر ىة",  # Arabic
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",  # Korean
)
# AZERTY gives digits only with Shift. Belgian keyboards and French Macs differ at 6.
_DIGIT_ROWS: Final = ("&é\"'(-è_çà", "     §")
_SAME_KEY: Final = {
    own: latin
    for rows, printed in ((_LETTER_ROWS, _QWERTY), (_DIGIT_ROWS, "1234567890"))
    for row in rows
    for own, latin in zip(row, printed, strict=False)
    if own != " "
}
# What the key for / or ? gives on Russian, AZERTY, Japanese, Chinese and Arabic keyboards.
_SAME_KEY_AS_COMMAND: Final = {".": "/", ":": "/", "・": "/", "、": "/", ",": "?", "؟": "?"}


def as_latin(char: str) -> str:
    """The Latin letter or the digit on this character's key, or else the character itself."""
    if latin := _SAME_KEY.get(char.lower()):
        return latin
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    narrow = unicodedata.normalize("NFKC", char)  # an input method's full-width forms
    return narrow if len(narrow) == 1 and narrow.isascii() else char


def as_command(char: str) -> str:
    """The same, with the punctuation that is worth reading as a command but not as a card."""
    return _SAME_KEY_AS_COMMAND.get(char) or as_latin(char)
