"""Boxes over another screen: a message, a question, a menu."""

from collections.abc import Callable, Sequence

from eights_client.terminal.draw.bars import draw_dialog
from eights_client.terminal.draw.canvas import Action, Canvas, wrapped
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.widgets import Field, Item, Menu
from eights_client.terminal.stage import Screen, Stage

_WIDTH = 52


def _width(canvas: Canvas) -> int:
    return min(_WIDTH, canvas.width - 4)


class Message(Screen):
    overlay = True

    def __init__(self, stage: Stage, title: str, text: str) -> None:
        super().__init__(stage)
        self._title, self._text = title, text

    def draw(self, canvas: Canvas) -> None:
        lines = len(wrapped(self._text, _width(canvas)))
        inside = draw_dialog(canvas, self.look, self._title, _width(canvas), lines + 2)
        inside.paragraph(int(inside.height > lines), self._text, centred=True)
        canvas.on_click(self.close)

    def keys(self) -> Sequence[Key]:
        return [Key("enter escape", self.close, "OK", stop="message")]


class Question(Screen):
    """`answer` may raise ValueError with a sentence, and the question stays to be corrected."""

    overlay = True

    def __init__(
        self, stage: Stage, title: str, about: str, field: Field, answer: Callable[[str], object]
    ) -> None:
        super().__init__(stage)
        self._title, self._about, self._field, self._answer = title, about, field, answer

    def draw(self, canvas: Canvas) -> None:
        lines = len(wrapped(self._about, _width(canvas)))
        inside = draw_dialog(canvas, self.look, self._title, _width(canvas), lines + 2)
        inside.paragraph(0, self._about)
        self._field.draw(inside.rows(inside.height - 1))

    def keys(self) -> Sequence[Key]:
        own = [Key("enter", self._submit, "OK", stop=self), Key("escape", self.close, "cancel")]
        return own + self._field.keys()

    def typed(self, text: str) -> None:
        self._field.insert(text)

    pasted = typed

    def _submit(self) -> None:
        self.close()
        try:
            self._answer(self._field.text)
        except ValueError as error:
            self.stage.push(self)
            self.stage.notice = str(error)


class MenuDialog(Screen):
    overlay = True

    def __init__(self, stage: Stage, title: str, items: Callable[[], Sequence[Item]]) -> None:
        super().__init__(stage)
        self._title, self._items = title, items
        self.menu = Menu(items)

    def draw(self, canvas: Canvas) -> None:
        rows, width = len(self._items()), _width(canvas)
        inside = draw_dialog(canvas, self.look, self._title, width, rows + 3)
        about = 3 if inside.height == rows + 3 else 2
        self.menu.draw(inside.rows(0, inside.height - about), self.look)
        inside.paragraph(inside.height - 2, self.menu.current.about, "dim")

    def keys(self) -> Sequence[Key]:
        return [*self.menu.keys(self.look), Key("escape", self.close, "back")]

    def scroll(self, lines: int) -> None:
        self.menu.move(lines)


def confirm(stage: Stage, deed: str, action: Action, about: str = "") -> None:
    """Ask first. Enter alone backs out."""

    def go_ahead() -> None:
        dialog.close()
        action()

    items = [
        Item("no", "Cancel", about=about, action=lambda: dialog.close()),
        Item("yes", deed, about=about, action=go_ahead),
    ]
    dialog = MenuDialog(stage, f"{deed}?", lambda: items)
    stage.push(dialog)
