"""A table's own rules, in a few sentences."""

from collections.abc import Iterator
from typing import Final

from eights_client.model.words import counted
from eights_protocol.rules import Rules

AIM: Final = "Be the first to play all your cards."


def rules_name(rules: Rules) -> str:
    """The preset, and whether the way of playing was changed from it."""
    preset = Rules(preset=rules.preset, target=rules.target, hands=rules.hands)
    return rules.preset if rules == preset else f"custom {rules.preset}"


def rules_in_words(rules: Rules) -> Iterator[str]:
    yield f"{AIM} Match the top card's suit or rank."
    yield "An 8 is wild: play it on any card and name the next suit."
    draw = "You may draw" if rules.free_draw else "If nothing fits, draw"
    if rules.draw_limit:
        yield f"{draw} up to {counted(rules.draw_limit, 'card')}; if still nothing fits, pass."
    else:
        yield f"{draw} until you play."
    if not rules.free_draw:
        yield "If you can play, you must."
    yield from _powers(rules)
    if rules.max_reshuffles:
        times = counted(rules.max_reshuffles, "time")
        yield f"An empty stock is refilled from the discards, up to {times} a hand."
    else:
        yield "An empty stock is not refilled."
    yield "An 8 is worth 50, a ten or face card 10, an ace 1, the rest their number."
    if rules.scoring == "winner":
        yield "The winner of a hand scores all the cards that the others hold."
    else:
        yield "The cards that you hold when a hand ends count against you."
    end = f"After {counted(rules.hands, 'hand')}" if rules.hands else f"At {rules.target} points"
    yield f"{end} the match ends; the {'highest' if rules.scoring == 'winner' else 'lowest'} wins."


def _powers(rules: Rules) -> Iterator[str]:
    if rules.draw_two:
        stack = ", or plays a 2 to pass it on, plus two" if rules.stacking else ""
        yield f"After a 2 the next player takes two cards{stack}."
    if rules.spade_queen:
        yield "After the queen of spades the next player takes five cards."
    if rules.skip:
        card = "an ace" if rules.skip == "ace" else "a queen"
        yield f"After {card} the next player misses a turn."
    if rules.reverse:
        yield "A jack reverses the direction of play."
