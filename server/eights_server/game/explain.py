"""Why a move is illegal, in a sentence that says what to do instead."""

from typing import NamedTuple

from eights_protocol.cards import (
    DRAW,
    PASS,
    RANK_NAMES,
    SUIT_NAMES,
    Card,
    Move,
    Play,
    Rank,
    Suit,
    a_rank,
    card_name,
    parse_move,
    plays_in,
)
from eights_protocol.rules import Rules


class Turn(NamedTuple):
    """What the player on turn can see of it."""

    legal: list[Move]
    held: list[Card]
    top: Card
    suit: Suit
    wild: Rank
    owed: int
    promised: bool


def why_illegal(move: Move, rules: Rules, turn: Turn) -> str:
    play, legal = parse_move(move), turn.legal
    if not legal:
        return "The hand is over."
    if play and play.card not in turn.held:
        return f"You do not hold the {card_name(play.card)}."
    if play and any(play.card == other.card for other in plays_in(legal)):
        return _why_not_so(play, rules, turn)
    if turn.promised:
        return f"You promised another {RANK_NAMES[turn.top[0]]}: play it."
    if turn.owed:
        if play and play.rank == turn.wild == turn.top[0]:
            return f"A wild card cannot pass them on: pick up the {turn.owed} cards."
        answer = f" or play {a_rank(turn.top[0])}" if len(legal) > 1 else ""
        return f"You have to pick up {turn.owed} cards{answer}."
    if play:
        return f"Play {_matches(turn)}."
    if legal == [DRAW]:
        return "You cannot pass while you can draw."
    if PASS in legal:
        return "You cannot draw any more this turn."
    return f"You can play, so you cannot {move}: play {_matches(turn)}."


def _why_not_so(play: Play, rules: Rules, turn: Turn) -> str:
    """The card can be played, but not in this way."""
    if play.more and not rules.sets:
        return "This table plays one card at a time."
    if play.more and play.rank == turn.wild:
        return "A wild card cannot be part of a set."
    if play.more:
        return f"You hold no other {RANK_NAMES[play.rank]} to follow it."
    if play.calls and not rules.last_card_penalty:
        return 'Nobody has to call "last card" at this table.'
    if play.calls and len(turn.held) != 2:
        return 'Call "last card" with the play that leaves you one card.'
    if play.rank != turn.wild:
        return f"Only {a_rank(turn.wild)} names a suit for you: play {play.card}."
    if len(turn.held) == 1:
        return f"A last {RANK_NAMES[turn.wild]} names its own suit: play {turn.legal[0]}."
    example = play._replace(named="S").move
    return f"{a_rank(turn.wild).capitalize()} needs a suit, such as {example} for spades."


def _matches(turn: Turn) -> str:
    same_rank = "" if turn.top[0] == turn.wild else f", {a_rank(turn.top[0])}"
    return f"a {SUIT_NAMES[turn.suit].removesuffix('s')}{same_rank} or {a_rank(turn.wild)}"
