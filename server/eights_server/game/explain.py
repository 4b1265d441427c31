"""Why a move is illegal, in a sentence that says what to do instead."""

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
)


def why_illegal(
    move: Move, legal: list[Move], held: list[Card], top: Card, suit: Suit, owed: int, wild: Rank
) -> str:
    play = parse_move(move)
    if not legal:
        return "The hand is over."
    if play and play.card not in held:
        return f"You do not hold the {card_name(play.card)}."
    if owed:
        answer = f" or play {a_rank(top[0])}" if len(legal) > 1 else ""
        return f"You owe {owed} cards: draw them{answer}."
    if play and play.rank == wild:
        if len(held) == 1:
            own = Play(play.card, play.card[1]).move
            return f"A last {RANK_NAMES[wild]} names its own suit: play {own}."
        example = Play(play.card, "S").move
        return f"{a_rank(wild).capitalize()} needs a suit, such as {example} for spades."
    if play:
        return f"Play {_matches(top, suit, wild)}."
    if legal == [DRAW]:
        return "You cannot pass while you can draw."
    if PASS in legal:
        return "You cannot draw any more this turn."
    return f"You can play, so you cannot {move}: play {_matches(top, suit, wild)}."


def _matches(top: Card, suit: Suit, wild: Rank) -> str:
    same_rank = "" if top[0] == wild else f", {a_rank(top[0])}"
    return f"a {SUIT_NAMES[suit].removesuffix('s')}{same_rank} or {a_rank(wild)}"
