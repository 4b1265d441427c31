"""Finished matches, and the player's record."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from eights_client.failure import Failure
from eights_client.model.record import match_details, match_line, record_lines
from eights_client.model.review import Walk
from eights_client.model.words import briefly_when
from eights_client.saved.history.store import History, Summary, Tally
from eights_client.terminal.draw.bars import draw_title_bar
from eights_client.terminal.draw.canvas import Canvas, wrapped
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.review import ReviewScreen, ask_export
from eights_client.terminal.screens.widgets import Item, Menu
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.record import Tampered

_PAGE: Final = 100


class HistoryScreen(Screen):
    def __init__(self, stage: Stage, history: History) -> None:
        super().__init__(stage)
        self._history = history
        self._tally: list[Tally] = []
        self._rows: list[Item] = []
        self._nothing = "No finished match yet. Play one to the end and it appears here."
        self._turn_to(0)

    def _turn_to(self, offset: int) -> None:
        try:
            self._tally = self._history.tally()
            matches = self._history.matches(_PAGE + 1, offset)
        except Failure as failure:
            self._nothing, matches = str(failure), []
        self._rows = [self._row(match) for match in matches[:_PAGE]]
        if offset:
            self._rows.insert(
                0, Item("newer", "Newer matches", action=partial(self._turn_to, offset - _PAGE))
            )
        if len(matches) > _PAGE:
            self._rows.append(
                Item("older", "Older matches", action=partial(self._turn_to, offset + _PAGE))
            )
        self._menu = Menu(lambda: self._rows)

    def _row(self, match: Summary) -> Item:
        review = partial(self._open, match.id, export=False)
        line, details = match_line(match), f"Match {match.id}: {match_details(match)}"
        return Item(
            str(match.id), line, briefly_when(match.finished_at), details, review, verb="review"
        )

    def _open(self, number: int, *, export: bool) -> None:
        try:
            match = self._history.load(number)
            if export:
                ask_export(self.stage, match)
            else:
                walk = Walk(match.hands, match.seat)
                self.stage.push(ReviewScreen(self.stage, walk, match=match))
        except (Failure, Tampered) as problem:
            self.stage.notice = str(problem)

    def draw(self, canvas: Canvas) -> None:
        played, won = sum(r.played for r in self._tally), sum(r.won for r in self._tally)
        body = draw_title_bar(canvas, "History", right=f"won {won} of {played}" if played else "")
        page = body.middle(min(body.width, 78), min(body.height, 40))
        if not self._rows:
            page.inset(2).paragraph(page.height // 3, self._nothing, centred=True)
            return
        record = [
            line for text in record_lines(self._tally) for line in wrapped(text, page.width - 2, 2)
        ]
        record = record[: page.height // 3]
        top = int(page.height > 12)
        for y, line in enumerate(record, top):
            page.put(1, y, line)
        top += len(record) + top
        rows = min(len(self._rows), page.height - top - 2)
        self._menu.draw(page.rows(top, rows).filled("panel"), self.look)
        page.paragraph(top + rows, self._menu.current.about, "dim", centred=True)

    def keys(self) -> Sequence[Key]:
        if not self._rows:
            return super().keys()
        keys = self._menu.keys(self.look)
        if (key := self._menu.current.key).isdecimal():
            keys.append(Key("e", partial(self._open, int(key), export=True), "export"))
        return [*keys, *super().keys()]

    def scroll(self, lines: int) -> None:
        if self._rows:
            self._menu.move(lines)
