"""The match so far: totals as bars, and the points of each hand."""

from eights_client.model.game import Game
from eights_client.model.scoreboard import ScoreRow, points_label, score_rows
from eights_client.terminal.draw.canvas import Span, padded, width_of
from eights_client.terminal.draw.look import Look


def score_bar(look: Look, row: ScoreRow, width: int) -> list[Span]:
    filled = -(-row.score * width // row.out_of)
    done, ahead = look.glyphs.meter[0], look.glyphs.meter[1]
    return [("accent", done * filled), ("line", ahead * (width - filled))]


def score_lines(look: Look, game: Game, width: int) -> list[list[Span]]:
    rows = score_rows(game)
    names = min(max(width_of(row.name) for row in rows), width // 2 + 1)
    return [
        [
            padded(row.name, names, "accent" if row.mine else ""),
            ("strong", f"{row.score:>5} "),
            *score_bar(look, row, width - names - 6),
        ]
        for row in rows
    ]


def points_lines(game: Game, hands: dict[int, list[int]], width: int) -> list[list[Span]]:
    """A column for each seat and a row for each hand."""
    seats = game.seats()
    column = min(10, (width - 5) // len(seats))
    names = [span for seat in seats for span in (padded(seat.name, column - 1, "dim"), ("", " "))]
    lines = [[("dim", "Hand "), *names]]
    for number, points in hands.items():
        cells = [padded(points_label(more), column) for more in points]
        lines.append([padded(str(number), 5, "dim"), *cells])
    return lines if hands else []
