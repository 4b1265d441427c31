"""Parts that several screens share: a line of text to edit, and text that scrolls."""

from collections.abc import Callable, Sequence
from functools import partial

from prompt_toolkit.buffer import Buffer

from eights_client.terminal.draw.canvas import Canvas, Text, width_of
from eights_client.terminal.draw.look import Look
from eights_client.terminal.keys import Key


class TextInput:
    """One line of text being typed."""

    def __init__(self, limit: int, offered: str = "", *, secret: bool = False) -> None:
        """An `offered` text is selected: typing replaces it, and an editing key keeps it."""
        self._buffer = Buffer(multiline=False)
        self._buffer.insert_text(offered)
        self._offered = bool(offered)
        self._limit = limit
        self._secret = secret

    @property
    def text(self) -> str:
        return self._buffer.text

    def insert(self, text: str) -> None:
        if self._offered:
            self._edit(self._buffer.reset)
        spaced = (" " if char.isspace() else char for char in text[: self._limit - len(self.text)])
        self._buffer.insert_text("".join(filter(str.isprintable, spaced)))

    def keys(self) -> list[Key]:
        buffer, document = self._buffer, self._buffer.document
        before, after = len(document.text_before_cursor), len(document.text_after_cursor)
        word = -(document.find_start_of_previous_word(WORD=True) or -before)
        edits: dict[str, Callable[[], object]] = {
            "backspace": buffer.delete_before_cursor,
            "delete": buffer.delete,
            "c-w": partial(buffer.delete_before_cursor, word),
            "c-u": partial(buffer.delete_before_cursor, before),
            "c-k": partial(buffer.delete, after),
            "left": buffer.cursor_left,
            "right": buffer.cursor_right,
            "home c-a": partial(buffer.cursor_left, before),
            "end c-e": partial(buffer.cursor_right, after),
        }
        return [Key(names, partial(self._edit, edit)) for names, edit in edits.items()]

    def _edit(self, edit: Callable[[], object]) -> None:
        self._offered = False
        edit()

    def draw(self, canvas: Canvas) -> None:
        text = "*" * len(self.text) if self._secret else self.text
        cursor = self._buffer.cursor_position
        start = max(0, cursor - canvas.width)
        while start < cursor and width_of(text[start:cursor]) >= canvas.width - 1:
            start += 1
        canvas.filled("field").put(0, 0, text[start:], "chosen" if self._offered else "")
        canvas.show_cursor(width_of(text[start:cursor]), 0)


class Scroller:
    """Lines that may be more than there is room for."""

    def __init__(self) -> None:
        self._first = 0
        self._page = 1
        self._overflows = False

    def scroll(self, lines: int) -> None:
        self._first = max(0, self._first + lines)

    def keys(self, look: Look) -> list[Key]:
        label = "scroll" if self._overflows else ""
        return [
            Key("down", partial(self.scroll, 1), label, look.glyphs.down_keys),
            Key("up", partial(self.scroll, -1)),
            Key("pagedown", partial(self.scroll, self._page)),
            Key("pageup", partial(self.scroll, -self._page)),
        ]

    def draw(self, canvas: Canvas, look: Look, lines: Sequence[Text]) -> None:
        hidden = max(0, len(lines) - canvas.height)
        self._first = min(self._first, hidden)
        self._page, self._overflows = canvas.height - 1, hidden > 0
        for y, line in enumerate(lines[self._first : self._first + canvas.height]):
            canvas.put(0, y, line)
        if self._first:
            canvas.right(0, look.glyphs.up, "accent")
        if self._first < hidden:
            canvas.right(canvas.height - 1, look.glyphs.down, "accent")
