"""Winning chances through a hand, as a small bar chart."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Final

from eights_client.terminal.draw.canvas import Canvas
from eights_client.terminal.draw.look import Look

MARK: Final = "!"
_AXIS_WIDTH: Final = 5


def draw_chart(
    canvas: Canvas,
    look: Look,
    chances: Sequence[float],
    marks: Collection[int],
    step: int,
    go_to: Callable[[int], object],
) -> None:
    """The bottom row points at `step` and at the marks. A column may stand for several steps."""
    height, steps = canvas.height - 1, len(chances)
    if height > 1:
        canvas.put(0, 0, "100%", "dim")
        canvas.put(2, height - 1, "0%", "dim")
        canvas = canvas.part(_AXIS_WIDTH, 0, canvas.width, canvas.height)
    columns = canvas.width
    plot = canvas.part(0, 0, columns, height).filled("panel")
    for x in range(columns):
        first = x * steps // columns
        covered = range(first, max(first + 1, (x + 1) * steps // columns))
        here, marked = step in covered, [mark for mark in marks if mark in covered]
        eighths = max(1, round(chances[step if here else covered[-1]] * height * 8))
        for y in range(height):
            bar = look.glyphs.bars[min(max(eighths - 8 * y, 0), 8)]
            plot.put(x, height - 1 - y, bar, "accent" if here else "line")
        leads = x == 0 or (x - 1) * steps // columns != first
        if leads and marked:
            canvas.put(x, height, MARK, "turn" if here else "alert")
        elif leads and here:
            canvas.put(x, height, look.glyphs.up, "accent")
        canvas.part(x, 0, 1, canvas.height).on_click(partial(go_to, [*marked, first][0]))
