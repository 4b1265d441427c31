"""The network's input: one row of numbers for each move, describing the position that it leaves.

Rows are built from the tracker and the seat's own cards, so nothing hidden can reach them. They
never say which suit is which: the suit in force comes first, then the rest by length. Any change
here needs new weights. Parts that several moves share are packed once, as 32-bit floats.
"""

from collections.abc import Sequence
from operator import attrgetter
from typing import Final, NamedTuple

from eights_protocol.cards import (
    DRAW,
    PASS,
    SUITS,
    VALUES,
    Card,
    Move,
    Rank,
    Suit,
    hand_value,
    parse_move,
)
from eights_protocol.powers import power_of
from eights_server.bots.hard.masks import ALL, BIT, OF_RANK, Mask, mask_of, same_ranks
from eights_server.bots.hard.network import pack
from eights_server.bots.hard.rivals import SIZE, Rival, rivals_of
from eights_server.bots.hard.tracker import Tracker

WIDTH: Final = 228
_NO_BRIEFS: Final = bytes(3 * 3 * 4)  # for three rivals, three floats each
_NO_HOUSE_RULES: Final = bytes(15 * 4)  # what `View._house_rules` comes to at most tables
_CARDS_HELD: Final = attrgetter("clues.count")


class Effect(NamedTuple):
    """What a turn does to the others."""

    step: int = 1  # seats that the turn moves on: -1 after a reverse, and more after skips
    owed: int = 0  # cards that it adds to the next player's debt


_NO_EFFECT: Final = Effect()


class _Order:
    """The rivals in the order in which they will play after a move, and their part of the row.

    The next player is described in full. The second, the last and the one with the fewest cards
    are described in brief, or by zeros at a table of two.
    """

    __slots__ = ("leader", "next", "next_ranks", "next_seat", "row", "second", "suits", "voids")

    def __init__(self, view: "View", seats: list[int]) -> None:
        rivals = [view.rivals[at] for at in seats]
        self.next_seat = seats[0]
        self.next = following = rivals[0]
        self.next_ranks = same_ranks(following.likely.possible)
        self.second: Rival | None = None
        self.leader: Rival | None = None
        self.row, briefed = following.row + bytes(3 * len(following.row)), []
        if len(rivals) > 1:
            self.second, last = rivals[1], rivals[-1]
            self.leader = min(rivals, key=_CARDS_HELD)
            self.row = following.row + self.second.row + last.row + self.leader.row
            briefed = [self.second, last, self.leader]
        self.voids = 0
        self.suits: dict[Suit, bytes] = {}
        for suit, cards in following.clues.masks.of_suit.items():
            if following.suits[suit][1] > 0.7:
                self.voids |= cards
            row = view.my_suit(suit, following.likely.possible, self.next_ranks)
            row += following.suit_in_full(suit)
            for rival in briefed:
                row += rival.suit_in_brief(suit)
            self.suits[suit] = row if briefed else row + _NO_BRIEFS


