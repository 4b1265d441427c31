"""Things to read during a match: the keys and rules, the scores, and the whole log."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from eights_client.model.captions import goal
from eights_client.model.game import Game
from eights_client.model.rulebook import rules_in_words, rules_name
from eights_client.terminal.draw.bars import draw_dialog
from eights_client.terminal.draw.canvas import Canvas, Span, Text, padded, wrapped
from eights_client.terminal.draw.log import LogView
from eights_client.terminal.draw.scores import points_lines, score_lines
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.widgets import Scroller
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.rules import Rules

_KEYS: Final = (
    ("Enter", "play, or draw if you must"),
    ("Left/Right", "select a card"),
    ("7h 10d qs", "play that card"),
    ("Tab", "select a card that fits"),
    ("Space", "draw, or pass"),
    ("i", "hint"),
    ("o", "sort by suit or by rank"),
    ("b", "scoreboard"),
    ("l PgUp", "read the log"),
    ("/", "chat"),
    ("+ -", "faster or slower bots"),
    ("Esc", "menu"),
    ("Mouse", "click a card or the stock"),
    ("Ctrl-C", "quit; your game is kept"),
)
_KEY_COLUMN: Final = 38


class _Page(Screen):
    """Text in a box, which its own key closes again."""

    overlay = True
    own_key = ""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._scroller = Scroller()

    def _show(self, canvas: Canvas, title: str, width: int, lines: Sequence[Text]) -> None:
        inside = draw_dialog(canvas, self.look, title, width, len(lines))
        self._scroller.draw(inside, self.look, lines)
        canvas.on_click(self.close)

    def keys(self) -> Sequence[Key]:
        leave = Key(f"escape enter {self.own_key}", self.close, "back")
        return [*self._scroller.keys(self.look), leave]

    def scroll(self, lines: int) -> None:
        self._scroller.scroll(lines)


class HelpPage(_Page):
    own_key = "? f1"

    def __init__(self, stage: Stage, rules: Rules) -> None:
        super().__init__(stage)
        self._rules = rules

    def draw(self, canvas: Canvas) -> None:
        width = min(canvas.width - 4, 2 * _KEY_COLUMN)
        lines: list[Text] = [[("accent", f"Rules: {rules_name(self._rules)}")]]
        for sentence in rules_in_words(self._rules):
            lines += wrapped(sentence, width - 1, indent=2)
        lines += ["", [("accent", "Keys")]]
        rows: list[list[Span]] = [[padded(key, 11, "key"), ("", what)] for key, what in _KEYS]
        if width < 2 * _KEY_COLUMN:
            lines += [line for row in rows for line in wrapped(row, width - 1, indent=11)]
        else:
            for (key, what), right in zip(rows[::2], rows[1::2], strict=True):
                lines.append([key, padded(what[1], _KEY_COLUMN - 8), *right])
        self._show(canvas.filled("felt"), "How to play", width, lines)


class ScoresPage(_Page):
    own_key = "b"

    def __init__(self, stage: Stage, game: Game) -> None:
        super().__init__(stage)
        self._game = game

    def draw(self, canvas: Canvas) -> None:
        game, width = self._game, min(canvas.width - 4, 64)
        hands = points_lines(game, width)
        lines = score_lines(self.look, game, width - 1) + [[]] * bool(hands) + hands
        self._show(canvas, f"Scores: {goal(game.room.rules)}", width, lines)


class LogPage(Screen):
    overlay = True

    def __init__(self, stage: Stage, game: Game) -> None:
        super().__init__(stage)
        self._log = LogView(game.log)

    def draw(self, canvas: Canvas) -> None:
        self._log.draw(draw_dialog(canvas, self.look, "Log", 70, canvas.height), self.look)

    def keys(self) -> Sequence[Key]:
        return [
            Key("down", partial(self.scroll, 1), "scroll", self.look.glyphs.down_keys),
            Key("up", partial(self.scroll, -1)),
            Key("pagedown", partial(self._log.page, 1)),
            Key("pageup", partial(self._log.page, -1)),
            Key("escape enter l", self.close, "back"),
        ]

    def scroll(self, lines: int) -> None:
        self._log.scroll(lines)
