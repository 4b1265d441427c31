"""Why a player is not playing just now."""

from eights_client.model.game import Game
from eights_protocol.updates import RoomInfo


def pause_caption(room: RoomInfo) -> str | None:
    if room.paused == "storage":
        return "Paused: the server cannot save right now"
    return "Paused until a player comes back" if room.paused else None


def watching_caption(game: Game) -> str:
    return "Watching; you play from the next deal." if game.queued else "You are watching."
