"""A table's own rules, in a few sentences."""

from collections.abc import Iterator
from typing import Final

from eights_client.model.words import counted
from eights_protocol.cards import RANK_NAMES, a_rank, card_name
from eights_protocol.powers import powers, wild_rank
from eights_protocol.rule_options import show_option
from eights_protocol.rules import Rules

AIM: Final = "Be the first to play all your cards."
_NUMBERS: Final = {2: "two", 3: "three", 4: "four", 5: "five"}


def rules_name(rules: Rules) -> str:
    """The preset, and whether the way of playing was changed from it."""
    return f"custom {rules.preset}" if changed_options(rules) else rules.preset


def changed_options(rules: Rules) -> list[str]:
    """`draw limit 3`, for each way of playing that differs from the preset's."""
    preset = Rules(preset=rules.preset, target=rules.target, hands=rules.hands)
    changed = [(name, value) for name, value in rules if value != getattr(preset, name)]
    return [f"{name.replace('_', ' ')} {show_option(value)}" for name, value in changed]


def rules_in_words(rules: Rules) -> Iterator[str]:
    yield f"{AIM} Match the top card's suit or rank."
    wild = a_rank(wild_rank(rules, 0)).capitalize()
    yield f"{wild} is wild: play it on any card and name the next suit."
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
    yield f"{wild} is worth 50, a ten or face card 10, an ace 1, the rest their number."
    if rules.scoring == "winner":
        yield "The winner of a hand scores all the cards that the others hold."
    else:
        yield "The cards that you hold when a hand ends count against you."
    end = f"After {counted(rules.hands, 'hand')}" if rules.hands else f"At {rules.target} points"
    yield f"{end} the match ends; the {'highest' if rules.scoring == 'winner' else 'lowest'} wins."


def _powers(rules: Rules) -> Iterator[str]:
    for which, power in powers(rules).items():
        card = a_rank(which) if which in RANK_NAMES else f"the {card_name(which)}"
        if power.owed:
            owed = _NUMBERS.get(power.owed, str(power.owed))
            stack = f", or plays {card} to pass it on, plus {owed}" if power.stacks else ""
            yield f"After {card} the next player takes {owed} cards{stack}."
        if power.skips:
            yield f"After {card} the next player misses a turn."
        if power.reverses:
            yield f"{card.capitalize()} reverses the direction of play."
