"""Everyone's cards at the end of a hand, beside what they add to the scores."""

from dataclasses import dataclass
from typing import Final

from eights_client.model.captions import card_sum, standings
from eights_client.model.game import Game
from eights_client.model.words import in_order
from eights_client.terminal.draw.canvas import Canvas, Span, padded, width_of, wrapped
from eights_client.terminal.draw.cards import SMALL, draw_spread, spread_fits
from eights_client.terminal.draw.look import Look
from eights_client.terminal.draw.scores import score_bar
from eights_protocol.cards import VALUES, Card, hand_value
from eights_protocol.events import HandOver

_NUMBERS: Final = "  Held  Adds  Total "


@dataclass(frozen=True, slots=True)
class ResultSheet:
    """A row for each seat, best score first: its name, its cards, three numbers and a bar."""

    look: Look
    game: Game
    result: HandOver
    sort: str
    width: int

    @property
    def _names(self) -> int:
        return min(max(width_of(seat.name) for seat in self.game.room.seats), self.width // 5) + 2

    @property
    def _bar(self) -> int:
        return self.width // 6 if self.width >= 70 else 0

    @property
    def _cards(self) -> int:
        return self.width - self._names - len(_NUMBERS) - self._bar

    @property
    def heading(self) -> list[Span]:
        return [padded("", self._names + self._cards), ("dim", _NUMBERS)]

    def _seats(self) -> list[tuple[int, list[Card]]]:
        order = standings(self.game.room.rules, self.result.scores)
        return [(seat, in_order(self.result.hands[seat], self.sort)) for seat in order]

    def _row(self, seat: int, cards: list[Span]) -> list[Span]:
        game, result = self.game, self.result
        style = "accent" if seat == game.room.you else "strong"
        points = f"+{result.points[seat]}" if result.points[seat] else "-"
        cards = cards if result.hands[seat] else [("good", "went out")]
        return [
            padded(game.room.seats[seat].name, self._names - 1, style),
            ("", " "),
            *cards,
            padded("", self._cards - width_of(cards)),
            ("dim", f"{hand_value(result.hands[seat]):>6}"),
            ("good" if seat in result.winners else "", f"{points:>6}"),
            ("strong", f"{result.scores[seat]:>7} "),
            *score_bar(self.look, game, result.scores[seat], self._bar),
        ]

    def picture_height(self, most: int) -> int:
        """The rows that the cards take as pictures, with gaps if they may; 0 if they do not fit."""
        hands = self.result.hands
        if not spread_fits(max(map(len, hands)), SMALL, self._cards):
            return 0
        tight = sum(SMALL.height + 1 if held else 1 for held in hands)
        return next((rows for rows in (tight + len(hands) - 1, tight) if rows <= most), 0)

    def draw_pictures(self, canvas: Canvas) -> None:
        """Each card with its value under it."""
        y, gap = 0, int(bool(self.picture_height(canvas.height - 1)))
        for seat, held in self._seats():
            canvas.put(0, y + bool(held), self._row(seat, []))
            area = canvas.part(self._names, y, self._cards, SMALL.height + 1)
            for card, x in zip(held, draw_spread(area, self.look, held, SMALL), strict=True):
                area.put(x + bool(not x), SMALL.height, f"{'+' * bool(x)}{VALUES[card]}", "dim")
            y += gap + (SMALL.height + 1 if held else 1)

    def lines(self, height: int) -> list[list[Span]]:
        """The rows as text, with each hand's sum under it if there is room for all of them."""
        brief: list[list[Span]] = []
        full: list[list[Span]] = []
        indent = padded("", self._names)
        for seat, held in self._seats():
            first, *rest = wrapped(self.look.chips(held), self._cards)
            rows = [self._row(seat, first), *([indent, *line] for line in rest)]
            sums = wrapped([("dim", card_sum(held))], self._cards) if len(held) > 1 else []
            brief += rows
            full += rows + [[indent, *line] for line in sums]
        return full if len(full) <= height else brief
