"""Card counting: what the public events of a hand give away. It is the same for every seat."""

from collections.abc import Iterable
from functools import cache
from typing import Final, TypeAlias

from eights_protocol.cards import SUITS, Card, Rank, Suit
from eights_protocol.events import Dealt, Drew, Event
from eights_protocol.powers import wild_rank
from eights_protocol.rules import Rules
from eights_protocol.shuffle import Shuffle, deal
from eights_server.bots.hard.masks import ALL, BIT, Mask, masks_for

# A hidden hand as groups, oldest first: so many cards, each of them one of those in the mask.
Holding: TypeAlias = list[tuple[Mask, int]]

_NO_SUITS: Final = dict.fromkeys(SUITS, 0.0)


def without(holding: Holding, cards: Mask) -> Holding:
    """The holding, once it is known to have none of these cards."""
    groups: dict[Mask, int] = {}
    for mask, count in holding:
        mask &= ~cards
        groups[mask] = groups.get(mask, 0) + count
    return [*groups.items()]


def take(holding: Holding, card: Mask) -> bool:
    """Remove a card, if the holding can have had it.

    Of the groups that allow the card, the oldest rules out the most. Taking it from that one never
    leaves a claim that could be false.
    """
    for place, (mask, count) in enumerate(holding):
        if mask & card:
            if count > 1:
                holding[place] = mask, count - 1
            else:
                del holding[place]
            return True
    return False


class Clues:
    """What one seat has shown of its cards.

    `sure` follows from the rules. `likely` also supposes the rulebooks' habits, high cards first
    and wild cards last, and `surprises` counts the plays that broke them. `named` and `switched`
    score the suits that the seat chose with a wild card or by matching a rank, and fade as it
    plays them.
    """

    __slots__ = ("count", "likely", "masks", "named", "sure", "surprises", "switched", "wild")

    def __init__(self, count: int, wild: Rank) -> None:
        self.count, self.wild, self.masks = count, wild, masks_for(wild)
        self.sure: Holding = [(ALL, count)]
        self.likely: Holding = [(ALL, count)]
        self.surprises = 0
        self.named = self.switched = _NO_SUITS  # shared, so replaced and never changed

    def gains(self, cards: Mask, count: int) -> None:
        if count:
            self.sure.append((cards, count))
            self.likely.append((cards, count))

    def lacks(self, cards: Mask) -> None:
        self.sure = without(self.sure, cards)
        self.likely = without(self.likely, cards)

    def chose(self, card: Card, suit: Suit, old_suit: Suit, playable: Mask) -> None:
        """The seat played a card that it had held, and not one that it was forced to draw."""
        take(self.sure, BIT[card])
        if not take(self.likely, BIT[card]):
            self.likely = self.sure.copy()
            self.surprises += 1
        if card[0] == self.wild:
            self.likely = without(self.likely, playable & ~self.masks.wilds)
            return
        if suit == old_suit:
            self.likely = without(self.likely, self.masks.above[card])
            if self.switched[suit]:
                self.switched = self.switched | {suit: self.switched[suit] / 2}
        else:
            self.switched = self.switched | {suit: 1.0, old_suit: -1.0}
        if self.named[suit]:
            self.named = self.named | {suit: self.named[suit] / 2}


@cache
def _deal_sizes(seats: int) -> tuple[int, int]:
    hands, _, stock = deal(Shuffle("", []), seats, dealer=0)
    return len(hands[0]), len(stock)


class Tracker:
    """Owns what is publicly known of one hand. `stock` holds every card that may be in it."""

    __slots__ = (
        *("clues", "dealt", "direction", "discards", "drawn", "_forced_draws", "reshuffles"),
        *("rules", "stock", "stock_size", "suit", "top"),
    )

    def __init__(self, rules: Rules, dealt: Dealt) -> None:
        seats = len(dealt.scores)
        hand_size, self.stock_size = _deal_sizes(seats)
        self.rules, self.dealt = rules, dealt
        self.clues = [Clues(hand_size, wild_rank(rules, score)) for score in dealt.scores]
        self.top, self.suit = dealt.starter, dealt.starter[1]
        self.stock, self.discards = ALL, BIT[dealt.starter]
        self.direction = 1
        self.reshuffles = 0
        self.drawn = 0  # in this turn
        # The seat in a run of forced draws, and how many of those cards are not yet in its clues.
        self._forced_draws = 0, 0

    def playable_for(self, clues: Clues) -> Mask:
        return clues.masks.playable[self.top[0]][self.suit]

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.type == "drew":
                self._drew(event)
            elif event.type == "played":
                self._played(self.clues[event.seat], event.card, event.suit)
            elif event.type == "passed":
                self._passed(self.clues[event.seat])
            elif event.type == "reshuffled":
                self._reshuffled()
            elif event.type == "reversed":
                self.direction = -self.direction

    def _drew(self, event: Drew) -> None:
        clues = self.clues[event.seat]
        clues.count += event.count
        self.stock_size -= event.count
        if event.owed:
            clues.gains(self.stock, event.count)
            return
        if self.rules.free_draw:
            clues.sure = without(clues.sure, 0)  # only to merge equal groups
            clues.likely = without(clues.likely, self.playable_for(clues) & ~clues.masks.wilds)
            clues.gains(self.stock, 1)
        else:
            if not self.drawn:
                clues.lacks(self.playable_for(clues))
            self._forced_draws = event.seat, self._forced_draws[1] + 1
        self.drawn += 1

    def _played(self, clues: Clues, card: Card, suit: Suit) -> None:
        if self._forced_draws[1]:
            self._keep_drawn(but=1)
        else:
            clues.chose(card, suit, self.suit, self.playable_for(clues))
        clues.count -= 1
        if card[0] == clues.wild:
            clues.named = _NO_SUITS | {suit: 1.0}
        self.top, self.suit = card, suit
        self.discards |= BIT[card]
        self.drawn = 0

    def _passed(self, clues: Clues) -> None:
        self._keep_drawn()
        if not (self.rules.free_draw and self.drawn):
            clues.lacks(self.playable_for(clues))
        self.drawn = 0

    def _reshuffled(self) -> None:
        self._keep_drawn()
        for clues in self.clues:
            clues.lacks(self.discards)
        top = BIT[self.top]
        self.stock = ((self.stock if self.stock_size else 0) | self.discards) & ~top
        self.stock_size += self.discards.bit_count() - 1
        self.discards = top
        self.reshuffles += 1

    def _keep_drawn(self, but: int = 0) -> None:
        """A card that was drawn and not played at once was not playable."""
        seat, count = self._forced_draws
        clues = self.clues[seat]
        clues.gains(self.stock & ~self.playable_for(clues), count - but)
        self._forced_draws = seat, 0
