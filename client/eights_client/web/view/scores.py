"""The scores as JSON: the standings, and the points of each hand."""

from eights_client.model.game import Game
from eights_client.model.scoreboard import points_label, score_rows
from eights_client.model.words import in_order
from eights_client.web.view.parts import Json, pip


def standings(game: Game, sort: str | None = None) -> list[Json]:
    """With `sort`, each row has the cards left at the end of the hand, in that order."""
    return [
        {
            "seat": row.seat,
            "name": row.name,
            "bot": game.room.seats[row.seat].kind != "human",
            "mine": row.mine,
            "won": row.won,
            "score": row.score,
            "share": row.score / row.out_of,
            "points": points_label(row.points) if sort and row.points else "",
            "cards": [pip(card) for card in in_order(row.cards, sort)] if sort else [],
        }
        for row in score_rows(game)
    ]


def sheet(game: Game, points: dict[int, list[int]]) -> Json:
    names = [seat.name for seat in game.room.seats]
    hands = [[str(number), *map(points_label, won)] for number, won in points.items()]
    return {"standings": standings(game), "tables": [[["Hand", *names], *hands]] if hands else []}
