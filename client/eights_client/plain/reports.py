"""The state of a table, and a finished hand, as sentences to be read aloud."""

from collections.abc import Iterator, Sequence

from eights_client.model.captions import card_sum, goal, scoring_caption, standings
from eights_client.model.game import Game
from eights_client.model.review import Walk
from eights_client.model.rulebook import rules_name
from eights_client.model.words import counted, in_order, listed, spoken
from eights_protocol.cards import SUIT_NAMES, Card, card_name
from eights_protocol.events import HandOver
from eights_protocol.rule_options import show_option
from eights_protocol.rules import Rules


def cards_in_words(cards: Sequence[Card], sort: str = "suit") -> str:
    return ", ".join(map(card_name, in_order(cards, sort))) or "no cards"


def own_hand(game: Game, sort: str) -> str:
    if game.room.you is None:
        return "You are watching, and hold no cards."
    return f"You hold {len(game.hand)}: {cards_in_words(game.hand, sort)}."


def top_card(game: Game) -> str:
    if not game.state:
        return "Nothing has been dealt yet."
    table = game.state.table
    facts = [f"Top card: {card_name(table.top)}"]
    if table.top[0] == "8":
        facts.append(f"Suit named: {SUIT_NAMES[table.suit]}")
    facts.append(f"Stock: {table.stock}")
    if table.penalty:
        facts.append(f"Cards owed: {table.penalty}")
    if table.draws_left is not None:
        facts.append(f"Draws left: {table.draws_left}")
    return ". ".join(facts) + "."


def counts(game: Game) -> str:
    if not game.state:
        return seats(game)
    others = game.others()[:: game.state.table.direction]
    held = [
        f"{seat.name}{f' ({seat.label})' if seat.trouble else ''} has {counted(seat.cards, 'card')}"
        for seat in others
    ]
    return f"{'In playing order: ' * (len(others) > 1)}{listed(held)}."


def scores(game: Game) -> str:
    views, rules = game.seats(), game.room.rules
    order = standings(rules, [seat.score for seat in views])
    totals = ", ".join(f"{game.narrator.name(seat)} {views[seat].score}" for seat in order)
    return f"Scores ({goal(rules)}): {totals}."


def seats(game: Game) -> str:
    described = []
    for number, (seat, view) in enumerate(zip(game.room.seats, game.seats(), strict=True), 1):
        label = f" ({view.label})" if view.label else ""
        who = f"open or a bot{label}" if seat.kind == "empty" else seat.name + label
        described.append(f"{number}, {who}")
    watching = listed([spectator.name for spectator in game.room.spectators])
    return f"Seats: {'; '.join(described)}." + (f" Watching: {watching}." if watching else "")


def setup(game: Game) -> str:
    room = game.room
    facts = [f"{len(room.seats)} seats", rules_name(room.rules), goal(room.rules)]
    preset = Rules(preset=room.rules.preset, target=room.rules.target, hands=room.rules.hands)
    facts += [
        f"{name.replace('_', ' ')} {show_option(value)}"
        for name, value in room.rules
        if value != getattr(preset, name)
    ]
    facts += [f"bot pace {room.pace:g} seconds", f"turn timer {room.turn_timer or 'off'}"]
    return f"Table: {', '.join(facts)}."


def options(game: Game) -> Iterator[str]:
    for name, field in Rules.model_fields.items():
        yield f"{name} is {show_option(getattr(game.room.rules, name))}. {field.description}"
    yield seats(game)
    for name in ("pace", "turn_timer", "hints", "listed", "locked"):
        yield f"{name} is {show_option(getattr(game.room, name))}."


def hand_result(game: Game, result: HandOver) -> Iterator[str]:
    for seat, held in enumerate(result.hands):
        if cards := in_order(held, "suit"):
            worth = card_sum(cards).replace("+", "plus").replace("=", "makes")
            yield f"{game.narrator.does(seat, 'hold')} {cards_in_words(cards)}: worth {worth}."
    yield scoring_caption(game, result).replace(" + ", " plus ").replace(" = ", " makes ")
    yield scores(game)


def hand_review(walk: Walk) -> Iterator[str]:
    """The current hand of a walk from its first step to its last."""
    for step in range(walk.moves + 1):
        walk.go_to(step)
        chance = f" Your chance: {walk.chances[step] * 100:.0f} percent." if walk.chances else ""
        yield spoken(walk.story()) + chance * (step < walk.moves)
        if step == 0 or walk.advice():
            for seat, held in enumerate(walk.position.hands):
                yield f"{walk.narrator.does(seat, 'hold')} {cards_in_words(held)}."
        yield spoken(walk.advice())
