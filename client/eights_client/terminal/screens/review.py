"""A finished hand, step by step, with all cards face up and the player's chances."""

from collections.abc import Sequence
from functools import partial

from eights_client.failure import Failure
from eights_client.model.review import Walk, export, export_name
from eights_client.model.words import in_order
from eights_client.net.session import Session
from eights_client.saved.history.match import MatchRecord
from eights_client.terminal.draw.bars import draw_title_bar
from eights_client.terminal.draw.canvas import Canvas, Span, padded, width_of, wrapped
from eights_client.terminal.draw.cards import MEDIUM, SMALL, draw_card, draw_spread, spread_fits
from eights_client.terminal.draw.chart import MARK, draw_chart
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.dialogs import Question
from eights_client.terminal.screens.widgets import Field, Scroller
from eights_client.terminal.stage import Screen, Stage


class ReviewScreen(Screen):
    """`session` is the table whose server may judge the hand; a whole `match` can be exported."""

    def __init__(
        self,
        stage: Stage,
        walk: Walk,
        *,
        session: Session | None = None,
        match: MatchRecord | None = None,
    ) -> None:
        super().__init__(stage)
        self._walk, self._session, self._match = walk, session, match
        self._scroller = Scroller()
        self._judge()

    def _judge(self) -> None:
        self.stage.spawn(self._walk.judge(self.stage.client, self._session))

    def draw(self, canvas: Canvas) -> None:
        walk = self._walk
        title = f"Review of hand {walk.record.dealt.number}"
        body = draw_title_bar(canvas, title, right=f"move {walk.step} of {walk.moves}")
        seats = len(walk.position.hands)
        page = body.middle(min(body.width, 120), min(body.height, max(22, 6 * seats + 18)))
        roomy = page.height >= 18
        page = page.inset(int(page.width >= 60))
        chart = max(5, min(10, page.height // 4)) if roomy else 2
        top = page.height - chart - (5 if roomy else 3)
        self._draw_hands(page.rows(int(roomy), top - roomy))
        self._draw_story(page.rows(top, 3 if roomy else 2).filled("panel"), roomy=roomy)
        self._draw_chances(page.rows(page.height - chart - 1, chart + 1), roomy=roomy)

    def _draw_story(self, canvas: Canvas, *, roomy: bool) -> None:
        walk, look, y = self._walk, self.look, 0
        advice = look.spans(walk.advice())
        if roomy:
            draw_card(canvas.part(0, 0, *SMALL), look, walk.position.top)
            canvas.put(SMALL.width + 1, 0, [look.suit_chip(walk.position.suit)])
            canvas.put(SMALL.width + 1, 2, f"{walk.position.stock} left", "dim")
            canvas = canvas.part(18, 0, canvas.width - 19, 3)
        if roomy or not advice:
            y = canvas.paragraph(0, look.spans(walk.story()))
        if advice:
            canvas.paragraph(min(y, 1), [("alert", MARK), ("", " "), *advice])

    def _draw_chances(self, canvas: Canvas, *, roomy: bool) -> None:
        walk, look = self._walk, self.look
        if not roomy:
            canvas.right(0, [("dim", "top "), look.chip(walk.position.top)])
        if not (chances := walk.chances):
            canvas.rows(1, canvas.height).paragraph(0, walk.note, "dim")
            return
        marks = [mark.step for mark in walk.marks]
        canvas.put(0, 0, [("", "Your chance to win: "), ("accent", f"{chances[walk.step]:.0%}")])
        if roomy and canvas.width >= 70:
            legend = "a clearly better move" if marks else "The hard bot saw no clear mistake"
            canvas.right(0, [("alert", MARK * bool(marks)), ("dim", f" {legend}")])
        draw_chart(canvas.rows(1, canvas.height), look, chances, marks, walk.step, walk.go_to)

    def _draw_hands(self, canvas: Canvas) -> None:
        walk, look = self._walk, self.look
        players = walk.record.players
        names = min(max(width_of(player.name) for player in players) + 2, canvas.width // 4)
        room, pitch = canvas.width - names, canvas.height // len(players)
        size = MEDIUM if pitch > MEDIUM.height else SMALL
        pictures = pitch > size.height and spread_fits(walk.most_cards, size, room)
        lines: list[list[Span]] = []
        for seat, player in enumerate(players):
            cards = in_order(walk.position.hands[seat], self.stage.preferences.now.sort)
            gained = walk.gained(seat)
            name = padded(player.name, names - 1, "accent" if seat == walk.seat else "strong")
            if pictures:
                y = seat * (size.height + 1)
                canvas.put(0, y + size.height // 2, [name])
                area = canvas.part(names, y, room, size.height)
                for card, x in zip(cards, draw_spread(area, look, cards, size), strict=True):
                    area.put(x + 1, size.height - 1, "new" * (card in gained), "new")
                continue
            first, *rest = wrapped(look.chips(cards, gained), room - 1)
            lines += [[name, ("", " "), *first], *([padded("", names), *line] for line in rest)]
            lines += [[]] * (pitch > 1 and not rest)
        self._scroller.draw(canvas, look, lines)

    def keys(self) -> Sequence[Key]:
        walk = self._walk
        keys = [
            Key(
                "right space enter",
                partial(walk.go_to, walk.step + 1),
                "step",
                self.look.glyphs.across_keys,
            ),
            Key("left backspace", partial(walk.go_to, walk.step - 1)),
            Key("home", partial(walk.go_to, 0)),
            Key("end", partial(walk.go_to, walk.moves)),
        ]
        if walk.marks:
            keys.append(Key("m tab", walk.next_mark, f"next {MARK}"))
        if len(walk.hands) > 1:
            keys.append(Key("n ]", partial(self._turn_hand, 1), "hand", "n/p"))
            keys.append(Key("p [", partial(self._turn_hand, -1)))
        if self._match:
            keys.append(Key("e", partial(ask_export, self.stage, self._match), "export"))
        return [*keys, *self._scroller.keys(self.look), *super().keys()]

    def scroll(self, lines: int) -> None:
        self._walk.go_to(self._walk.step + lines)

    def _turn_hand(self, by: int) -> None:
        self._walk.turn_hand(by)
        self._judge()


def ask_export(stage: Stage, match: MatchRecord) -> None:
    def answer(typed: str) -> None:
        try:
            stage.notice = export(match, typed)
        except Failure as failure:
            raise ValueError(str(failure)) from None

    about = "Save the match as a file that eights replay opens on any computer."
    field = Field(1000, export_name(match), offered=True)
    stage.push(Question(stage, "Export", about, field, answer))
