"""Sets of cards as 52-bit integers, one bit for each card of the deck, 13 bits to a suit."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from eights_protocol.cards import DECK, RANKS, SUITS, Card
from eights_server.game.hand import playable_on

Mask: TypeAlias = int

BIT: Final = {card: 1 << place for place, card in enumerate(DECK)}


def mask_of(cards: Iterable[Card]) -> Mask:
    return sum(map(BIT.__getitem__, cards))


ALL: Final = mask_of(DECK)
OF_RANK: Final = {rank: mask_of(rank + suit for suit in SUITS) for rank in RANKS}
EIGHTS: Final = OF_RANK["8"]

# An 8 belongs to no suit here, since it is played alike on all of them.
OF_SUIT: Final = {suit: mask_of(rank + suit for rank in RANKS) & ~EIGHTS for suit in SUITS}
ABOVE: Final = {card: OF_SUIT[card[1]] & -(BIT[card] << 1) for card in DECK}

# By the top card's rank and the suit in force: `PLAYABLE["8"]["S"]`.
PLAYABLE: Final = {
    rank: {suit: mask_of(playable_on(rank, suit)) for suit in SUITS} for rank in RANKS
}

_ONE_SUIT: Final = (1 << len(RANKS)) - 1
_ACES: Final = OF_RANK["A"]


def same_ranks(cards: Mask) -> Mask:
    """Every card that has the rank of one of these."""
    cards |= cards >> 26
    return ((cards | cards >> 13) & _ONE_SUIT) * _ACES
