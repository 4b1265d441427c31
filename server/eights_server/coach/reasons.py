"""Why a move is good, in a sentence that is true on what the player can see.

The network gives no reasons. These are the facts that best set its move apart from the others.
"""

from collections.abc import Iterator

from eights_protocol.cards import DRAW, PASS, RANK_NAMES, SUIT_NAMES, VALUES, Move, Suit, card_of
from eights_protocol.updates import RoomInfo, State
from eights_server.bots.hard.features import View
from eights_server.bots.hard.masks import OF_RANK, OF_SUIT
from eights_server.bots.powers import PLAIN, powers_in


def reason_for(move: Move, room: RoomInfo, state: State, view: View) -> str:
    owed = state.table.penalty
    forced = len(state.legal) == 1
    if move == DRAW and owed:
        return f"You owe {owed} cards{'' if forced else ', and taking them saves your 2'}."
    if move in (DRAW, PASS):
        if not forced:
            return "You could play, but this keeps your playable cards for later."
        if move == DRAW:
            return "You have nothing to play."
        return "You have nothing to play and cannot draw."
    if len(state.hand) == 1:
        return "It is your last card, and wins the hand."
    if forced:
        return "It is your only playable card."
    return next(_Facts(move, room, state, view).best_first())


class _Facts:
    def __init__(self, move: Move, room: RoomInfo, state: State, view: View) -> None:
        self._move, self._room, self._state = move, room, state
        self._rank, self._suit = move[0], move[-1]
        self._next = view.next_seat(move)
        self._name, self._rival = room.seats[self._next].name, view.rivals[self._next]
        self._kept = [card for card in state.hand if card != move[:2]]
        self._others = [other for other in state.legal if other != move and card_of(other)]

    def best_first(self) -> Iterator[str]:
        yield from self._about_the_power()
        if any(other[-1] != self._suit and other[0] != "8" for other in self._others) or (
            self._rank == "8"
        ):
            yield from self._about_the_suit()
        if self._rank != "8":
            yield from self._about_the_card()
        yield from self._about_the_suit()
        if self._rank == "8":
            yield f"It sheds an 8, which counts {VALUES['8S']} points if you are caught with it."
        yield f"It leaves you {_cards(len(self._kept))}, and {self._name} has {self._count()}."

    def _count(self) -> int:
        return self._state.table.counts[self._next]

    def _about_the_power(self) -> Iterator[str]:
        table, seats = self._state.table, self._room.seats
        power = powers_in(self._room.rules, len(seats)).get(self._move, PLAIN)
        assert table.turn is not None
        neighbour = (table.turn + table.direction) % len(seats)
        name, holds = seats[neighbour].name, _cards(table.counts[neighbour])
        if power.owed:
            yield f"{name} will owe {table.penalty + power.owed} cards."
        elif power.step < 0:
            yield f"It turns play away from {name}, who has {holds}."
        elif power.step > 1:
            yield f"It skips {name}, who has {holds}."

    def _about_the_suit(self) -> Iterator[str]:
        suit, name, old_suit = self._suit, self._name, self._state.table.suit
        suits, sure = SUIT_NAMES[suit], self._rival.sure
        lacks = sure.none_of(OF_SUIT[suit])
        if lacks >= 0.5 and self._had_to_draw_on(suit):
            yield f"{name} had to draw on {suits}."
        if not sure.possible & OF_SUIT[suit]:
            yield f"By the cards seen, {name} has no {suits} but perhaps the 8."
        if suit != old_suit and self._rival.clues.named[old_suit]:
            yield f"It gets away from {SUIT_NAMES[old_suit]}, which {name} named."
        lengths = [card[1] for card in self._kept if card[0] != "8"]
        length = lengths.count(suit)
        if length and length == max(map(lengths.count, lengths)):
            yield f"You keep {_cards(length)} in {suits}, and no suit of yours is longer."
        if lacks >= 0.5:
            yield f"By the cards seen, {name} may well have no {suits}."
        if length:
            yield f"You keep {_cards(length)} in {suits} to follow with."

    def _about_the_card(self) -> Iterator[str]:
        rank, possible = self._rank, self._rival.sure.possible
        plain = [other for other in self._others if other[0] != "8"]
        if not plain and self._others:
            yield "It saves your 8 for when you need it."
        if not possible & OF_RANK[rank] and any(possible & OF_RANK[other[0]] for other in plain):
            yield f"{self._name} can have no {RANK_NAMES[rank]} to change the suit with."
        ranks = [card[0] for card in self._state.hand]
        if ranks.count(rank) == 1:
            for other in plain:
                if ranks.count(other[0]) > 1:
                    yield f"It keeps your {RANK_NAMES[other[0]]}s, which link your suits."
        elif any(ranks.count(other[0]) == 1 for other in plain):
            yield f"You have another {RANK_NAMES[rank]}, so you keep as many ranks to match with."
        values = [VALUES[other] for other in plain]
        if values and max(values) <= VALUES[self._move] > min(values):
            yield f"It sheds {VALUES[self._move]} points."

    def _had_to_draw_on(self, wanted: Suit) -> bool:
        if self._room.rules.free_draw:
            return False
        suit = None
        for event in self._state.events:
            if event.type == "dealt":
                suit = event.starter[1]
            elif event.type == "played":
                suit = event.suit
            elif event.type == "drew" and (event.seat, event.owed, suit) == (self._next, 0, wanted):
                return True
        return False


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
