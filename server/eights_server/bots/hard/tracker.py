"""Card counting: what the public events of a hand give away. It is the same for every seat."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from eights_protocol.cards import DECK, SUITS, Card, Rank, Suit
from eights_protocol.events import Dealt, Drew, Event, Played
from eights_protocol.powers import power_of, wild_rank
from eights_protocol.rules import Rules
from eights_protocol.shuffle import deal_sizes
from eights_server.bots.hard.masks import ALL, BIT, OF_RANK, Mask, masks_for
from eights_server.bots.hard.terms import Terms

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

    `sure` follows from the rules. `likely` also supposes the rulebooks' habits, high cards first,
    wild cards last and whole sets, and `surprises` counts the plays that broke them. `named` and
    `switched` score the suits that the seat chose with a wild card or by matching a rank, and fade
    as it plays them.
    """

    __slots__ = ("count", "likely", "masks", "named", "sure", "surprises", "switched", "wild")

    def __init__(self, count: int, wild: Rank) -> None:
        self.count, self.wild, self.masks = count, wild, masks_for(wild)
        self.sure: Holding = [(ALL, count)]
        self.likely: Holding = [(ALL, count)]
        self.surprises = 0
        self.named = self.switched = _NO_SUITS  # shared, so replaced and never changed

    def leaning(self, suit: Suit) -> float:
        """How strongly the seat has chosen this suit."""
        return self.named[suit] + self.switched[suit] / 2

    def gains(self, cards: Mask, count: int) -> None:
        if count:
            self.sure.append((cards, count))
            self.likely.append((cards, count))

    def lacks(self, cards: Mask) -> None:
        self.sure = without(self.sure, cards)
        self.likely = without(self.likely, cards)

    def had(self, card: Card) -> None:
        """The seat played a card that it had held, and not one that it was forced to draw."""
        take(self.sure, BIT[card])
        if not take(self.likely, BIT[card]):
            self.likely = self.sure.copy()
            self.surprises += 1

    def chose(self, card: Card, suit: Suit, old_suit: Suit, playable: Mask) -> None:
        """The seat ended its turn with a card that it had held, which hints at the others."""
        self.had(card)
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


class Tracker:
    """Owns what is publicly known of one hand. `stock` holds every card that may be in it."""

    def __init__(self, rules: Rules, dealt: Dealt) -> None:
        sizes = deal_sizes(rules, dealt.scores)
        self.rules, self.dealt, self.terms = rules, dealt, Terms(rules, dealt)
        self.clues = [
            Clues(size, wild_rank(rules, score))
            for size, score in zip(sizes, dealt.scores, strict=True)
        ]
        self.stock_size = len(DECK) - sum(sizes) - 1
        self.top, self.suit = dealt.starter, dealt.starter[1]
        self.stock, self.discards = ALL, BIT[dealt.starter]
        self.direction = 1
        self.reshuffles = 0
        self.drawn = 0  # in this turn
        self.skips = 0  # earned so far by a set that is being played
        # The seat in a run of forced draws, and how many of those cards are not yet in its clues.
        self._forced_draws = 0, 0

    def playable_for(self, clues: Clues) -> Mask:
        return clues.masks.playable[self.top[0]][self.suit]

    def follow(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.type == "drew":
                self._drew(event)
            elif event.type == "missed_call":
                self._took(self.clues[event.seat], event.count)
            elif event.type == "played":
                self._played(event)
            elif event.type == "passed":
                self._passed(self.clues[event.seat])
            elif event.type == "reshuffled":
                self._reshuffled()
            elif event.type == "reversed":
                self.direction = -self.direction

    def _drew(self, event: Drew) -> None:
        clues = self.clues[event.seat]
        if event.owed:
            self._took(clues, event.count)
            return
        clues.count += 1
        self.stock_size -= 1
        if self.rules.free_draw:
            clues.sure = without(clues.sure, 0)  # only to merge equal groups
            clues.likely = without(clues.likely, self.playable_for(clues) & ~clues.masks.wilds)
            clues.gains(self.stock, 1)
        else:
            if not self.drawn:
                clues.lacks(self.playable_for(clues))
            self._forced_draws = event.seat, self._forced_draws[1] + 1
        self.drawn += 1

    def _took(self, clues: Clues, count: int) -> None:
        """Cards drawn as a penalty, which say nothing of the rest of the hand."""
        clues.count += count
        clues.gains(self.stock, count)
        self.stock_size -= count

    def _played(self, event: Played) -> None:
        clues, card, suit = self.clues[event.seat], event.card, event.suit
        if self._forced_draws[1]:
            self._keep_drawn(but=1)
        elif event.more:
            clues.had(card)
        else:
            clues.chose(card, suit, self.suit, self.playable_for(clues))
        clues.count -= 1
        if card[0] == clues.wild:
            clues.named = _NO_SUITS | {suit: 1.0}
        elif self.rules.sets and not event.more:
            clues.likely = without(clues.likely, OF_RANK[card[0]])
        self.top, self.suit = card, suit
        self.discards |= BIT[card]
        if not event.more:
            self.drawn = self.skips = 0
        elif power_of(self.rules, card, clues.wild).skips:
            self.skips += 1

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
