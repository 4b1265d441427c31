"""What each card does to the next player, found by asking the engine."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from eights_protocol.cards import DECK, Card, play_of
from eights_protocol.rules import Rules
from eights_protocol.shuffle import Shuffle
from eights_server.game.hand import Hand


class Power(NamedTuple):
    """The turn moves `step` seats on (-1 reverses, 2 skips), to a player who owes `owed` cards."""

    step: int
    owed: int


PLAIN = Power(step=1, owed=0)


def powers_in(rules: Rules, seats: int) -> Mapping[Card, Power]:
    """The cards that have a power at this table."""
    return _powers(rules.draw_two, rules.skip, rules.spade_queen, rules.reverse and seats > 2)


@lru_cache
def _powers(
    draw_two: bool, skip: str | None, spade_queen: bool, reverse: bool
) -> dict[Card, Power]:
    options = {"draw_two": draw_two, "skip": skip, "spade_queen": spade_queen, "reverse": reverse}
    rules, shuffle = Rules.model_validate(options), Shuffle("", [])
    powers = {}
    for card in DECK:
        hand = Hand(rules, shuffle, [[card, card], [], [], []], [], [card], card[1], turn=0)
        hand.apply(play_of(card, card[1]))
        power = Power(-1 if hand.direction < 0 else hand.turn, hand.penalty)
        if power != PLAIN:
            powers[card] = power
    return powers
