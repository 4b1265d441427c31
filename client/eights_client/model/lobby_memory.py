"""Remembering what a host changes in a lobby, as the start of their next game."""

from eights_client.net.session import Session
from eights_client.saved.rule_sets import RuleSets
from eights_client.saved.settings import Preferences
from eights_protocol.fields import MIN_SEATS
from eights_protocol.rules import Rules
from eights_protocol.updates import RoomInfo


def chosen_rules(room: RoomInfo, session: Session) -> Rules:
    """A room's rules as its host chose them: without a target that the server filled in."""
    rules, filled_in = room.rules, room.default_target
    if session.server_revision == 0:  # it does not say, and fills in the same for any table
        filled_in = rules.preset != "family" and rules.target == Rules().target_for(MIN_SEATS)
    return rules.model_copy(update={"target": None}) if filled_in else rules


def remember_lobby(
    preferences: Preferences, session: Session, old: RoomInfo, new: RoomInfo
) -> None:
    """Only changes count, so flags that set up one game are not remembered."""
    before, after = chosen_rules(old, session), chosen_rules(new, session)
    if after != before:
        RuleSets(preferences).remember(after, solo=session.solo, changed_from=before)
    if new.seats != old.seats and new.phase == "lobby" and session.solo:
        levels = (seat.level for seat in new.seats if seat.kind != "human")
        preferences.change(seats=len(new.seats), level=next(levels, None) or "medium")
