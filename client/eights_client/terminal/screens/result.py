"""The end of a hand or a match: everyone's cards, and how they became points."""

from collections.abc import Sequence
from functools import partial

from eights_client.model.captions import (
    SETTLE_SECONDS,
    ending_caption,
    scoring_caption,
    waiting_caption,
)
from eights_client.model.review import Walk
from eights_client.model.visit import Visit
from eights_client.terminal.draw.canvas import Canvas, Span, wrapped
from eights_client.terminal.draw.result import ResultSheet
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.review import ReviewScreen
from eights_client.terminal.screens.widgets import Scroller
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.events import HandOver
from eights_protocol.record import Tampered
from eights_protocol.requests import Back, Reopen, Start


class ResultScreen(Screen):
    def __init__(self, stage: Stage, visit: Visit, result: HandOver) -> None:
        super().__init__(stage)
        self.result = result
        self._visit, self._game = visit, visit.game
        self._settles_at = stage.clock() + SETTLE_SECONDS
        self._scroller = Scroller()

    def draw(self, canvas: Canvas) -> None:
        if (wait := self._settles_at - self.stage.clock()) > 0:
            canvas.redraw_in(wait + 0.01)
        roomy = canvas.height >= 18
        width = min(canvas.width - 4, 100) if canvas.width >= 60 else canvas.width
        sort = self.stage.preferences.now.sort
        sheet = ResultSheet(self.look, self._game, self.result, sort, width)
        notes = [line for note in self._notes(roomy=roomy) for line in wrapped([note], width)]
        # The notes have their rows from the start, so that nothing moves as they come.
        head, foot = (5, max(len(notes), 4)) if roomy else (2, len(notes))
        most = canvas.height - head - foot
        rows = sheet.picture_height(most) or min(len(sheet.lines(most)), most)
        air = min(1, (most - rows) // 2)
        page = canvas.middle(canvas.width, head + rows + foot + 2 * air if roomy else canvas.height)
        self._draw_headline(page, roomy=roomy)
        page = page.middle(width, page.height)
        page.put(0, head - 1 + air * roomy, sheet.heading)
        seats = page.rows(head + air * roomy, rows)
        if sheet.picture_height(rows):
            sheet.draw_pictures(seats)
        else:
            self._scroller.draw(seats, self.look, sheet.lines(rows))
        for y, line in enumerate(notes, page.height - foot + (foot > len(notes))):
            page.centre(y, line)

    def _draw_headline(self, page: Canvas, *, roomy: bool) -> None:
        game, match = self._game, self._game.match_result
        winners = (match or self.result).winners
        title = game.narrator.wins(winners, "match" if match else "hand")
        if match:
            suits = " ".join(self.look.glyphs.suits) if self.look.unicode and roomy else "*"
            title = f"{suits}   {title}!   {suits[::-1]}" if roomy else f"{title}!"
        won = game.room.you in winners
        banner = page.rows(0, 3 if roomy else 1).filled("turn" if won else "panel")
        banner.centre(banner.height // 2, title, "strong" if won or not match else "accent")
        if roomy:
            page.centre(3, self.look.spans(ending_caption(game, self.result)), "dim")

    def _notes(self, *, roomy: bool) -> list[Span]:
        game, notes = self._game, []
        if roomy:
            notes.append(("", scoring_caption(game, self.result)))
        if checked := self._visit.verdict:
            style = {"fair": "good", "partial": "dim", "tampered": "alert"}[checked.verdict]
            notes.append((style, checked.message))
        waiting = waiting_caption(game)
        if (seconds := game.seconds_left) is not None:
            waiting = self.look.dotted(waiting, f"Next deal in {seconds}s")
        if waiting:
            notes.append(("accent", waiting))
        return notes

    def keys(self) -> Sequence[Key]:
        game, keys = self._game, []
        if game.covered:
            keys.append(Key("enter", partial(self._visit.send, Back()), "take your seat back"))
        elif game.awaited:
            settled = self.stage.clock() >= self._settles_at
            if settled:
                label = "rematch" if game.match_result else "next hand"
                keys.append(Key("enter", self._visit.carry_on, label, stop="result"))
        elif game.match_result and game.hosting:
            keys.append(Key("g", partial(self._visit.send, Start()), "start without them"))
        if self._visit.verdict:
            keys.append(Key("r", self._review, "review"))
        if game.match_result and game.hosting:
            keys.append(Key("n", partial(self._visit.send, Reopen()), "change rules"))
        return keys + self._scroller.keys(self.look)

    def scroll(self, lines: int) -> None:
        self._scroller.scroll(lines)

    def _review(self) -> None:
        if checked := self._visit.verdict:
            try:
                walk = Walk([checked.record], checked.seat)
            except Tampered as tampered:
                self.stage.notice = f"This hand cannot be replayed. {tampered}"
            else:
                self.stage.push(ReviewScreen(self.stage, walk, session=self._visit.session))
