"""One hand, from the first move to the last."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from eights_protocol.cards import DRAW, EIGHT, PASS, SUITS, Card, Move, Play, Rank, Suit, parse_move
from eights_protocol.errors import Refusal
from eights_protocol.events import (
    Drew,
    Event,
    LastCard,
    Passed,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
)
from eights_protocol.powers import Power, playable_on, power_of
from eights_protocol.rules import Rules
from eights_protocol.scoring import hand_winners
from eights_protocol.shuffle import Shuffle
from eights_server.game.explain import why_illegal

# Events are immutable and there are only a few hundred of these, so all tables share them.
_played, _drew, _passed = cache(Played), cache(Drew), cache(Passed)
_reshuffled, _skipped, _reversed = cache(Reshuffled), cache(Skipped), cache(Reversed)
_last_card = cache(LastCard)


@cache
def _naming_a_suit(wild_card: Card) -> list[Move]:
    return [Play(wild_card, suit).move for suit in SUITS]


class Outcome(NamedTuple):
    winners: list[int]
    blocked: bool


@dataclass(slots=True)
class Hand:
    """Owns the cards and the turn of one deal. They change only through `apply`."""

    rules: Rules
    shuffle: Shuffle
    hands: list[list[Card]]
    stock: list[Card]  # top card first
    discards: list[Card]  # top card last
    suit: Suit
    turn: int
    direction: int = 1
    penalty: int = 0  # cards that the seat on turn owes
    drawn: int = 0  # cards drawn in this turn
    stuck: int = 0  # passes in a row with nothing to play and nothing to draw
    reshuffles: int = 0
    outcome: Outcome | None = None
    legal: list[Move] = field(init=False)  # for the seat on turn; empty once the hand is over

    def __post_init__(self) -> None:
        self.legal = self._find_legal()

    @property
    def wild(self) -> Rank:
        """The rank that is wild for the seat on turn."""
        return EIGHT

    @property
    def draws_left(self) -> int | None:
        limit = self.rules.draw_limit
        return None if limit is None else limit - self.drawn

    def apply(self, move: Move) -> list[Event]:
        """Make a move for the seat on turn. An illegal one is refused and changes nothing."""
        if move not in self.legal:
            held, top = self.hands[self.turn], self.discards[-1]
            reason = why_illegal(move, self.legal, held, top, self.suit, self.penalty, self.wild)
            raise Refusal("illegal_move", reason)
        if play := parse_move(move):
            events = self._play(play)
        else:
            events = self._draw() if move == DRAW else self._pass()
        self.legal = self._find_legal()
        return events

    def _find_legal(self) -> list[Move]:
        if self.outcome:
            return []
        held, rank, wild = self.hands[self.turn], self.discards[-1][0], self.wild
        if self.penalty:
            same_rank = [card for card in held if card[0] == rank]
            return [*(card for card in same_rank if power_of(self.rules, card, wild).stacks), DRAW]
        matching, moves = playable_on(rank, self.suit, wild), []
        for card in held:
            if card[0] == wild:
                moves += _naming_a_suit(card) if len(held) > 1 else [Play(card, card[1]).move]
            elif card in matching:
                moves.append(card)
        if moves and not self.rules.free_draw:
            return moves
        if self.drawn != self.rules.draw_limit and (self.stock or self._can_reshuffle()):
            moves.append(DRAW)
        elif self.drawn or not moves:
            moves.append(PASS)
        return moves

    def _play(self, play: Play) -> list[Event]:
        seat, card, suit = self.turn, play.card, play.suit
        held = self.hands[seat]
        self.discards.append(held.pop(held.index(card)))
        self.suit = suit
        self.stuck = 0
        events: list[Event] = [_played(seat=seat, card=card, suit=suit)]
        if not held:
            self.penalty = 0
            self.outcome = Outcome([seat], blocked=False)
            return events
        if len(held) == 1:
            events.append(_last_card(seat=seat))
        events += self._use(power_of(self.rules, card, self.wild))
        self._end_turn()
        return events

    def _use(self, power: Power) -> list[Event]:
        self.penalty += power.owed
        if power.skips:
            self._end_turn()
            return [_skipped(seat=self.turn)]
        if power.reverses and len(self.hands) > 2:
            self.direction = -self.direction
            return [_reversed()]
        return []

    def _draw(self) -> list[Event]:
        seat, owed = self.turn, self.penalty
        wanted = owed or 1
        events: list[Event] = []
        if len(self.stock) < wanted and self._can_reshuffle():
            self.stock += self.shuffle.reshuffle(self.reshuffles, self.discards[:-1])
            del self.discards[:-1]
            self.reshuffles += 1
            events.append(_reshuffled())
        cards = self.stock[:wanted]
        del self.stock[:wanted]
        self.hands[seat] += cards
        events.append(_drew(seat=seat, count=len(cards), owed=owed))
        if owed:
            self.penalty = 0
            self._end_turn()
        else:
            self.drawn += 1
        return events

    def _pass(self) -> list[Event]:
        seat = self.turn
        no_way_on = self.legal == [PASS] and not self.stock and not self._can_reshuffle()
        self.stuck = self.stuck + 1 if no_way_on else 0
        if self.stuck == len(self.hands):
            self.outcome = Outcome(hand_winners(self.hands), blocked=True)
        self._end_turn()
        return [_passed(seat=seat)]

    def _can_reshuffle(self) -> bool:
        return len(self.discards) > 1 and self.reshuffles < self.rules.max_reshuffles

    def _end_turn(self) -> None:
        self.turn = (self.turn + self.direction) % len(self.hands)
        self.drawn = 0
