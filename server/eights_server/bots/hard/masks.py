"""Sets of cards as 52-bit integers, one bit for each card of the deck, 13 bits to a suit."""

from collections.abc import Iterable
from functools import cache
from typing import Final, NamedTuple, TypeAlias

from eights_protocol.cards import DECK, RANKS, SUITS, Card, Rank, Suit
from eights_protocol.powers import playable_on

Mask: TypeAlias = int

BIT: Final = {card: 1 << place for place, card in enumerate(DECK)}


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(map(BIT.__getitem__, cards))


ALL: Final = mask_of(DECK)
OF_RANK: Final = {rank: mask_of(rank + suit for suit in SUITS) for rank in RANKS}
_ONE_SUIT: Final = (1 << len(RANKS)) - 1
_ACES: Final = OF_RANK["A"]


def same_ranks(cards: Mask) -> Mask:
    """Every card that has the rank of one of these."""
    cards |= cards >> 26
    return ((cards | cards >> 13) & _ONE_SUIT) * _ACES


class Masks(NamedTuple):
    """The sets of cards that depend on which rank is wild for a player."""

    wilds: Mask
    of_suit: dict[Suit, Mask]  # without the wild card, which is played alike on every suit
    above: dict[Card, Mask]  # the higher cards of the same suit
    playable: dict[Rank, dict[Suit, Mask]]  # by the top card's rank and the suit in force


@cache
def masks_for(wild: Rank) -> Masks:
    of_suit = {suit: mask_of(rank + suit for rank in RANKS if rank != wild) for suit in SUITS}
    above = {card: of_suit[card[1]] & -(BIT[card] << 1) for card in DECK}
    playable = {
        rank: {suit: mask_of(playable_on(rank, suit, wild)) for suit in SUITS} for rank in RANKS
    }
    return Masks(OF_RANK[wild], of_suit, above, playable)
