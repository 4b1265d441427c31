"""The ways to finish a turn that the hard bot weighs against each other."""

from collections.abc import Sequence
from typing import NamedTuple

from eights_protocol.cards import Card, Move, card_of, parse_move


class Candidate(NamedTuple):
    """A legal move and, if it begins a set, the cards that are to follow it."""

    move: Move
    then: tuple[Card, ...] = ()

    def goes_out(self, held: Sequence[Card]) -> bool:
        return card_of(self.move) is not None and 1 + len(self.then) == len(held)


def candidates(legal: Sequence[Move], held: Sequence[Card]) -> list[Candidate]:
    """The legal moves that are worth weighing, or just one that goes out.

    It makes no difference which wild card is played, and a call is never left out. A set is weighed
    whole, once for each card that can end it. The bot chooses again after each card, so it can
    still stop short.
    """
    found: dict[tuple[str, str], Candidate] = {}  # by the position that they leave
    for move in legal:
        play = parse_move(move)
        if not play:
            found["no card", move] = Candidate(move)
        elif play.more:
            others = [card for card in held if card[0] == play.rank and card != play.card]
            for last in others:
                then = (*(card for card in others if card != last), last)
                found.setdefault(("set ending on", last), Candidate(move, then))
        else:  # `legal` has the called form first
            key = ("wild naming", play.named) if play.named else ("card", play.card)
            found.setdefault(key, Candidate(move))
    weighed = list(found.values())
    if len(held) <= 4:
        return [each for each in weighed if each.goes_out(held)][:1] or weighed
    return weighed
