"""Frames that are almost right."""

import msgpack

ODD_VALUES = [
    *(None, True, 0, 1, -1, 6, 7, 2**53, 2**64 - 1, 0.5, float("inf"), float("nan")),
    *("", " ", "8H", "draw", "hard", "\x1b[2J", "\u202e", "x" * 300, b"\x00", "f" * 64),
    *([], {}, [[]], [None] * 8, [0] * 3, {"type": "dealt"}, {"type": []}, msgpack.ExtType(1, b"")),
]


def mangled(message, chance):
    """The message with one value swapped or dropped, or a few of its bytes changed."""
    if chance.random() < 0.7:
        return msgpack.packb(_with_odd_value(message, chance))
    frame = bytearray(msgpack.packb(message))
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(frame) + 1)
        frame[at : at + chance.randint(0, 2)] = chance.randbytes(chance.randint(0, 2))
    return bytes(frame)


def _with_odd_value(value, chance):
    if not value or not isinstance(value, dict | list):
        return chance.choice(ODD_VALUES)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    match chance.randrange(6):
        case 0:
            del copy[key]
        case 1:
            copy[key] = chance.choice(ODD_VALUES)
        case _:
            copy[key] = _with_odd_value(copy[key], chance)
    return copy
