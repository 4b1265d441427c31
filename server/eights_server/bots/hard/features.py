"""The network's input: one row of numbers for each move, describing the position that it leaves.

Rows are built from the tracker and the seat's own cards, so nothing hidden can reach them. They
never say which suit is which: the suit in force comes first, then the rest by length. Any change
here needs new weights. Parts that several moves share are packed once, as 32-bit floats.
"""

from collections.abc import Sequence
from math import inf
from typing import Final

from eights_protocol.cards import (
    DRAW,
    PASS,
    SUITS,
    VALUES,
    Card,
    Move,
    Suit,
    card_of,
    hand_value,
    parse_move,
    plays_in,
)
from eights_protocol.powers import NO_POWER, Power, power_of, powers
from eights_server.bots.hard.masks import ALL, BIT, OF_RANK, mask_of, same_ranks
from eights_server.bots.hard.network import pack
from eights_server.bots.hard.rivals import SIZE, Rival, rivals_of
from eights_server.bots.hard.tracker import Tracker

WIDTH: Final = 204
_NO_BRIEFS: Final = bytes(3 * 3 * 4)  # for three rivals, three floats each


def distinct(legal: Sequence[Move]) -> list[Move]:
    """The legal moves, with those of only one wild card: it makes no difference which is played."""
    wilds = sorted({play.card for play in plays_in(legal) if play.named})
    return [move for move in legal if card_of(move) not in wilds[1:]]


class _Order:
    """The rivals in the order in which they will play after a move, and their part of the row.

    The next player is described in full. The second, the last and the one with the fewest cards
    are described in brief, or by zeros at a table of two.
    """

    __slots__ = ("leader", "next", "row", "second", "suits", "voids")

    def __init__(self, view: "View", rivals: list[Rival]) -> None:
        self.next = following = rivals[0]
        of_suit = following.clues.masks.of_suit
        self.voids = sum(of_suit[suit] for suit in SUITS if following.suits[suit][1] > 0.7)
        self.suits = {
            suit: view.my_suit(suit, following) + following.suit_in_full(suit) for suit in SUITS
        }
        self.second: Rival | None = None
        self.leader: Rival | None = None
        if len(rivals) == 1:
            self.row = following.row + bytes(3 * len(following.row))
            for suit in SUITS:
                self.suits[suit] += _NO_BRIEFS
            return
        self.second, last = rivals[1], rivals[-1]
        self.leader = min(rivals, key=lambda rival: rival.clues.count)
        self.row = following.row + self.second.row + last.row + self.leader.row
        for suit in SUITS:
            briefs = {each: each.suit_in_brief(suit) for each in {self.second, last, self.leader}}
            self.suits[suit] += briefs[self.second] + briefs[last] + briefs[self.leader]


