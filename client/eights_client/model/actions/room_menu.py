"""What can be done anywhere at a table: the commands beside the game, and the menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from eights_client.model.action import Action
from eights_client.model.actions.host_commands import host_rows
from eights_client.model.actions.settings import settings_action
from eights_client.model.actions.table_options import pace_row, table_switches
from eights_client.model.app import App
from eights_client.model.joined_room import JoinedRoom
from eights_client.model.pages.kinds import Confirmation
from eights_client.model.pages.reading import LogPage, ScoresPage, help_action


def chat(joined: JoinedRoom) -> Action:
    return Action(
        "say", "Send a message", accept=joined.say, verb="chat", key="/", aliases=["chat"]
    )


def room_commands(app: App, joined: JoinedRoom) -> list[Action]:
    game = joined.game

    def change_pace(by: int) -> None:
        app.step(pace_row(joined), by)
        pace = app.preferences.now.pace
        app.notice = f"Bots take {pace:g} s a move." if pace else "Bots move at once."

    def show(page: type[ScoresPage | LogPage]) -> None:
        app.push(page(app, joined))

    pace = partial(Action, verb="", repeats=True, why_not=joined.host_only)
    return [
        *([] if joined.solo else [chat(joined)]),
        Action(
            "scores",
            "Scores",
            run=partial(show, ScoresPage),
            verb="scores",
            key="b",
            aliases=["score"],
            why_not="" if game.state else "The match has not started.",
        ),
        pace("faster", "Faster bots", run=partial(change_pace, -1), key="+ ="),
        pace("slower", "Slower bots", run=partial(change_pace, 1), key="-"),
        Action("log", "Log", run=partial(show, LogPage), verb="log", key="l"),
        help_action(app, game.room.rules),
    ]


def menu_rows(app: App, joined: JoinedRoom, depart: Callable[..., None]) -> list[Action]:
    """`depart` is `RoomPage.depart`."""
    game = joined.game
    invite = app.client.note or " or ".join(joined.session.invites)
    in_match = game.room.phase == "playing" and game.room.you is not None
    rows = [
        Action("table", "Back to the table", "", invite, lambda: app.pages[-1].close(), word=""),
        replace(help_action(app, game.room.rules), verb="choose"),
        settings_action(app),
    ]
    if game.hosting and game.state:
        rows += table_switches(joined) + host_rows(app, joined)
    if in_match:
        deed = "Give up this match"
        about = "A bot takes your seat for good." if game.has_company else "It is not kept."
        ask = Confirmation(app, deed, partial(depart, keep=False), about)
        rows.append(Action("resign", deed, "", about, partial(app.push, ask)))
    kept = "Your seat is kept: choose Continue to come back." if in_match else ""
    return [
        *rows,
        Action("home", "Home screen", "", kept, partial(depart, keep=in_match)),
        Action("quit", "Quit", "", kept, partial(depart, keep=in_match, then_quit=True)),
    ]