class View:
    """A position from one seat, which makes that seat's rows. `owed` is the debt now due."""

    def __init__(self, tracker: Tracker, seat: int, cards: Sequence[Card], owed: int) -> None:
        self._tracker, self._seat, self._owed = tracker, seat, owed
        self.wild, self._masks = tracker.clues[seat].wild, tracker.clues[seat].masks
        self._held = held = mask_of(cards)
        self._value = hand_value(cards)
        self._unseen = unseen = ALL & ~(held | tracker.discards)
        self._stock = tracker.stock & unseen if tracker.stock_size else 0
        # A draw comes from the discards once the stock runs out.
        self._source = self._stock if tracker.stock_size > 2 else self._stock | tracker.discards
        self._power_cards, self._stakes = tracker.terms.power_cards, tracker.terms.stakes[seat]
        self._lengths = {
            suit: (held & mask).bit_count() for suit, mask in self._masks.of_suit.items()
        }
        self._unexpected = held  # my cards that my play so far has seemed to deny
        for mask, _ in tracker.clues[seat].likely:
            self._unexpected &= ~mask
        self.rivals = rivals_of(seat, tracker.clues, unseen, self._stock)
        self._by_length = sorted(SUITS, key=self._suit_order)
        self._orders: dict[int, _Order] = {}
        self._shared = tracker.terms.row + self._table() + self._stakes.row

    def effect(self, move: Move, then: Sequence[Card] = ()) -> Effect:
        """The effect of a move, and of any cards that `then` follow it in a set."""
        if not (play := parse_move(move)):
            return _NO_EFFECT
        tracker = self._tracker
        owed, skips, way = 0, tracker.skips, 1
        for card in (play.card, *then):
            if BIT[card] & self._power_cards:
                power = power_of(tracker.rules, card, self.wild)
                owed += power.owed
                if power.skips:
                    skips += 1
                if power.reverses:
                    way = -way
        if skips and not (owed or self._owed):
            return Effect(1 + min(skips, len(tracker.clues) - 1))
        return Effect(way, owed) if owed or way < 0 else _NO_EFFECT

    def next_seat(self, move: Move, then: Sequence[Card] = ()) -> int:
        """The first other seat to play after this turn."""
        return self._order(self.effect(move, then).step).next_seat

    def row(self, move: Move, then: Sequence[Card] = ()) -> bytes:
        """The row for a move and the rest of its set. That for `pass` is the position as it is."""
        play, effect = parse_move(move), self.effect(move, then)
        rank, suit, played = self._tracker.top[0], self._tracker.suit, []
        if play:
            rank, suit, played = play.rank, then[-1][1] if then else play.suit, [play.card, *then]
        order = self._order(effect.step)
        others = [order.suits[other] for other in self._by_length if other != suit]
        after = self._after(move, played, rank, suit, effect, order)
        return b"".join([self._shared, order.row, order.suits[suit], *others, after])

    def my_suit(self, suit: Suit, theirs: Mask, their_ranks: Mask) -> bytes:
        """My cards of a suit, beside the cards that the next player may hold and their ranks."""
        cards, held, tracker = self._masks.of_suit[suit], self._held, self._tracker
        mine, length = held & cards, self._lengths[suit]
        elsewhere = same_ranks(held & ~cards)
        hidden = (self._unseen & cards).bit_count()
        in_hands, shown = 0.0, 0
        for rival in self.rivals.values():
            in_hands += rival.suits[suit][0]
        for mask, count in tracker.clues[self._seat].sure:
            if mask & cards:
                shown += count
        in_stock = max(0, min(hidden - in_hands, (self._stock & cards).bit_count()))
        return pack(
            length=SIZE[length],
            void=length == 0,
            unseen=hidden / 6,
            share_of_stock=min(2, 2 * in_stock / (tracker.stock_size or 1)),
            length_that_others_must_allow=SIZE[shown],
            links_to_my_other_suits=(mine & elsewhere).bit_count() / 2,
            their_cards_that_i_can_switch_from=(theirs & cards & elsewhere).bit_count() / 3,
            their_cards_that_switch_from_mine=(theirs & ~cards & same_ranks(mine)).bit_count() / 5,
            mine_that_they_cannot_switch_from=(mine & ~their_ranks).bit_count() / 2,
            power_cards=(mine & self._power_cards).bit_count(),
        )

    def _after(
        self, move: Move, played: list[Card], rank: Rank, suit: Suit, effect: Effect, order: _Order
    ) -> bytes:
        """The turn itself, the cards that it leaves me, and what the next player can do."""
        tracker, masks = self._tracker, self._masks
        kept, shed = self._held, 0
        for card in played:
            kept ^= BIT[card]
            shed += VALUES[card]
        debt = self._owed + effect.owed if played else 0
        plain, points = kept & ~masks.wilds, self._value - shed
        size, wilds = kept.bit_count(), (kept & masks.wilds).bit_count()
        length, my_ranks = (kept & masks.of_suit[suit]).bit_count(), same_ranks(plain)
        ranks = my_ranks.bit_count() // 4
        their_suits = order.next.clues.masks.of_suit
        my_suits = [their_suits[each] for each, cards in masks.of_suit.items() if cards & kept]
        turn = pack(
            draws=move == DRAW,
            passes=move == PASS,
            wild_on_top=rank == self.wild,
            changes_suit=suit != tracker.suit,
            skips=effect.step > 1,
            reverses=effect.step < 0,
            debt_added=min(effect.owed or debt, 8) / 3,
            points_shed=shed % 50 / 10,
        )
        shape = pack(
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
        )
        worth = pack(
            points=min(points / 100, 2),
            points_would_end_match=points >= self._stakes.fatal_value,
            twos_and_fours=(plain & tracker.terms.debt_ranks).bit_count(),
            power_cards=(plain & self._power_cards).bit_count() / 2,
            of_top_rank=(plain & OF_RANK[rank]).bit_count(),
            repeated_ranks=(plain.bit_count() - ranks) / 2,
        )
        outlook = self._outlook(rank, suit, kept, my_ranks, sum(my_suits), order)
        house_rules = self._house_rules(played, rank, ranks + wilds, debt, effect, order)
        return b"".join((turn, shape, worth, outlook, house_rules))

    def _outlook(
        self, rank: Rank, suit: Suit, kept: Mask, my_ranks: Mask, my_suits: Mask, order: _Order
    ) -> bytes:
        """What the next player can do on this rank and suit, and how I could answer it."""
        masks, unseen, source = self._masks, self._unseen, self._source
        in_suit, their_masks = masks.of_suit[suit], order.next.clues.masks
        unanswerable = ALL & ~(my_ranks | my_suits | their_masks.wilds)
        playable = their_masks.playable[rank][suit]
        replies = playable & ~their_masks.wilds
        stopping = replies & unanswerable
        sure, likely = order.next.sure, order.next.likely
        hits, source_size = (source & playable).bit_count(), source.bit_count()
        expected, no_reply = likely.of(replies)
        expected += 0.01
        into_their_voids = same_ranks(kept & ~masks.wilds & order.voids)
        likely_stuck, draws_needed = likely.none_of(playable), source_size / (hits + 1)
        stoppers, no_stopper = likely.of(stopping)
        mine = self._tracker.clues[self._seat]
        return pack(
            # Can the next player follow, and how long would they draw?
            surely_stuck=sure.none_of(playable),
            likely_stuck=likely_stuck,
            needs_a_wild=no_reply,
            cannot_switch=likely.none_of(replies & ~in_suit),
            draws_needed=min(draws_needed / 5, 3),
            # Can I answer what they play, and turn it to a suit that they lack?
            replies_that_stop_me=stoppers / expected,
            draws_that_stop_me=(source & stopping).bit_count() / (hits or 1),
            replies_that_i_can_switch_from=likely.of(in_suit & my_ranks)[0] / expected,
            switches_to_their_voids=(unseen & replies & into_their_voids).bit_count() / 3,
            unseen_that_stop_me=(unseen & unanswerable).bit_count() / 15,
            theirs_of_my_ranks=(likely.possible & my_ranks).bit_count() / 10,
            safe_in_suit=(kept & in_suit & ~order.next_ranks).bit_count() / 2,
            second_stuck=order.second.stuck_on(rank, suit) if order.second else 0,
            leader_stuck=order.leader.stuck_on(rank, suit) if order.leader else 0,
        ) + pack(
            # How would a careful player answer, and what do they believe of me?
            cannot_stop_me=no_stopper,
            surely_cannot_stop_me=sure.none_of(stopping),
            expected_draws=min(likely_stuck * draws_needed / 3, 3),
            stock_that_follows_my_hand=(source & ~unanswerable).bit_count() / (source_size or 1),
            unseen_of_top_rank=(unseen & OF_RANK[rank]).bit_count() / 2,
            kept_higher_in_suit=kept & masks.above[rank + suit] != 0,
            kept_against_habit=SIZE[(kept & self._unexpected).bit_count()],
            my_surprises=min(mine.surprises, 2),
            i_chose_this_suit=mine.leaning(suit),
        )

    def _house_rules(
        self, played: list[Card], rank: Rank, sets: int, debt: int, effect: Effect, order: _Order
    ) -> bytes:
        """`sets` is how many turns my other cards would take, if each rank were played at once."""
        tracker, terms, following = self._tracker, self._tracker.terms, order.next
        goes_again = effect.step == len(tracker.clues)
        if not (terms.unusual or debt or goes_again):
            return _NO_HOUSE_RULES
        rules = tracker.rules
        turns_needed = sets if rules.sets else 0
        my_number, their_number = self._stakes.number, terms.stakes[order.next_seat].number
        passed_on = their_wilds = 0.0
        if debt and rules.stacking:
            passed_on = 1 - following.sure.none_of(OF_RANK[rank] & terms.debt_ranks)
        if my_number != their_number:
            their_wilds = (self._unseen & following.clues.masks.wilds).bit_count()
        return pack(
            sets=rules.sets,
            cards_after_the_first=max(0, len(played) - 1) / 2,
            one_turn_needed=turns_needed == 1,
            two_turns_needed=turns_needed == 2,
            turns_needed=SIZE[turns_needed],
            their_size_under_sets=SIZE[following.clues.count] if rules.sets else 0,
            i_go_again=goes_again,
            draw_four=rules.draw_four,
            debt=min(debt, 12) / 4,
            debt_may_be_passed_on=passed_on,
            countdown=my_number > 0,
            wilds_differ=my_number != their_number,
            my_nearness_to_zero=1 / my_number if my_number else 0,
            their_nearness_to_zero=1 / their_number if their_number else 0,
            their_unseen_wilds=their_wilds / 2,
        )

    def _suit_order(self, suit: Suit) -> tuple[int, int]:
        return -self._lengths[suit], (self._unseen & self._masks.of_suit[suit]).bit_count()

    def _order(self, step: int) -> _Order:
        """The other seats in the order of play, once the turn has moved `step` seats on."""
        if step not in self._orders:
            seats = len(self._tracker.clues)
            way = -self._tracker.direction if step < 0 else self._tracker.direction
            turns = [(self._seat + way * (abs(step) + later)) % seats for later in range(seats)]
            self._orders[step] = _Order(self, [at for at in turns if at != self._seat])
        return self._orders[step]

    def _table(self) -> bytes:
        tracker, unseen, wilds = self._tracker, self._unseen, self._masks.wilds
        return pack(
            stock=SIZE[tracker.stock_size] / 2,
            empty_stock=tracker.stock_size == 0,
            discards=SIZE[tracker.discards.bit_count()] / 2,
            reshuffled=tracker.reshuffles > 0,
            reshuffles=min(tracker.reshuffles, 12) / 6,
            few_reshuffles_left=1 / (1 + tracker.rules.max_reshuffles - tracker.reshuffles),
            unseen_wilds=(unseen & wilds).bit_count() / 2,
            wilds_maybe_in_stock=(self._stock & wilds).bit_count() / 2,
            discarded_wilds=(tracker.discards & wilds).bit_count() / 2,
            unseen_power_cards=(unseen & self._power_cards).bit_count() / 8,
            unseen_spade_queen=bool(unseen & self._power_cards & BIT["QS"]),
            owed=min(self._owed, 8) / 4,
            drawn=min(tracker.drawn, 8) / 4,
        )
