"""The network's input: one row of numbers for each move, describing the position that it leaves.

Rows are built from the tracker and the seat's own cards, so nothing hidden can reach them. They
never say which suit is which: the suit in force comes first, then the rest by length. Any change
here needs new weights. Parts that several moves share are packed once, as 32-bit floats.
"""

from collections.abc import Sequence
from math import sqrt
from struct import Struct
from typing import Final

from eights_protocol.cards import DRAW, PASS, SUITS, VALUES, Card, Move, Suit
from eights_server.bots.hard.masks import (
    ALL,
    BIT,
    EIGHTS,
    OF_RANK,
    OF_SUIT,
    PLAYABLE,
    Mask,
    mask_of,
    same_ranks,
)
from eights_server.bots.hard.odds import Odds
from eights_server.bots.hard.tracker import Clues, Tracker
from eights_server.bots.powers import PLAIN, Power, powers_in

_TABLE, _STAKES, _RIVAL, _MOVE = Struct("23f"), Struct("7f"), Struct("9f"), Struct("38f")
_MY_SUIT, _NEXT_SUIT, _OTHER_SUIT = Struct("10f"), Struct("6f"), Struct("3f")
_SUIT_SIZE: Final = _MY_SUIT.size + _NEXT_SUIT.size + 3 * _OTHER_SUIT.size
WIDTH: Final = (_TABLE.size + _STAKES.size + 4 * (_RIVAL.size + _SUIT_SIZE) + _MOVE.size) // 4

_TWOS: Final = OF_RANK["2"]
_SIZE: Final = [sqrt(count) / 2 for count in range(53)]  # one more card matters most to a few


def distinct(legal: Sequence[Move]) -> list[Move]:
    """The legal moves, with those of only one 8: it makes no difference which is played."""
    eight = min((move[:2] for move in legal if move[0] == "8"), default="")
    return [move for move in legal if move[0] != "8" or move[:2] == eight]


class Rival:
    """Another seat, as this one sees it."""

    __slots__ = ("clues", "likely", "row", "suits", "sure")

    def __init__(self, clues: Clues, unseen: Mask, certain: Mask) -> None:
        self.clues = clues
        self.sure = sure = Odds(clues.sure, unseen, certain)
        self.likely = likely = (
            sure if clues.likely == clues.sure else Odds(clues.likely, unseen, certain)
        )
        count = clues.count
        self.row = _RIVAL.pack(
            *(count == 1, count == 2, count == 3, _SIZE[count], *sure.of(EIGHTS)),
            *(sure.none_of(_TWOS), min(clues.surprises, 2), sure.possible.bit_count() / 26),
        )
        self.suits = {suit: likely.of(cards) for suit, cards in OF_SUIT.items()}

    def in_full(self, suit: Suit) -> bytes:
        (expected, none), clues = self.suits[suit], self.clues
        sure_expected, sure_none = self.sure.of(OF_SUIT[suit])
        return _NEXT_SUIT.pack(
            *(sqrt(expected), none, sqrt(sure_expected), sure_none),
            *(clues.named[suit], clues.switched[suit]),
        )

    def in_brief(self, suit: Suit) -> bytes:
        clues = self.clues
        leaning = clues.named[suit] + clues.switched[suit] / 2
        return _OTHER_SUIT.pack(self.suits[suit][1], self.sure.none_of(OF_SUIT[suit]), leaning)


class _Order:
    """The rivals in the order in which they will play after a move, and the rows that follow."""

    __slots__ = ("leader", "next", "row", "second", "suits", "voids")

    def __init__(self, view: "View", rivals: list[Rival]) -> None:
        self.next = following = rivals[0]
        self.voids = sum(OF_SUIT[suit] for suit in SUITS if following.suits[suit][1] > 0.7)
        self.suits = {
            suit: view.my_suit(suit, following) + following.in_full(suit) for suit in SUITS
        }
        self.second: Rival | None = None
        self.leader: Rival | None = None
        if len(rivals) == 1:
            self.row = following.row + bytes(3 * _RIVAL.size)
            for suit in SUITS:
                self.suits[suit] += bytes(3 * _OTHER_SUIT.size)
            return
        self.second, last = rivals[1], rivals[-1]
        self.leader = min(rivals, key=lambda rival: rival.clues.count)
        self.row = following.row + self.second.row + last.row + self.leader.row
        for suit in SUITS:
            briefs = {rival: rival.in_brief(suit) for rival in {self.second, last, self.leader}}
            self.suits[suit] += briefs[self.second] + briefs[last] + briefs[self.leader]


