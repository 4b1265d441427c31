"""One hand, from the first move to the last."""

from dataclasses import dataclass, field
from functools import cache
from typing import Final, NamedTuple

from eights_protocol.cards import DECK, DRAW, PASS, SUITS, Card, Move, Suit, play_of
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
from eights_protocol.rules import Rules
from eights_protocol.scoring import hand_winners
from eights_protocol.shuffle import Shuffle
from eights_server.game.explain import why_illegal

_SKIP_RANKS: Final = {"ace": "A", "queen": "Q", None: None}
_PLAYS: Final = {
    card: [play_of(card, suit) for suit in (SUITS if card[0] == "8" else card[1])] for card in DECK
}

# Events are immutable and there are only a few hundred of these, so all tables share them.
_played, _drew, _passed = cache(Played), cache(Drew), cache(Passed)
_reshuffled, _skipped, _reversed = cache(Reshuffled), cache(Skipped), cache(Reversed)
_last_card = cache(LastCard)


@cache
def playable_on(rank: str, suit: Suit) -> frozenset[Card]:
    """The cards that match a top card of this rank, with this suit in force."""
    return frozenset(card for card in DECK if card[1] == suit or card[0] in (rank, "8"))


class Outcome(NamedTuple):
    winners: list[int]
    blocked: bool


@dataclass(slots=True)
class Hand:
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
    def draws_left(self) -> int | None:
        limit = self.rules.draw_limit
        return None if limit is None else limit - self.drawn

    def apply(self, move: Move) -> list[Event]:
        """Make a move for the seat on turn. An illegal one is refused and changes nothing."""
        if move not in self.legal:
            held, top = self.hands[self.turn], self.discards[-1]
            reason = why_illegal(move, self.legal, held, top, self.suit, self.penalty)
            raise Refusal("illegal_move", reason)
        if move == DRAW:
            events = self._draw()
        elif move == PASS:
            events = self._pass()
        else:
            events = self._play(move[:2], move[-1])
        self.legal = self._find_legal()
        return events

    def _find_legal(self) -> list[Move]:
        if self.outcome:
            return []
        held, rank = self.hands[self.turn], self.discards[-1][0]
        if self.penalty:
            may_stack = self.rules.stacking and rank == "2"
            return [*(card for card in held if may_stack and card[0] == "2"), DRAW]
        matching = playable_on(rank, self.suit)
        moves = [move for card in held if card in matching for move in _PLAYS[card]]
        if moves and len(held) == 1:
            moves = [play_of(held[0], held[0][1])]
        if moves and not self.rules.free_draw:
            return moves
        if self.drawn != self.rules.draw_limit and (self.stock or self._can_reshuffle()):
            moves.append(DRAW)
        elif self.drawn or not moves:
            moves.append(PASS)
        return moves

    def _play(self, card: Card, suit: Suit) -> list[Event]:
        seat = self.turn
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
        if power := self._use_power(card):
            events.append(power)
        self._end_turn()
        return events

    def _use_power(self, card: Card) -> Event | None:
        rules, rank = self.rules, card[0]
        if rank == "2" and rules.draw_two:
            self.penalty += 2
        elif card == "QS" and rules.spade_queen:
            self.penalty = 5
        elif rank == _SKIP_RANKS[rules.skip]:
            self._end_turn()
            return _skipped(seat=self.turn)
        elif rank == "J" and rules.reverse and len(self.hands) > 2:
            self.direction = -self.direction
            return _reversed()
        return None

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
