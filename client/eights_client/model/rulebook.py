"""A table's own rules, in a few sentences."""

from collections.abc import Iterator
from typing import Final

from eights_client.model.words import LAST_CARD, counted
from eights_protocol.cards import RANK_NAMES, Card, Rank, a_rank, card_name
from eights_protocol.fields import MAX_SEATS, MIN_SEATS
from eights_protocol.powers import power_of, powers
from eights_protocol.rule_options import OPTIONS
from eights_protocol.rules import Rules
from eights_protocol.scoring import starting_scores

AIM: Final = "Be the first to play all your cards."
_NUMBERS: Final = {2: "two", 3: "three", 4: "four", 5: "five"}


def rules_name(rules: Rules) -> str:
    """The players' name for the rules, or else the preset and whether play differs from it."""
    return rules.name or (f"custom {rules.preset}" if changed_options(rules) else rules.preset)


def changed_options(rules: Rules) -> list[str]:
    """`draw limit 3`, for each way of playing that differs from the preset's."""
    preset = Rules(preset=rules.preset)
    return [
        f"{name.replace('_', ' ')} {option.show(getattr(rules, name))}"
        for name, option in OPTIONS.items()
        if name not in ("target", "hands") and getattr(rules, name) != getattr(preset, name)
    ]


def counts_points(rules: Rules) -> bool:
    """False in Countdown, where a score is a number of cards and the cards left add nothing."""
    return rules.scoring != "countdown"


def power_mark(rules: Rules, card: Card, wild: Rank) -> str:
    """At most four letters to print on a card that is wild or has a power, or else nothing."""
    power = power_of(rules, card, wild)
    if card[0] == wild:
        return "wild"
    if power.owed:
        return f"+{power.owed}"
    return "skip" if power.skips else "turn" if power.reverses else ""


def rules_in_words(rules: Rules) -> Iterator[str]:
    yield f"{AIM} Match the top card's suit, or its number or face."
    if counts_points(rules):
        yield "An 8 is wild: play it on any card and name the next suit."
        if rules.deal:
            yield f"Everyone is dealt {counted(rules.deal, 'card')}{_fewer_if_crowded(rules.deal)}."
    else:
        yield from _countdown(rules)
    draw = "You may draw" if rules.free_draw else "If nothing fits, draw"
    if rules.draw_limit:
        yield f"{draw} up to {counted(rules.draw_limit, 'card')}; if still nothing fits, pass."
    else:
        yield f"{draw} until you play."
    if not rules.free_draw:
        yield "If you can play, you must."
    if rules.sets:
        yield "You may play several cards of one number or face in a turn. Each one's power counts."
    if rules.last_card_penalty:
        penalty = counted(rules.last_card_penalty, "card")
        yield f"Call {LAST_CARD} as you play your next-to-last card, or you pick up {penalty}."
    yield from _powers(rules)
    if rules.max_reshuffles:
        times = counted(rules.max_reshuffles, "time")
        yield f"An empty draw pile is refilled from the played cards, up to {times} a hand."
    else:
        yield "An empty draw pile is not refilled."
    yield from _scoring(rules)


def _fewer_if_crowded(cards: int) -> str:
    most = starting_scores(Rules(scoring="countdown", deal=cards), MAX_SEATS)[0]
    return ", or fewer at a big table" if cards > most else ""


def _countdown(rules: Rules) -> Iterator[str]:
    start = starting_scores(rules, MIN_SEATS)[0]
    yield f"Everyone has a number, which starts at {start}{_fewer_if_crowded(start)}."
    yield "You are dealt that many cards, and the cards of that number are wild for you (1 is ace)."
    yield "Play a wild card on any card and name the next suit. It has no other power."


def _powers(rules: Rules) -> Iterator[str]:
    for which, power in powers(rules).items():
        card = a_rank(which) if which in RANK_NAMES else f"the {card_name(which)}"
        if power.owed:
            owed = _NUMBERS.get(power.owed, str(power.owed))
            stack = f", or plays {card} to pass it on, plus {owed}" if power.stacks else ""
            yield f"After {card} the next player picks up {owed} cards{stack}."
        if power.skips:
            yield f"After {card} the next player misses a turn."
        if power.reverses:
            yield f"{card.capitalize()} turns the direction of play around."


def _scoring(rules: Rules) -> Iterator[str]:
    after_hands = f"After {counted(rules.hands, 'hand')}" if rules.hands else ""
    if not counts_points(rules):
        yield "Win a hand and your number goes down by one. The first to reach 0 wins the match."
        if after_hands:
            yield f"{after_hands} the match ends anyway, and the lowest number wins."
        return
    yield "An 8 is worth 50, a ten or face card 10, an ace 1, the rest their number."
    if rules.scoring == "winner":
        yield "The winner of a hand scores all the cards that the others hold."
    else:
        yield "The cards that you hold when a hand ends count against you."
    few, many = rules.target_for(MIN_SEATS), rules.target_for(MAX_SEATS)
    at_target = f"At {counted(few, 'point')}" + (f" ({many} at a big table)" if many != few else "")
    best = "highest" if rules.scoring == "winner" else "lowest"
    yield f"{after_hands or at_target} the match ends; the {best} wins."
