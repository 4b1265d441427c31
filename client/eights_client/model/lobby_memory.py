"""Remembering what a host changes in a lobby, as the start of their next game."""

from eights_client.saved.settings import Preferences
from eights_protocol.updates import RoomInfo


def remember_lobby(preferences: Preferences, old: RoomInfo, new: RoomInfo, *, solo: bool) -> None:
    """Only changes count, so flags that set up one game are not remembered."""
    if new.rules != old.rules:
        preferences.change(rules=new.rules)
    if new.seats != old.seats and new.phase == "lobby" and solo:
        levels = (seat.level for seat in new.seats if seat.kind != "human")
        preferences.change(seats=len(new.seats), level=next(levels, None) or "medium")
