"""The tables that the networks learn at: sizes, rules and company."""

from random import Random
from typing import Final, Literal, TypeAlias, TypeVar

from eights_protocol.fields import Level
from eights_protocol.rules import Rules

# The learner is the network in training, and an earlier self is a saved copy of it.
Role: TypeAlias = Literal["learner", "earlier", "medium", "easy"]

_Option = TypeVar("_Option")

_SEATS: Final = {2: 37, 3: 7, 4: 37, 5: 6, 6: 6, 7: 7}
_PRESETS: Final = {"classic": 71, "family": 9, "party": 11, "any": 9}

# Skill counts for most in a duel (heads-up `classic`). `party` at a big table has the longest
# hands, which teach the learner to let a hand end.
_KINDS: Final = {"duel": 52, "crowded party": 3, "any": 45}
_SINGLE_HAND_DUELS: Final = 0.75
_DUEL_RIVALS: Final[dict[Role, int]] = {"learner": 36, "earlier": 38, "medium": 26}
_COMPANY: Final[dict[tuple[Role, ...], int]] = {
    ("learner",): 42,
    ("learner", "earlier"): 10,
    ("medium",): 38,
    ("learner", "medium", "easy"): 10,
}

LEVELS: Final[tuple[Level, ...]] = ("easy", "medium", "hard")


def _pick(random: Random, shares: dict[_Option, int]) -> _Option:
    return random.choices([*shares], [*shares.values()])[0]


def pick_seats(random: Random) -> int:
    return _pick(random, _SEATS)


def pick_rules(random: Random) -> Rules:
    """Half of the tables play single hands, and the others play matches."""
    preset = _pick(random, _PRESETS)
    options = any_options(random) if preset == "any" else {"preset": preset}
    return Rules.model_validate(options | ({"hands": 1} if random.random() < 0.5 else {}))


def pick_table(random: Random) -> tuple[Rules, list[Role]]:
    """The rules and who plays each seat. The learner always has seat 0."""
    kind = _pick(random, _KINDS)
    if kind == "duel":
        rules = Rules(hands=1 if random.random() < _SINGLE_HAND_DUELS else None)
        return rules, ["learner", _pick(random, _DUEL_RIVALS)]
    if kind == "crowded party":
        rules = Rules(preset="party", hands=random.choice([1, None]))
        return rules, ["learner"] * random.choice([5, 6, 7, 7])
    others = random.choices(_pick(random, _COMPANY), k=pick_seats(random) - 1)
    return pick_rules(random), ["learner", *others]


def any_options(random: Random) -> dict[str, object]:
    draw_two = random.random() < 0.5
    return {
        "draw_limit": random.choice([None, None, None, 1, 1, 2, 3, 5, 10]),
        "free_draw": random.random() < 0.4,
        "max_reshuffles": random.choice([0, 1, 3, 25, 25, 25, 25, 100]),
        "scoring": random.choice(["winner", "penalty"]),
        "target": random.choice([50, 100, 200, 500]),
        "hands": random.choice([None, None, None, 3, 10]),
        "draw_two": draw_two,
        "stacking": draw_two and random.random() < 0.5,
        "skip": random.choice([None, "ace", "queen"]),
        "spade_queen": random.random() < 0.5,
        "reverse": random.random() < 0.5,
    }