class View:
    """A position from one seat, which makes that seat's rows. `owed` is the debt now due."""

    def __init__(self, tracker: Tracker, seat: int, cards: Sequence[Card], owed: int) -> None:
        self._tracker, self._seat, self._owed = tracker, seat, owed
        self.wild, self._masks = tracker.clues[seat].wild, tracker.clues[seat].masks
        self._held = held = mask_of(cards)
        self._value = hand_value(cards)
        self._unseen = unseen = ALL & ~(held | tracker.discards)
        self._stock = tracker.stock & unseen if tracker.stock_size else 0
        self._power_cards = 0
        for key, power in powers(tracker.rules).items():
            if len(tracker.clues) > 2 or not power.reverses:
                self._power_cards |= BIT.get(key) or OF_RANK[key]
        self._lengths = {
            suit: (held & mask).bit_count() for suit, mask in self._masks.of_suit.items()
        }
        self.rivals = rivals_of(seat, tracker.clues, unseen, self._stock)
        self._by_length = sorted(SUITS, key=self._suit_order)
        self._orders: dict[int, _Order] = {}
        stakes, self._fatal_value = self._stakes()
        self._shared = self._table() + stakes

    def power(self, move: Move) -> Power:
        card = card_of(move)
        if card and BIT[card] & self._power_cards:
            return power_of(self._tracker.rules, card, self.wild)
        return NO_POWER

    def next_seat(self, move: Move) -> int:
        """The first other seat to play after this move."""
        return self._turns(_step(self.power(move)))[0]

    def row(self, move: Move) -> bytes:
        """The row for a move. That for `pass` describes the position as it stands."""
        play, power = parse_move(move), self.power(move)
        suit, step = play.suit if play else self._tracker.suit, _step(power)
        if step not in self._orders:
            self._orders[step] = _Order(self, [self.rivals[at] for at in self._turns(step)])
        order = self._orders[step]
        others = [order.suits[other] for other in self._by_length if other != suit]
        after = self._after(move, suit, power, order)
        return b"".join([self._shared, order.row, order.suits[suit], *others, after])

    def my_suit(self, suit: Suit, following: Rival) -> bytes:
        cards, held, unseen = self._masks.of_suit[suit], self._held, self._unseen
        mine, length, theirs = held & cards, self._lengths[suit], following.likely.possible
        elsewhere = same_ranks(held & ~cards)
        hidden = (unseen & cards).bit_count()
        in_hands = sum([rival.suits[suit][0] for rival in self.rivals.values()])
        in_stock = max(0, min(hidden - in_hands, (self._stock & cards).bit_count()))
        shown = [count for mask, count in self._tracker.clues[self._seat].sure if mask & cards]
        return pack(
            length=SIZE[length],
            void=length == 0,
            unseen=hidden / 6,
            share_of_stock=min(2, 2 * in_stock / (self._tracker.stock_size or 1)),
            length_that_others_must_allow=SIZE[sum(shown)],
            links_to_my_other_suits=(mine & elsewhere).bit_count() / 2,
            their_cards_that_i_can_switch_from=(theirs & cards & elsewhere).bit_count() / 3,
            their_cards_that_switch_from_mine=(theirs & ~cards & same_ranks(mine)).bit_count() / 5,
            mine_that_they_cannot_switch_from=(mine & ~same_ranks(theirs)).bit_count() / 2,
            power_cards=(mine & self._power_cards).bit_count(),
        )

    def _after(self, move: Move, suit: Suit, power: Power, order: _Order) -> bytes:
        """The move itself, the cards that it leaves me, and what the next player can do."""
        tracker, masks, play = self._tracker, self._masks, parse_move(move)
        rank = play.rank if play else tracker.top[0]
        kept = self._held ^ BIT[play.card] if play else self._held
        shed = VALUES[play.card] if play else 0
        plain = kept & ~masks.wilds
        size, wilds = kept.bit_count(), (kept & masks.wilds).bit_count()
        in_suit = masks.of_suit[suit]
        length = (kept & in_suit).bit_count()
        my_ranks = same_ranks(plain)
        my_suits = [cards for cards in masks.of_suit.values() if cards & kept]
        their_masks = order.next.clues.masks
        unanswerable = ALL & ~(my_ranks | sum(my_suits) | their_masks.wilds)
        playable = their_masks.playable[rank][suit]
        replies = playable & ~their_masks.wilds
        sure, likely = order.next.sure, order.next.likely
        theirs = likely.possible
        # A draw comes from the discards once the stock runs out.
        source = self._stock if tracker.stock_size > 2 else self._stock | tracker.discards
        hits = (source & playable).bit_count()
        expected, no_reply = likely.of(replies)
        expected += 0.01
        into_their_voids = same_ranks(plain & order.voids)
        return pack(
            draws=move == DRAW,
            passes=move == PASS,
            wild_on_top=rank == self.wild,
            changes_suit=suit != tracker.suit,
            skips=power.skips,
            reverses=power.reverses,
            debt=power.owed / 3,
            points_shed=shed % 50 / 10,
            one_card=size == 1,
            two_cards=size == 2,
            three_cards=size == 3,
            cards=SIZE[size],
            any_wild=wilds > 0,
            wilds=wilds / 2,
            void_in_suit=length == 0,
            one_in_suit=length == 1,
            length_in_suit=SIZE[length],
            suits=len(my_suits) / 2,
            points=min((self._value - shed) / 100, 2),
            points_would_end_match=self._value - shed >= self._fatal_value,
            twos=(plain & OF_RANK["2"] & self._power_cards).bit_count(),
            power_cards=(plain & self._power_cards).bit_count() / 2,
            of_top_rank=(plain & OF_RANK[rank]).bit_count(),
            repeated_ranks=(plain.bit_count() - my_ranks.bit_count() // 4) / 2,
            # Can the next player follow, and how long would they draw?
            surely_stuck=sure.none_of(playable),
            likely_stuck=likely.none_of(playable),
            needs_a_wild=no_reply,
            cannot_switch=likely.none_of(replies & ~in_suit),
            draws_needed=min(source.bit_count() / (hits + 1) / 5, 3),
            # Can I answer what they play, and turn it to a suit that they lack?
            replies_that_stop_me=likely.of(replies & unanswerable)[0] / expected,
            draws_that_stop_me=(source & replies & unanswerable).bit_count() / (hits or 1),
            replies_that_i_can_switch_from=likely.of(in_suit & my_ranks)[0] / expected,
            switches_to_their_voids=(self._unseen & replies & into_their_voids).bit_count() / 3,
            unseen_that_stop_me=(self._unseen & unanswerable).bit_count() / 15,
            theirs_of_my_ranks=(theirs & my_ranks).bit_count() / 10,
            safe_in_suit=(kept & in_suit & ~same_ranks(theirs)).bit_count() / 2,
            second_stuck=order.second.stuck_on(rank, suit) if order.second else 0,
            leader_stuck=order.leader.stuck_on(rank, suit) if order.leader else 0,
        )

    def _suit_order(self, suit: Suit) -> tuple[int, int]:
        return -self._lengths[suit], (self._unseen & self._masks.of_suit[suit]).bit_count()

    def _turns(self, step: int) -> list[int]:
        """The other seats in the order of play, once the turn has moved `step` seats on."""
        seats = len(self._tracker.clues)
        way = -self._tracker.direction if step < 0 else self._tracker.direction
        turns = [(self._seat + way * (abs(step) + later)) % seats for later in range(seats)]
        return [at for at in turns if at != self._seat]

    def _table(self) -> bytes:
        tracker, unseen, wilds = self._tracker, self._unseen, self._masks.wilds
        rules, seats = tracker.rules, len(tracker.clues)
        return pack(
            two_seats=seats == 2,
            three_seats=seats == 3,
            four_seats=seats == 4,
            seats=seats / 4,
            free_draw=rules.free_draw,
            draw_two=rules.draw_two,
            stacking=rules.stacking,
            skip=rules.skip is not None,
            draw_limit=rules.draw_limit is not None,
            tight_draw_limit=1 / rules.draw_limit if rules.draw_limit else 0,
            stock=SIZE[tracker.stock_size] / 2,
            empty_stock=tracker.stock_size == 0,
            discards=SIZE[tracker.discards.bit_count()] / 2,
            reshuffled=tracker.reshuffles > 0,
            reshuffles=min(tracker.reshuffles, 12) / 6,
            few_reshuffles_left=1 / (1 + rules.max_reshuffles - tracker.reshuffles),
            unseen_wilds=(unseen & wilds).bit_count() / 2,
            wilds_maybe_in_stock=(self._stock & wilds).bit_count() / 2,
            discarded_wilds=(tracker.discards & wilds).bit_count() / 2,
            unseen_power_cards=(unseen & self._power_cards).bit_count() / 8,
            unseen_spade_queen=bool(unseen & self._power_cards & BIT["QS"]),
            owed=min(self._owed, 8) / 4,
            drawn=min(tracker.drawn, 8) / 4,
        )

    def _stakes(self) -> tuple[bytes, float]:
        """How the match stands, and the value of a hand that would end it if I lost with it."""
        rules, dealt = self._tracker.rules, self._tracker.dealt
        mine, others = dealt.scores[self._seat], [dealt.scores[at] for at in self.rivals]
        single, penalty = rules.hands == 1, rules.scoring == "penalty"
        lead = min(others) - mine if penalty else mine - max(others)
        my_need = their_need = hands_left = inf
        if not rules.hands:
            my_need, their_need = max(0, rules.target - mine), max(0, rules.target - max(others))
        elif not single:
            hands_left = max(1, rules.hands - dealt.number + 1)
        row = pack(
            single_hand=single,
            penalty_scoring=penalty and not single,
            winner_scoring=not penalty and not single,
            lead=0 if single else max(-200, min(lead, 200)) / 100,
            few_hands_left=1 / hands_left,
            my_nearness=50 / (50 + my_need),
            their_nearness=50 / (50 + their_need),
        )
        return row, my_need if penalty else their_need


def _step(power: Power) -> int:
    """How many seats the turn moves on. It is negative if the direction changes."""
    return -1 if power.reverses else 2 if power.skips else 1
