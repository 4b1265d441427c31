"""A row for each rule option. The host can change them in the lobby; anyone can read them."""

from dataclasses import replace
from functools import partial

from eights_client.model.action import Action
from eights_client.model.app import App
from eights_client.model.joined_room import JoinedRoom
from eights_client.model.pages.kinds import ask_for
from eights_protocol.rule_options import OPTIONS, Option, parse_option, with_options


def rule_rows(app: App, joined: JoinedRoom) -> list[Action]:
    return [_row(app, joined, option) for option in OPTIONS.values()]


def _row(app: App, joined: JoinedRoom, option: Option) -> Action:
    def accept(typed: str) -> None:
        value = parse_option(option.name, typed)
        joined.configure(rules=with_options(joined.game.chosen_rules, **{option.name: value}))

    row = Action(
        option.name,
        option.label,
        option.show(getattr(joined.game.chosen_rules, option.name)),
        option.about,
        accept=accept,
        choices=[*map(option.show, option.choices)],
        verb="type a number",
        word=f"set {option.name}",
        aliases=[f"set {option.flag.removeprefix('--')}"],
        why_not=joined.lobby_only,
    )
    return replace(row, run=partial(ask_for, app, row)) if option.is_number else row
