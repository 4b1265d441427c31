"""The people in a room, and what is up with each of them."""

from eights_protocol.updates import RoomInfo


def everyone(room: RoomInfo) -> list[str]:
    """The names of the people who hold a seat, and then of those who watch."""
    seated = [seat.name for seat in room.seats if seat.kind == "human"]
    return seated + [spectator.name for spectator in room.spectators]


def seat_label(room: RoomInfo, number: int) -> str:
    """A bot's level, or what the table should know about a person."""
    seat = room.seats[number]
    if seat.kind != "human":
        return seat.level or "bot"
    if seat.status != "here":
        return "away" if seat.status == "away" else "bot plays"
    return "host" if number == room.host and len(everyone(room)) > 1 else ""
