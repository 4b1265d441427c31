"""Who came and went, and what the host changed, in plain sentences."""

from collections.abc import Iterator

from eights_protocol.updates import RoomInfo, SeatInfo


def room_news(old: RoomInfo, new: RoomInfo) -> Iterator[str]:
    """What changed among the people and the host's switches."""
    before, after = _people(old), _people(new)
    me = None if new.you is None else new.seats[new.you].name
    for name, seat in after.items():
        if name not in before:
            yield "You take a seat." if name == me else f"{name} sits down."
        elif seat.status != before[name].status and name != me:
            yield {
                "here": f"{name} is back.",
                "away": f"{name} has lost the connection.",
                "covered": f"A bot plays for {name} for now.",
            }[seat.status]
    yield from (f"{name} has left." for name in before if name not in after)
    watching = {spectator.name for spectator in old.spectators}
    for spectator in new.spectators:
        if spectator.name not in watching:
            joins = " and joins at the next deal" if spectator.queued else ""
            yield f"{spectator.name} is watching{joins}."
    if (host := new.seats[new.host].name) != old.seats[old.host].name:
        yield "You are now the host." if host == me else f"{host} is now the host."
    if new.locked != old.locked:
        yield f"The table is {'locked' if new.locked else 'open again'}."
    if new.hints != old.hints and new.phase == old.phase:
        yield f"Hints are {'on' if new.hints else 'off'}."


def _people(room: RoomInfo) -> dict[str, SeatInfo]:
    return {seat.name: seat for seat in room.seats if seat.kind == "human"}
