"""The rows of the scoreboard and of a hand's result."""

from dataclasses import dataclass

from eights_client.model.captions import goal
from eights_client.model.game import Game
from eights_protocol.cards import Card


@dataclass(frozen=True, slots=True)
class ScoreRow:
    """One seat's standing. The last three fields are empty until the hand is over."""

    seat: int
    name: str
    mine: bool
    score: int
    out_of: int  # the score that fills a bar: the target, or else the highest score
    cards: list[Card]
    points: int
    won: bool


def score_rows(game: Game) -> list[ScoreRow]:
    """Best score first."""
    rules, result, seats = game.room.rules, game.result, game.seats()
    out_of = max(1, *(seat.score for seat in seats), 0 if rules.hands else rules.target or 0)
    rows = [
        ScoreRow(
            number,
            seat.name,
            mine=number == game.room.you,
            score=seat.score,
            out_of=out_of,
            cards=result.hands[number] if result else [],
            points=result.points[number] if result else 0,
            won=result is not None and number in result.winners,
        )
        for number, seat in enumerate(seats)
    ]
    return sorted(rows, key=lambda row: row.score, reverse=rules.scoring == "winner")


def points_label(points: int) -> str:
    return f"+{points}" if points else "-"


def scores_sentence(game: Game) -> str:
    totals = ", ".join(f"{game.narrator.name(row.seat)} {row.score}" for row in score_rows(game))
    return f"Scores ({goal(game.room.rules)}): {totals}."
