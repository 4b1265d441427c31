"""What is wild, what matches, and what each card does to the next player, under given rules.

The engine, the bots, the hints and the screens all read these facts here.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Final, NamedTuple

from eights_protocol.cards import DECK, EIGHT, RANK_NAMES, RANKS, Card, Rank, Suit
from eights_protocol.events import Event
from eights_protocol.rules import Rules

_RANK_CALLED: Final = {name: rank for rank, name in RANK_NAMES.items()}


class Power(NamedTuple):
    """What playing a card does to the next player."""

    owed: int = 0  # cards that they must draw
    stacks: bool = False  # whether they may pass that debt on with a card of the same rank
    skips: bool = False
    reverses: bool = False


NO_POWER: Final = Power()


def wild_rank(rules: Rules, score: int) -> Rank:
    """The rank that is wild for a seat that began the hand with this score."""
    if rules.scoring == "countdown":
        return RANKS[(score - 1) % len(RANKS)]  # any score will do: it may be a stranger's
    return EIGHT


def wild_ranks(rules: Rules, events: Iterable[Event]) -> list[Rank]:
    """Each seat's wild rank, given the events of a hand from its deal on."""
    dealt = next(event for event in events if event.type == "dealt")
    return [wild_rank(rules, score) for score in dealt.scores]


@cache
def playable_on(rank: Rank, suit: Suit, wild: Rank) -> frozenset[Card]:
    """The cards that match a top card of this rank, with this suit in force."""
    return frozenset(card for card in DECK if card[1] == suit or card[0] in (rank, wild))


def powers(rules: Rules) -> Mapping[Rank | Card, Power]:
    """The powers in force, by rank (`2`) or by card (`QS`). A card's own replaces its rank's."""
    return _powers(
        rules.draw_two,
        rules.draw_four,
        rules.stacking,
        rules.spade_queen,
        rules.skip,
        rules.reverse_on if rules.reverse else None,
    )


def power_of(rules: Rules, card: Card, wild: Rank) -> Power:
    """A card's power in the hands of a player with this wild rank. A wild card has none."""
    if card[0] == wild:
        return NO_POWER
    in_force = powers(rules)
    return in_force.get(card) or in_force.get(card[0], NO_POWER)


@cache
def _powers(
    draw_two: bool,
    draw_four: bool,
    stacking: bool,
    spade_queen: bool,
    skip: str | None,
    reverse: str | None,
) -> dict[Rank | Card, Power]:
    found = {}
    if draw_two:
        found["2"] = Power(owed=2, stacks=stacking)
    if draw_four:
        found["4"] = Power(owed=4, stacks=stacking)
    if spade_queen:
        found["QS"] = Power(owed=5)
    if skip:
        found[_RANK_CALLED[skip]] = Power(skips=True)
    if reverse:
        found[_RANK_CALLED[reverse]] = Power(reverses=True)
    return found
