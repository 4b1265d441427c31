"""The player's record against each person, worked out from the matches that they shared."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

_Winner: TypeAlias = Literal["me", "them", "neither"]


class Meeting(NamedTuple):
    """One match with one person. If someone else won it, neither of the two did."""

    name: str
    i_won: bool
    they_won: bool


class Rivalry(NamedTuple):
    """`streak` counts the latest matches that the player won in a row, or below 0, the rival."""

    name: str
    played: int
    my_wins: int
    their_wins: int
    streak: int
    best_streak: int


def rivalries(meetings: Iterable[Meeting]) -> list[Rivalry]:
    """From meetings, oldest first. A name is one person in any letter case. Most played first."""
    by_person: dict[str, list[Meeting]] = {}
    for meeting in meetings:
        by_person.setdefault(meeting.name.casefold(), []).append(meeting)
    return sorted(map(_rivalry, by_person.values()), key=lambda one: (-one.played, one.name))


def _rivalry(meetings: list[Meeting]) -> Rivalry:
    winners = [*map(_winner, meetings)]
    runs = [(winner, len([*run])) for winner, run in groupby(winners)]
    latest, length = runs[-1]
    return Rivalry(
        name=meetings[-1].name,
        played=len(meetings),
        my_wins=winners.count("me"),
        their_wins=winners.count("them"),
        streak={"me": length, "them": -length, "neither": 0}[latest],
        best_streak=max((count for winner, count in runs if winner == "me"), default=0),
    )


def _winner(meeting: Meeting) -> _Winner:
    if meeting.i_won:
        return "me"
    return "them" if meeting.they_won else "neither"
