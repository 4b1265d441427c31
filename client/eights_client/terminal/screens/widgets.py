"""Parts that several screens share: a menu, a line of text to edit, and text that scrolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from eights_client.terminal.draw.canvas import Action, Canvas, Text, width_of
from eights_client.terminal.draw.look import Look
from eights_client.terminal.keys import Key

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Item:
    """A row of a menu. `key` keeps the selection on it while other rows come and go.

    Enter runs `action`, which `verb` names. Left and right call `adjust` with -1 and 1.
    A row without a key is a heading.
    """

    key: str
    label: str
    value: str = ""
    about: str = ""
    action: Action | None = None
    adjust: Callable[[int], object] | None = None
    verb: str = "choose"


def heading(label: str = "", remark: str = "") -> Item:
    return Item("", label, remark)


def stepped(choices: Sequence[_T], current: _T, by: int) -> _T:
    """The next choice in either direction, going round at the ends."""
    return choices[(choices.index(current) + by) % len(choices) if current in choices else 0]


class Menu:
    def __init__(self, items: Callable[[], Sequence[Item]], *, stay_on_top: bool = False) -> None:
        """With `stay_on_top`, whichever row is first is selected until the player moves."""
        self._items = items
        self._on_top = stay_on_top
        self._key = ""
        self._place = 0  # where the selection stays if its row goes

    @property
    def current(self) -> Item:
        rows = self._rows()
        if self._on_top and not self._key:
            return rows[0]
        keys = [item.key for item in rows]
        self._place = (
            keys.index(self._key) if self._key in keys else min(self._place, len(rows) - 1)
        )
        self._key = keys[self._place]
        return rows[self._place]

    def _rows(self) -> list[Item]:
        return [item for item in self._items() if item.key]

    def select(self, key: str) -> None:
        self._key = key

    def move(self, by: int) -> None:
        self._key = stepped([item.key for item in self._rows()], self.current.key, by)

    def keys(self, look: Look) -> list[Key]:
        item, keys = self.current, []
        if item.action:
            keys.append(Key("enter", item.action, item.verb, stop=item.key))
        elif item.adjust:
            keys.append(Key("enter space", partial(item.adjust, 1)))
        if item.adjust:
            keys.append(Key("right", partial(item.adjust, 1), "change", look.glyphs.across_keys))
            keys.append(Key("left", partial(item.adjust, -1)))
        rows = self._rows()
        return [
            *keys,
            Key("down", partial(self.move, 1), "move", look.glyphs.down_keys),
            Key("up", partial(self.move, -1)),
            Key("home", partial(self.select, rows[0].key)),
            Key("end", partial(self.select, rows[-1].key)),
        ]

    def draw(self, canvas: Canvas, look: Look, items: Sequence[Item] | None = None) -> None:
        """All the rows or just `items`, scrolled to keep the selection in view."""
        items, current = items or self._items(), self.current.key
        place = next((at for at, item in enumerate(items) if item.key == current), 0)
        first = max(0, min(place - canvas.height // 2, len(items) - canvas.height))
        for y, item in enumerate(items[first : first + canvas.height]):
            if item.key:
                self._draw_row(canvas.rows(y), look, item, chosen=item.key == current)
            else:
                canvas.put(1, y, [("accent", item.label), ("dim", item.value)])
        if first:
            canvas.right(0, look.glyphs.up, "accent")
        if first + canvas.height < len(items):
            canvas.right(canvas.height - 1, look.glyphs.down, "accent")

    def _draw_row(self, row: Canvas, look: Look, item: Item, *, chosen: bool) -> None:
        if chosen:
            row = row.filled("chosen")
            row.put(0, 0, look.glyphs.right)
        row.on_click(partial(self._clicked, item, 1))
        arrows = chosen and item.adjust is not None
        value = f"{look.glyphs.left} {item.value} {look.glyphs.right}" if arrows else item.value
        inside = row.part(2, 0, row.width - (2 if arrows else 4), 1)
        start = min(width_of(item.label) + 1, inside.width // 2)
        rest = inside.part(start, 0, inside.width, 1)
        x = start + rest.right(0, value, "" if chosen else "dim")
        inside.part(0, 0, x - bool(value), 1).put(0, 0, item.label)
        if arrows:
            inside.part(x, 0, 2, 1).on_click(partial(self._clicked, item, -1))

    def _clicked(self, item: Item, by: int) -> None:
        was_current, self._key = self._key == item.key, item.key
        if item.adjust:
            if was_current:
                item.adjust(by)
        elif item.action:
            item.action()


class Field:
    """One line of text being typed."""

    def __init__(
        self, limit: int, text: str = "", *, secret: bool = False, offered: bool = False
    ) -> None:
        """An `offered` text is selected: typing replaces it, and an editing key keeps it."""
        self.text = text
        self._offered = offered
        self._limit = limit
        self._secret = secret
        self._cursor = len(text)

    def insert(self, text: str) -> None:
        if self._offered:
            self._cut(0, len(self.text))
        room = self._limit - len(self.text)
        text = "".join(c if c.isprintable() else " " * c.isspace() for c in text[:room])
        self.text = self.text[: self._cursor] + text + self.text[self._cursor :]
        self._cursor += len(text)

    def keys(self) -> list[Key]:
        at, end = self._cursor, len(self.text)
        word = self.text[:at].rstrip().rfind(" ") + 1
        return [
            Key("backspace", partial(self._cut, max(at - 1, 0), at)),
            Key("delete", partial(self._cut, at, at + 1)),
            Key("c-w", partial(self._cut, word, at)),
            Key("c-u", partial(self._cut, 0, at)),
            Key("c-k", partial(self._cut, at, end)),
            *(
                Key(names, partial(self._cut, to, to))
                for names, to in [
                    ("left", max(at - 1, 0)),
                    ("right", min(at + 1, end)),
                    ("home c-a", 0),
                    ("end c-e", end),
                ]
            ),
        ]

    def _cut(self, start: int, end: int) -> None:
        self.text, self._cursor = self.text[:start] + self.text[end:], start
        self._offered = False

    def draw(self, canvas: Canvas) -> None:
        text = "*" * len(self.text) if self._secret else self.text
        start = max(0, self._cursor - canvas.width)
        while start < self._cursor and width_of(text[start : self._cursor]) >= canvas.width - 1:
            start += 1
        canvas.filled("field").put(0, 0, text[start:], "chosen" * self._offered)
        canvas.show_cursor(width_of(text[start : self._cursor]), 0)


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
