"""Whatever is pressed, in whatever window, the screens draw and every row keeps its width."""

import asyncio
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from eights_client.history.store import History
from eights_client.settings import Preferences
from eights_client.ui.draw.canvas import Canvas, width_of, wrapped
from eights_client.ui.draw.look import Look
from eights_client.ui.model.opening import ToHistory
from eights_client.ui.screens.home import HomeScreen
from eights_client.ui.stage import Stage, Terminal
from eights_client.ui.start import begin
from eights_protocol.cards import DECK
from tests.support.records import finished_match
from tests.support.screens import Judge, Rigged, viewing

KEYS = [*["enter"] * 6, "escape", "space", "tab", "left", "right", "up", "down", "pageup", "end"]
KEYS += "78qhsiobl?/mn+"
NAMES = ["Ada", "小明小明小明小明小明小明", "Zoë", "W" * 20, "e\u0301\u0301", "😀😀", "G"]
texts = st.text("ab 小😀\u0301", max_size=30)


@given(st.lists(st.tuples(st.integers(-2, 12), texts), max_size=5))
def test_overlapping_text_never_leaves_half_a_character(writes):
    canvas = Canvas.blank(10, 1)
    for x, text in writes:
        canvas.put(x, 0, text)
    assert wcswidth("".join(char for char, _ in canvas.frame.rows[0])) == 10


@given(texts, st.integers(2, 12))
def test_wrapping_keeps_every_character_within_the_width(text, width):
    lines = wrapped(text, width)
    assert all(width_of(line) <= width for line in lines)
    assert "".join(part for line in lines for _, part in line).replace(" ", "") == text.replace(
        " ", ""
    )


def any_table(rng):
    deck, seats = rng.sample(DECK, len(DECK)), rng.randint(2, 7)
    top, own = deck.pop(), rng.choice([1, 5, 30, 39])
    held = [deck[:own], *(deck[own + 2 * n : own + 2 * n + 2] for n in range(seats - 1))]
    stock = " ".join(deck[own + 2 * seats - 2 :])
    options = {"humans": rng.randint(1, seats), "preset": rng.choice(["party", "family"])}
    return Rigged(top, [*map(" ".join, held)], names=NAMES, stock=stock, timer=9, **options)


@pytest.mark.parametrize("seed", range(8))
async def test_random_keys_and_clicks_in_random_windows(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where an export goes
    rng, errors = random.Random(seed), []
    table = any_table(rng)
    if in_history := seed % 4 == 0:
        History().keep(finished_match(seed, ["easy"] * rng.randint(1, 6), hands=1))
    look = Look(colour=seed % 3 > 0, unicode=seed % 2 > 0)
    terminal = Terminal(look, redraw=lambda: None, bell=lambda: None, quit=errors.append)
    stage = Stage(terminal, Judge(), Preferences(), clock=iter(range(10**9)).__next__)
    stage.client.can_create = False  # so that the home screen starts no server
    begin(stage, ToHistory(History()) if in_history else table.destination)
    for _ in range(120):
        await asyncio.sleep(0)
        width, height = rng.choice([40, 59, 80, 120, 160]), rng.randint(12, 40)
        rows = stage.draw(width, height).rows
        assert [wcswidth("".join(char for char, _ in row)) for row in rows] == [width] * height
        if not stage.screens or len(stage.screens) == 1 != in_history:
            break
        if table.match.hand.turn and table.match.hand.legal:
            table.play(rng.choice(table.match.hand.legal))
        elif rng.random() < 0.2:
            stage.click(rng.randrange(width), rng.randrange(height))
        else:
            stage.press(rng.choice(KEYS))
    await stage.stop()
    assert not any(errors)


@pytest.mark.parametrize("where", ["draw", "keys"])
async def test_a_bug_ends_the_program_on_a_restored_terminal(where, monkeypatch):
    async with viewing() as viewer:
        monkeypatch.setattr(HomeScreen, where, lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await viewer.press("down")
            await viewer.task
        assert viewer.raw.rindex("[?1049l") > viewer.raw.rindex("[?1049h")
