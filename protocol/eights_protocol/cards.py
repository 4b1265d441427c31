"""Cards and moves, as the short strings that travel on the wire.

A card is rank then suit (`7H`, `TD`). A move is a card, an 8 with the suit that it names (`8H:S`),
`draw` or `pass`.
"""

from collections.abc import Iterable
from typing import Final, TypeAlias

Card: TypeAlias = str
Suit: TypeAlias = str
Move: TypeAlias = str

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"
DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)

DRAW: Final = "draw"
PASS: Final = "pass"

SUIT_NAMES: Final = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANK_NAMES: Final = {rank: rank for rank in RANKS} | {
    "A": "ace",
    "T": "10",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
VALUES: Final = {card: 50 if card[0] == "8" else min(RANKS.index(card[0]) + 1, 10) for card in DECK}


def hand_value(cards: Iterable[Card]) -> int:
    return sum(VALUES[card] for card in cards)


def card_name(card: Card) -> str:
    """`QS` as "queen of spades"."""
    return f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}"


def card_of(move: Move) -> Card | None:
    """The card that a move plays, or None for a draw or a pass."""
    return None if move in (DRAW, PASS) else move[:2]


def play_of(card: Card, suit: Suit) -> Move:
    """The move that plays `card` and leaves `suit` in force."""
    return f"{card}:{suit}" if card[0] == "8" else card