class View:
    """A position from one seat. `owed` is the debt of the seat on turn."""

    def __init__(self, tracker: Tracker, seat: int, cards: Sequence[Card], owed: int) -> None:
        self._tracker, self._seat, self._owed = tracker, seat, owed
        self._held = held = mask_of(cards)
        self._value = sum(map(VALUES.__getitem__, cards))
        self._unseen = unseen = ALL & ~(held | tracker.discards)
        self._stock = tracker.stock & unseen if tracker.stock_size else 0
        self._powers = powers_in(tracker.rules, len(tracker.clues))
        self._strikes = mask_of(self._powers)
        self._lengths = {suit: (held & mask).bit_count() for suit, mask in OF_SUIT.items()}
        self.rivals = self._find_rivals()
        self._by_length = sorted(SUITS, key=self._suit_rank)
        self._orders: dict[int, _Order] = {}
        stakes, self._danger = self._stakes()
        self._shared = self._table() + stakes

    def next_seat(self, move: Move) -> int:
        """The first other seat to play after this move."""
        tracker, seats = self._tracker, len(self._tracker.clues)
        step = self._powers.get(move, PLAIN).step if seats > 2 else 1
        return (self._seat + step * tracker.direction) % seats

    def row(self, move: Move) -> bytes:
        """The row for a move. That for `pass` describes the position as it stands."""
        tracker = self._tracker
        if move in (DRAW, PASS):
            card, rank, suit, power, value = 0, tracker.top[0], tracker.suit, PLAIN, 0
        else:
            card, rank, suit, value = BIT[move[:2]], move[0], move[-1], VALUES[move[:2]]
            power = self._powers.get(move, PLAIN)
        order = self._orders.get(power.step) or self._order(power.step)
        suits = order.suits
        return b"".join(
            [
                self._shared,
                order.row,
                suits[suit],
                *[suits[other] for other in self._by_length if other != suit],
                self._move(move, card, rank, suit, power, self._value - value, order),
            ]
        )

    def my_suit(self, suit: Suit, following: Rival) -> bytes:
        cards, held, unseen = OF_SUIT[suit], self._held, self._unseen
        mine, length, theirs = held & cards, self._lengths[suit], following.likely.possible
        elsewhere = same_ranks(held & ~cards)
        hidden = (unseen & cards).bit_count()
        in_hands = sum([rival.suits[suit][0] for rival in self.rivals.values()])
        in_stock = max(0, min(hidden - in_hands, (self._stock & cards).bit_count()))
        shown = [count for mask, count in self._tracker.clues[self._seat].sure if mask & cards]
        return _MY_SUIT.pack(
            _SIZE[length],
            length == 0,
            hidden / 6,
            min(2, 2 * in_stock / (self._tracker.stock_size or 1)),
            _SIZE[sum(shown)],  # how many of my cards the others must allow to be of this suit
            (mine & elsewhere).bit_count() / 2,
            (theirs & cards & elsewhere).bit_count() / 3,
            (theirs & ~cards & same_ranks(mine)).bit_count() / 5,
            (mine & ~same_ranks(theirs)).bit_count() / 2,
            (mine & self._strikes).bit_count(),
        )

    def _move(
        self, move: Move, card: Mask, rank: str, suit: Suit, power: Power, value: int, order: _Order
    ) -> bytes:
        kept = self._held ^ card
        plain = kept & ~EIGHTS
        size, eights = kept.bit_count(), (kept & EIGHTS).bit_count()
        in_suit, playable = OF_SUIT[suit], PLAYABLE[rank][suit]
        replies = playable & ~EIGHTS
        length = (kept & in_suit).bit_count()
        my_ranks = same_ranks(plain)
        my_suits = [cards for cards in OF_SUIT.values() if cards & kept]
        unanswerable = ALL & ~(my_ranks | sum(my_suits) | EIGHTS)
        sure, likely = order.next.sure, order.next.likely
        theirs = likely.possible
        # A draw comes from the discards once the stock runs out.
        source = (
            self._stock if self._tracker.stock_size > 2 else self._stock | self._tracker.discards
        )
        hits = (source & playable).bit_count()
        expected, no_reply = likely.of(replies)
        expected += 0.01
        return _MOVE.pack(
            *(move == DRAW, move == PASS, rank == "8", suit != self._tracker.suit),
            *(power.step == 2, power.step == -1, power.owed / 3, (self._value - value) % 50 / 10),
            *(size == 1, size == 2, size == 3, _SIZE[size], eights > 0, eights / 2),
            *(length == 0, length == 1, _SIZE[length], len(my_suits) / 2),
            min(value / 100, 2),
            value >= self._danger,
            (kept & _TWOS & self._strikes).bit_count(),
            (kept & self._strikes).bit_count() / 2,
            (plain & OF_RANK[rank]).bit_count(),
            (plain.bit_count() - my_ranks.bit_count() // 4) / 2,
            # Can the next player follow, and how long would they draw?
            sure.none_of(playable),
            likely.none_of(playable),
            no_reply,
            likely.none_of(replies & ~in_suit),
            min(source.bit_count() / (hits + 1) / 5, 3),
            # Can I answer what they play, and turn it to a suit that they lack?
            likely.of(replies & unanswerable)[0] / expected,
            (source & replies & unanswerable).bit_count() / (hits or 1),
            likely.of(in_suit & my_ranks)[0] / expected,
            (self._unseen & replies & same_ranks(plain & order.voids)).bit_count() / 3,
            (self._unseen & unanswerable).bit_count() / 15,
            (theirs & my_ranks).bit_count() / 10,
            (kept & in_suit & ~same_ranks(theirs)).bit_count() / 2,
            order.second.likely.none_of(playable) if order.second else 0,
            order.leader.likely.none_of(playable) if order.leader else 0,
        )

    def _find_rivals(self) -> dict[int, Rival]:
        unseen = self._unseen
        others = {at: clues for at, clues in enumerate(self._tracker.clues) if at != self._seat}
        in_hands, shared = unseen & ~self._stock, 0
        if not in_hands:
            return {at: Rival(clues, unseen, 0) for at, clues in others.items()}
        allowed, anyone = dict.fromkeys(others, 0), 0
        for at, clues in others.items():
            for mask, _ in clues.sure:
                allowed[at] |= mask
            shared |= anyone & allowed[at]
            anyone |= allowed[at]
        return {
            at: Rival(clues, unseen, in_hands & allowed[at] & ~shared)
            for at, clues in others.items()
        }

    def _suit_rank(self, suit: Suit) -> tuple[int, int]:
        return -self._lengths[suit], (self._unseen & OF_SUIT[suit]).bit_count()

    def _order(self, step: int) -> _Order:
        seats = len(self._tracker.clues)
        way = -self._tracker.direction if step < 0 else self._tracker.direction
        turns = [(self._seat + way * (abs(step) + later)) % seats for later in range(seats)]
        order = _Order(self, [self.rivals[at] for at in turns if at != self._seat])
        self._orders[step] = order
        return order

    def _table(self) -> bytes:
        tracker, unseen = self._tracker, self._unseen
        rules, seats = tracker.rules, len(tracker.clues)
        limit, spare = rules.draw_limit, rules.max_reshuffles - tracker.reshuffles
        return _TABLE.pack(
            *(seats == 2, seats == 3, seats == 4, seats / 4),
            *(rules.free_draw, rules.draw_two, rules.stacking, rules.skip is not None),
            *(limit is not None, 1 / limit if limit else 0),
            *(_SIZE[tracker.stock_size] / 2, tracker.stock_size == 0),
            _SIZE[tracker.discards.bit_count()] / 2,
            *(tracker.reshuffles > 0, min(tracker.reshuffles, 12) / 6, 1 / (1 + spare)),
            (unseen & EIGHTS).bit_count() / 2,
            (self._stock & EIGHTS).bit_count() / 2,
            (tracker.discards & EIGHTS).bit_count() / 2,
            (unseen & self._strikes).bit_count() / 8,
            bool(unseen & self._strikes & BIT["QS"]),
            min(self._owed, 8) / 4,
            min(tracker.drawn, 8) / 4,
        )

    def _stakes(self) -> tuple[bytes, float]:
        """How the match stands, and the value of a hand that would end it if I lost with it."""
        rules, dealt = self._tracker.rules, self._tracker.dealt
        mine, others = dealt.scores[self._seat], [dealt.scores[at] for at in self.rivals]
        penalty = rules.scoring == "penalty"
        lead = min(others) - mine if penalty else mine - max(others)
        lead = max(-200, min(lead, 200))
        if rules.hands == 1:
            return _STAKES.pack(1, 0, 0, 0, 0, 0, 0), float("inf")
        if rules.hands:
            left = max(1, rules.hands - dealt.number + 1)
            return _STAKES.pack(0, penalty, not penalty, lead / 100, 1 / left, 0, 0), float("inf")
        my_need, their_need = (max(0, rules.target - score) for score in (mine, max(others)))
        nearness = 50 / (50 + my_need), 50 / (50 + their_need)
        row = _STAKES.pack(0, penalty, not penalty, lead / 100, 0, *nearness)
        return row, my_need if penalty else their_need
