"""A player's history in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from eights_client.model.words import counted, listed
from eights_client.saved.history.store import Summary, Tally


def record_lines(tally: Sequence[Tally]) -> Iterator[str]:
    """One line for each kind of opponent, with the table sizes in it."""
    for level, rows in groupby(tally, lambda row: row.level):
        sizes = ", ".join(f"{row.won} of {row.played} at {row.seats} seats" for row in rows)
        yield f"Against {level if level == 'people' else f'{level} bots'}: won {sizes}"


def match_line(match: Summary) -> str:
    others = [name for seat, name in enumerate(match.names) if seat != match.seat]
    against = listed(others) if len(others) < 3 else f"{len(others)} others"
    return f"{'Won ' if match.won else 'Lost'} against {against} ({match.level})"


def match_details(match: Summary) -> str:
    scores = ", ".join(
        f"{name} {score}" for name, score in zip(match.names, match.scores, strict=True)
    )
    return f"{scores}; {counted(match.hands, 'hand')} of {match.preset}."
