"""What a host can do to the room and to the people in it."""

from functools import partial

from eights_client.model.action import Action
from eights_client.model.app import App
from eights_client.model.joined_room import JoinedRoom
from eights_client.model.pages.kinds import Confirmation
from eights_protocol.requests import Remove
from eights_protocol.text import clean_name


def host_rows(app: App, joined: JoinedRoom) -> list[Action]:
    """These are in the lobby and, during a match, in the room's menu."""
    room = joined.game.room
    if not joined.game.hosting:
        return []
    names = [spectator.name for spectator in room.spectators]
    if room.phase != "lobby":  # where a seat's own row removes its player
        others = [seat for at, seat in enumerate(room.seats) if at != room.you]
        names = [seat.name for seat in others if seat.kind == "human"] + names
    ask = partial(ask_remove, app, joined)
    return [
        Action(f"remove {name}", f"Remove {name}", run=partial(ask, name), word="")
        for name in names
    ]


def ask_remove(app: App, joined: JoinedRoom, name: str) -> None:
    app.push(Confirmation(app, f"Remove {name}", partial(joined.send, Remove(name=name))))


def remove_command(joined: JoinedRoom) -> Action:
    """The typed form. Whoever spells out a name is not asked again."""

    def accept(typed: str) -> None:
        joined.send(Remove(name=clean_name(typed)))

    return Action("remove", "Remove someone, by name", accept=accept, why_not=joined.host_only)
