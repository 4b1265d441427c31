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
    MissedCall,
    Passed,
    Played,
    Reshuffled,
    Reversed,
    Skipped,
)
from eights_protocol.powers import playable_on, power_of
from eights_protocol.rules import Rules
from eights_protocol.scoring import hand_winners
from eights_protocol.shuffle import Shuffle
from eights_server.game.explain import Turn, why_illegal

# Events are immutable and there are only a few thousand of these, so all tables share them.
_drew, _passed, _reshuffled = cache(Drew), cache(Passed), cache(Reshuffled)
_skipped, _reversed = cache(Skipped), cache(Reversed)
_last_card, _missed_call = cache(LastCard), cache(MissedCall)


@cache
def _played(seat: int, play: Play, countdown: bool) -> Played:
    wild = bool(play.named) if countdown else None
    return Played(
        seat=seat, card=play.card, suit=play.suit, more=play.more, calls=play.calls, wild=wild
    )


@cache
def _forms(card: Card, suits: str, must_call: bool, may_go_on: bool) -> list[Move]:
    """The moves that play one card, in the order of `legal`. A wild card names one of `suits`."""
    plays = [Play(card, suit) for suit in suits] or [Play(card)]
    if must_call:
        plays = [play._replace(calls=True) for play in plays] + plays
    if may_go_on:
        plays.append(Play(card, more=True))
    return [play.move for play in plays]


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
    penalty: int = 0  # cards that the seat on turn owes or, during its set, that the next one will
    drawn: int = 0  # cards drawn in this turn
    stuck: int = 0  # passes in a row with nothing to play and nothing to draw
    reshuffles: int = 0
    wilds: list[Rank] = field(default_factory=list)  # by seat; if empty, 8s are wild for everyone
    promised: bool = False  # the seat on turn must play another card of the top rank
    skips: int = 0  # earned by its set so far
    outcome: Outcome | None = None
    legal: list[Move] = field(init=False)  # for the seat on turn; empty once the hand is over

    def __post_init__(self) -> None:
        self.legal = self._find_legal()

    @property
    def wild(self) -> Rank:
        """The rank that is wild for the seat on turn."""
        return self.wilds[self.turn] if self.wilds else EIGHT

    @property
    def draws_left(self) -> int | None:
        limit = self.rules.draw_limit
        return None if limit is None else limit - self.drawn

    @property
    def turn_goes_on(self) -> bool:
        """Whether the last move left the same turn open: a draw, or a play with `+`."""
        return self.promised or self.drawn > 0

    def apply(self, move: Move) -> list[Event]:
        """Make a move for the seat on turn. An illegal one is refused and changes nothing."""
        if move not in self.legal:
            held, top = self.hands[self.turn], self.discards[-1]
            turn = Turn(self.legal, held, top, self.suit, self.wild, self.penalty, self.promised)
            raise Refusal("illegal_move", why_illegal(move, self.rules, turn))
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
        if self.promised:
            return self._plays_of([card for card in held if card[0] == rank])
        if self.penalty:
            answers = [c for c in held if c[0] == rank and power_of(self.rules, c, wild).stacks]
            return [*self._plays_of(answers), DRAW]
        matching = playable_on(rank, self.suit, wild)
        moves: list[Move] = []
        if not matching.isdisjoint(held):
            moves = self._plays_of([card for card in held if card in matching])
        if moves and not self.rules.free_draw:
            return moves
        if self.drawn != self.rules.draw_limit and (self.stock or self._can_reshuffle()):
            moves.append(DRAW)
        elif self.drawn or not moves:
            moves.append(PASS)
        return moves

    def _plays_of(self, cards: list[Card]) -> list[Move]:
        """Every way to play one of these cards."""
        held, wild = self.hands[self.turn], self.wild
        must_call = len(held) == 2 and self.rules.last_card_penalty > 0
        ranks = [card[0] for card in held] if self.rules.sets else []
        moves: list[Move] = []
        for card in cards:
            if card[0] == wild:
                moves += _forms(card, SUITS if len(held) > 1 else card[1], must_call, False)
            elif must_call or ranks:
                moves += _forms(card, "", must_call, ranks.count(card[0]) > 1)
            else:
                moves.append(card)
        return moves

    def _play(self, play: Play) -> list[Event]:
        seat = self.turn
        held = self.hands[seat]
        self.discards.append(held.pop(held.index(play.card)))
        self.suit, self.promised, self.stuck = play.suit, play.more, 0
        events: list[Event] = [_played(seat, play, self.rules.scoring == "countdown")]
        if not held:
            self.penalty = self.skips = self.drawn = 0
            self.outcome = Outcome([seat], blocked=False)
            return events
        if len(held) == 1:
            events += self._down_to_one(play)
        events += self._use_power(play.card)
        if not play.more:
            events += self._skip_seats()
            self._end_turn()
        return events

    def _down_to_one(self, play: Play) -> list[Event]:
        if play.calls or not self.rules.last_card_penalty:
            return [_last_card(seat=self.turn)]
        if play.more:
            return []
        events, count = self._take(self.rules.last_card_penalty)
        return [*events, _missed_call(seat=self.turn, count=count)]

    def _use_power(self, card: Card) -> list[Event]:
        power = power_of(self.rules, card, self.wild)
        self.penalty += power.owed
        if power.skips:
            self.skips += 1
        if power.reverses and len(self.hands) > 2:
            self.direction = -self.direction
            return [_reversed()]
        return []

    def _skip_seats(self) -> list[Event]:
        """Pass over a seat for each skip of this turn, unless the turn leaves a debt."""
        events: list[Event] = []
        if self.skips and not self.penalty:
            for _ in range(min(self.skips, len(self.hands) - 1)):
                self._end_turn()
                events.append(_skipped(seat=self.turn))
        self.skips = 0
        return events

    def _draw(self) -> list[Event]:
        owed = self.penalty
        events, count = self._take(owed or 1)
        events.append(_drew(seat=self.turn, count=count, owed=owed))
        if owed:
            self.penalty = 0
            self._end_turn()
        else:
            self.drawn += 1
        return events

    def _take(self, wanted: int) -> tuple[list[Event], int]:
        """Give cards to the seat on turn. Returns any reshuffle, and how many there were."""
        events: list[Event] = []
        if len(self.stock) < wanted and self._can_reshuffle():
            self.stock += self.shuffle.reshuffle(self.reshuffles, self.discards[:-1])
            del self.discards[:-1]
            self.reshuffles += 1
            events.append(_reshuffled())
        cards = self.stock[:wanted]
        del self.stock[:wanted]
        self.hands[self.turn] += cards
        return events, len(cards)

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
