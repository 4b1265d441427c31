"""The tables that the networks learn at: sizes, rules and company."""

from random import Random
from typing import Final, Literal, TypeAlias, TypeVar, get_args

from eights_protocol.fields import Level
from eights_protocol.rules import PowerRank, Rules

# The learner is the network in training, and an earlier self is a saved copy of it.
Role: TypeAlias = Literal["learner", "earlier", "medium", "easy"]

_Option = TypeVar("_Option")

_SEATS: Final = {2: 22, 3: 12, 4: 32, 5: 8, 6: 8, 7: 18}
_PRESETS: Final = {"classic": 40, "family": 6, "party": 12, "countdown": 16, "any": 26}

# Skill counts for most in a duel (heads-up `classic`). `party` at a big table has the longest
# hands, which teach the learner to let a hand end.
_KINDS: Final = {"duel": 54, "crowded party": 1, "any": 45}
_SINGLE_HAND_DUELS: Final = 0.85
_DUEL_RIVALS: Final[dict[Role, int]] = {"learner": 40, "earlier": 42, "medium": 18}
_COMPANY: Final[dict[tuple[Role, ...], int]] = {
    ("learner",): 38,
    ("medium",): 52,
    ("learner", "medium", "easy"): 10,
}

LEVELS: Final[tuple[Level, ...]] = ("easy", "medium", "hard")


def _pick(random: Random, shares: dict[_Option, int]) -> _Option:
    return random.choices([*shares], [*shares.values()])[0]


def pick_seats(random: Random) -> int:
    return _pick(random, _SEATS)


def pick_rules(random: Random) -> Rules:
    """Half of the tables play single hands, and the others matches, as does every countdown."""
    preset = _pick(random, _PRESETS)
    options = any_options(random) if preset == "any" else {"preset": preset}
    if "countdown" not in options.values() and random.random() < 0.5:
        options["hands"] = 1
    return Rules.model_validate(options)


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
    """Every option at random, with no two powers on one rank."""
    draw_two, draw_four = random.random() < 0.5, random.random() < 0.35
    free_ranks = [rank for rank in get_args(PowerRank) if rank not in ("2", "4")]
    skip, reverse_on = random.sample(free_ranks, 2)
    return {
        "deal": random.choice([None, None, random.randint(1, 10)]),
        "sets": random.random() < 0.45,
        "last_card_penalty": random.choice([0, 0, 1, 2, 5]),
        "draw_limit": random.choice([None, None, None, None, 1, 1, 2, 3, 5, 10]),
        "free_draw": random.random() < 0.25,
        "max_reshuffles": random.choice([0, 1, 3, 25, 25, 25, 25, 100]),
        "scoring": random.choice(["winner", "winner", "penalty", "penalty", "countdown"]),
        "target": random.choice([None, 50, 100, 200, 500]),
        "hands": random.choice([None, None, None, 3, 10]),
        "draw_two": draw_two,
        "draw_four": draw_four,
        "stacking": (draw_two or draw_four) and random.random() < 0.5,
        "skip": random.choice([None, skip]),
        "spade_queen": random.random() < 0.5,
        "reverse": random.random() < 0.5,
        "reverse_on": reverse_on,
    }
