"""Why a move is illegal, in a sentence that says what to do instead."""

from eights_protocol.cards import DRAW, PASS, RANK_NAMES, SUIT_NAMES, Card, Move, Suit, card_name


def why_illegal(
    move: Move, legal: list[Move], held: list[Card], top: Card, suit: Suit, owed: int
) -> str:
    card = move[:2]
    if not legal:
        return "The hand is over."
    if move not in (DRAW, PASS) and card not in held:
        return f"You do not hold the {card_name(card)}."
    if owed:
        return f"You owe {owed} cards: draw them{' or play a 2' if len(legal) > 1 else ''}."
    if card[0] == "8":
        if len(held) == 1:
            return f"A last 8 names its own suit: play {card}:{card[1]}."
        return f"An 8 needs a suit, such as {card}:S for spades."
    if move not in (DRAW, PASS):
        return f"Play {_matches(top, suit)}."
    if legal == [DRAW]:
        return "You cannot pass while you can draw."
    if PASS in legal:
        return "You cannot draw any more this turn."
    return f"You can play, so you cannot {move}: play {_matches(top, suit)}."


def _matches(top: Card, suit: Suit) -> str:
    follow = f"a {SUIT_NAMES[suit].removesuffix('s')}"
    if top[0] == "8":
        return f"{follow} or an 8"
    return f"{follow}, {'an' if top[0] == 'A' else 'a'} {RANK_NAMES[top[0]]} or an 8"
