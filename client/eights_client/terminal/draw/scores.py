"""The match so far: totals as bars, and the points of each hand."""

from eights_client.model.captions import standings
from eights_client.model.game import Game
from eights_client.terminal.draw.canvas import Span, padded, width_of
from eights_client.terminal.draw.look import Look


def score_bar(look: Look, game: Game, score: int, width: int) -> list[Span]:
    """How far a score is towards the end of the match, or beside the highest one."""
    rules = game.room.rules
    whole = max(1, *(seat.score for seat in game.seats()), 0 if rules.hands else rules.target)
    filled = -(-score * width // whole)
    done, ahead = look.glyphs.meter[0], look.glyphs.meter[1]
    return [("accent", done * filled), ("line", ahead * (width - filled))]


def score_lines(look: Look, game: Game, width: int) -> list[list[Span]]:
    seats = game.seats()
    names = min(max(width_of(seat.name) for seat in seats), width // 2 + 1)
    lines = []
    for number in standings(game.room.rules, [seat.score for seat in seats]):
        seat, mine = seats[number], number == game.room.you
        name = padded(seat.name, names, "accent" if mine else "")
        bar = score_bar(look, game, seat.score, width - names - 6)
        lines.append([name, ("strong", f"{seat.score:>5} "), *bar])
    return lines


def points_lines(game: Game, width: int) -> list[list[Span]]:
    """A column for each seat and a row for each hand."""
    seats = game.seats()
    column = min(10, (width - 5) // len(seats))
    names = [span for seat in seats for span in (padded(seat.name, column - 1, "dim"), ("", " "))]
    lines = [[("dim", "Hand "), *names]]
    for number, points in game.points.items():
        cells = [padded(f"+{more}" if more else "-", column) for more in points]
        lines.append([padded(str(number), 5, "dim"), *cells])
    return lines if game.points else []
