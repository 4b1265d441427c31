"""Play a real game in a terminal emulator, and save its screen as docs/table.svg.

Run it from the repository's root: python -m docs.make_picture
"""

import re
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

from tests.support.terminal import EIGHTS, Terminal

WIDTH, HEIGHT, FONT = 9, 18, 15  # of one cell, in pixels
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, monospace"


def svg_of(screen, paper="1e1e1e", ink="d0d0d0"):
    """Each character is placed by itself, so that any font keeps the columns."""

    def colours(cell):
        front = ink if cell.fg == "default" else cell.fg
        back = paper if cell.bg == "default" else cell.bg
        return (back, front) if cell.reverse else (front, back)

    grounds, marks = [], []
    for y in range(screen.lines):
        cells = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for back, run in groupby(cells, lambda item: colours(item[1])[1]):
            columns = [x for x, _ in run]
            place = f'x="{columns[0] * WIDTH}" y="{y * HEIGHT}"'
            size = f'width="{len(columns) * WIDTH}" height="{HEIGHT}"'
            grounds.append(f'<rect {place} {size} fill="#{back}"/>')
        marks += [
            f'<text x="{x * WIDTH}" y="{y * HEIGHT + FONT - 1}" fill="#{colours(cell)[0]}"'
            + (' font-weight="bold"' if cell.bold else "")
            + f">{escape(cell.data)}</text>"
            for x, cell in cells
            if cell.data.strip()
        ]
    box = f'width="{screen.columns * WIDTH}" height="{screen.lines * HEIGHT}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {box} font-family="{FONTS}" font-size="{FONT}">\n'
        f'<g shape-rendering="crispEdges">{"".join(grounds)}</g>\n{"".join(marks)}\n</svg>\n'
    )


def worth_showing(text):
    """A turn with a choice to make and a good hand, some way into the game."""
    held = re.search(r"Ada · (\d+) cards", text)
    return held and 6 <= int(held[1]) <= 9 and text.count("✓") in (2, 3) and "Cut for" not in text


def main():
    options = ["--name", "Ada", "--seats", "4", "--rules", "party", "--pace", "0"]
    with tempfile.TemporaryDirectory() as home:
        env = {"EIGHTS_HOME": home, "EIGHTS_DISCOVERY": "off", "COLORTERM": "truecolor"}
        with Terminal(EIGHTS, "play", *options, env=env) as terminal:
            terminal.wait_for("Hand 1")
            while not worth_showing(terminal.text):
                terminal.press("enter")
                terminal.settle(0.2)
            Path(__file__).with_name("table.svg").write_text(svg_of(terminal.screen), "utf-8")
            terminal.press("ctrl-c")
            terminal.wait_for_exit()


if __name__ == "__main__":
    main()
