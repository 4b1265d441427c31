"""The end of a hand or a match: everyone's cards, and how they became points."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from eights_client.ui.draw.canvas import Canvas, Span, padded, width_of, wrapped
from eights_client.ui.draw.cards import SMALL, draw_card
from eights_client.ui.draw.scores import score_bar
from eights_client.ui.keys import Key
from eights_client.ui.model.captions import (
    SETTLE_SECONDS,
    card_sum,
    ending_caption,
    scoring_caption,
    standings,
    waiting_caption,
)
from eights_client.ui.model.review import Walk
from eights_client.ui.model.visit import Visit
from eights_client.ui.model.words import in_order
from eights_client.ui.screens.review import ReviewScreen
from eights_client.ui.screens.widgets import Scroller
from eights_client.ui.stage import Screen, Stage
from eights_protocol.cards import VALUES, hand_value
from eights_protocol.events import HandOver
from eights_protocol.record import Tampered
from eights_protocol.requests import Back, Reopen

_POINTS_WIDTH: Final = 18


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
        blocks = len(self.result.hands) * (SMALL.height + 2)
        page = canvas.middle(min(canvas.width, 110), min(canvas.height, max(22, blocks + 12)))
        roomy = page.height >= 18
        top = self._draw_headline(page, roomy=roomy)
        page = page.inset(2 if page.width >= 60 else 0)
        notes = [line for note in self._notes(canvas) for line in wrapped([note], page.width)]
        bottom = page.height - len(notes)
        for y, line in enumerate(notes, bottom):
            page.centre(y, line)
        self._draw_seats(page.rows(top, bottom - top))

    def _draw_headline(self, page: Canvas, *, roomy: bool) -> int:
        game, match = self._game, self._game.match_result
        winners = (match or self.result).winners
        title = game.narrator.wins(winners, "match" if match else "hand")
        if match:
            suits = " ".join(self.look.glyphs.suits) if self.look.unicode and roomy else "*"
            title = f"{suits}   {title}!   {suits[::-1]}" if roomy else f"{title}!"
        won = game.room.you in winners
        banner = page.rows(0, 3 if roomy else 1).filled("turn" if won or match else "panel")
        banner.centre(banner.height // 2, title, "strong")
        if not roomy:
            return 1
        page.centre(3, self.look.spans(ending_caption(game, self.result)), "dim")
        return 4

    def _notes(self, canvas: Canvas) -> list[Span]:
        game, notes = self._game, []
        if canvas.height >= 18:
            notes.append(("", scoring_caption(game, self.result)))
        if checked := self._visit.verdict:
            style = {"fair": "good", "partial": "dim", "tampered": "alert"}[checked.verdict]
            notes.append((style, checked.message))
        waiting = "" if game.awaited else waiting_caption(game)
        if (seconds := game.seconds_left) is not None:
            canvas.redraw_in(game.until_tick)
            waiting = self.look.dotted(waiting, f"Next deal in {seconds}s")
        if waiting:
            notes.append(("accent", waiting))
        return notes

    def _draw_seats(self, canvas: Canvas) -> None:
        game, result = self._game, self.result
        order = standings(game.room.rules, result.scores)
        names = min(max(width_of(seat.name) for seat in game.room.seats), canvas.width // 5) + 2
        bar = canvas.width // 6 if canvas.width >= 70 else 0
        cards = canvas.width - names - _POINTS_WIDTH - bar - 1
        heads = [padded("", names + cards), ("dim", f"{'Cards':>6}{'Hand':>6}{'Total':>6}")]
        canvas.put(0, 0, heads)
        canvas = canvas.rows(1, canvas.height)
        widest = max(map(len, result.hands)) * 4 + 1
        pitch = min(SMALL.height + 2, canvas.height // len(order))
        pictures = pitch > SMALL.height and widest <= cards
        lines: list[list[Span]] = []
        for seat in order:
            held = in_order(result.hands[seat], self.stage.preferences.now.sort)
            own = [[("", " " * cards)]] if pictures and held else self._card_lines(held, cards)
            style = "accent" if seat == game.room.you else "strong"
            points = f"+{result.points[seat]}" if result.points[seat] else "-"
            first = [
                padded(game.room.seats[seat].name, names - 1, style),
                ("", " "),
                *own[0],
                padded("", cards - width_of(own[0])),
                ("dim", f"{hand_value(held):>6}"),
                ("good" if seat in result.winners else "", f"{points:>6}"),
                ("strong", f"{result.scores[seat]:>6} "),
                *score_bar(self.look, game, result.scores[seat], bar),
            ]
            if pictures:
                self._draw_cards(canvas.part(names, len(lines), cards, SMALL.height + 1), held)
                for x, span in ((0, first[:1]), (names + cards, first[-5:])):
                    canvas.put(x, len(lines) + 1, span)
                if not held:
                    canvas.put(names, len(lines) + 1, own[0])
                lines += [[]] * pitch
                continue
            lines += [first, *([padded("", names), *line] for line in own[1:])]
            if pitch > 1 and len(held) > 1 and len(own) == 1 and len(card_sum(held)) <= cards:
                lines.append([padded("", names), ("dim", card_sum(held))])
            elif pitch > 1 and len(own) == 1:
                lines.append([])
        if not pictures:
            self._scroller.draw(canvas, self.look, lines)

    def _card_lines(self, cards: list[str], width: int) -> list[list[Span]]:
        chips = [span for card in cards for span in (self.look.chip(card), ("", " "))]
        return wrapped(chips or [("good", "went out")], width)

    def _draw_cards(self, canvas: Canvas, cards: list[str]) -> None:
        step = min(SMALL.width + 1, (canvas.width - SMALL.width) // max(len(cards) - 1, 1))
        for at, card in enumerate(cards):
            draw_card(canvas.part(at * step, 0, *SMALL), self.look, card)
            canvas.put(at * step + 1, SMALL.height, f"{'+' * bool(at)}{VALUES[card[:2]]}", "dim")

    def keys(self) -> Sequence[Key]:
        game, keys = self._game, []
        if game.covered:
            keys.append(Key("enter", partial(self._visit.send, Back()), "take your seat back"))
        elif game.awaited:
            settled = self.stage.clock() >= self._settles_at
            if settled:
                label = "rematch" if game.match_result else "next hand"
                keys.append(Key("enter", self._visit.carry_on, label, stop="result"))
        if self._visit.verdict:
            keys.append(Key("r", self._review, "review"))
        if game.match_result and game.hosting:
            keys.append(Key("n", partial(self._visit.send, Reopen()), "new table set-up"))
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
