"""A finished hand, judged for one seat: its chances after each move, and clearly better moves."""

from collections.abc import Generator
from typing import Final

from eights_protocol.cards import Move, parse_move
from eights_protocol.errors import Refusal
from eights_protocol.requests import AskReview
from eights_protocol.updates import Mark, Review
from eights_server.bots.hard.bot import LIKING, POLICY, REWARD
from eights_server.bots.hard.candidates import candidates
from eights_server.bots.hard.features import View
from eights_server.bots.hard.network import shipped
from eights_server.bots.hard.tracker import Tracker
from eights_server.coach.chances import CHANCES, chance_from, position_row
from eights_server.game.hand import Hand
from eights_server.game.match import Match
from eights_server.game.rebuild import NotAHand, deal_as_before, make_moves

# A move is marked when the hard bot both likes its own much better and expects more from it.
_CLEAR_LIKING: Final = 4.0
_CLEAR_REWARD: Final = 0.03


def load_weights() -> None:
    shipped(POLICY)
    shipped(CHANCES)


def review(request: AskReview) -> Generator[None, None, Review]:
    """Judge a finished hand for one seat, yielding after each small piece of the work.

    A request that is not one whole, legal hand is refused before any of it is judged.
    """
    moves, seat = request.moves.split(), request.seat
    try:
        match = _deal(request)
        yield from make_moves(match, moves)
    except NotAHand as why:
        raise _refusal(str(why)) from None
    hand = match.hand
    if not hand.outcome:
        raise _refusal("its moves stop before the end")
    won = seat in hand.outcome.winners

    hand, tracker = _deal(request).hand, Tracker(request.rules, request.dealt)
    levels = request.levels or [None] * len(hand.hands)
    chances, marks = [], []
    for step, move in enumerate(moves):
        yield
        row = position_row(tracker, seat, hand.hands[seat], hand.turn, hand.penalty, levels)
        chances.append(round(chance_from(shipped(CHANCES), row), 3))
        if hand.turn == seat and len(hand.legal) > 1:
            yield
            view = View(tracker, seat, hand.hands[seat], hand.penalty)
            if better := _clearly_better(view, hand, move):
                marks.append(Mark(step=step, better=better))
        tracker.follow(hand.apply(move))
    chances.append(float(won))
    return Review(commitment=request.dealt.commitment, seat=seat, chances=chances, marks=marks)


def _clearly_better(view: View, hand: Hand, made: Move) -> Move | None:
    """The hard bot's move, if the one made missed a win or a call, or was judged much worse."""
    held, play = hand.hands[hand.turn], parse_move(made)
    weighed, meant = candidates(hand.legal, held), candidates([made], held)
    if meant[0].goes_out(held):
        return None
    scores = shipped(POLICY)([view.row(*each) for each in weighed + meant])
    best = int(scores[: len(weighed), LIKING].argmax())
    gap = scores[best] - scores[len(weighed) + scores[len(weighed) :, LIKING].argmax()]
    missed_call = play and not play.calls and play._replace(calls=True).move in hand.legal
    much_worse = gap[LIKING] >= _CLEAR_LIKING and gap[REWARD] >= _CLEAR_REWARD
    if weighed[best].move != made and (weighed[best].goes_out(held) or missed_call or much_worse):
        return weighed[best].move
    return None


def _deal(request: AskReview) -> Match:
    match = deal_as_before(request.rules, request.dealt, request.secret)
    seats = len(match.scores)
    if request.seat >= seats or len(request.levels) not in (0, seats):
        raise NotAHand("it does not fit its number of seats")
    return match


def _refusal(why: str) -> Refusal:
    return Refusal("bad_message", f"That hand cannot be reviewed: {why}.")
