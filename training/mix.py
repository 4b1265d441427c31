"""The tables that the networks learn at: sizes, rules and company."""

from random import Random
from typing import Final, TypeVar

from eights_protocol.fields import Level
from eights_protocol.rules import Rules

_Option = TypeVar("_Option")

_SEATS: Final = {2: 37, 3: 7, 4: 37, 5: 6, 6: 6, 7: 7}
_PRESETS: Final = {"classic": 71, "family": 9, "party": 11, "any": 9}
_COMPANY: Final = {"medium": 52, "hard": 36, "any": 12}
_CROWDED_PARTIES: Final = 0.06  # where hands run longest, so that it learns to let them end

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


def pick_table(random: Random) -> tuple[Rules, list[Level]]:
    """The rules and each seat's level. Seat 0 is the learner, and so is any other hard seat."""
    if random.random() < _CROWDED_PARTIES:
        rules = Rules(preset="party", hands=random.choice([1, None]))
        return rules, ["hard"] * random.choice([5, 6, 7, 7])
    seats, company = pick_seats(random), _pick(random, _COMPANY)
    others = [random.choice(LEVELS) if company == "any" else company for _ in range(seats - 1)]
    return pick_rules(random), ["hard", *others]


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
