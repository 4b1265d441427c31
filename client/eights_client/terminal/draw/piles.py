"""The middle of the table: the stock, the top card and the facts that go with them."""

from eights_client.model.words import counted
from eights_client.terminal.draw.canvas import Callback, Canvas, Span
from eights_client.terminal.draw.cards import (
    LARGE,
    MEDIUM,
    SMALL,
    draw_back,
    draw_box,
    draw_card,
    draw_named_suit,
)
from eights_client.terminal.draw.look import Look
from eights_protocol.cards import SUIT_NAMES
from eights_protocol.updates import Table

_FACTS_WIDTH = 14


def draw_piles(
    canvas: Canvas, look: Look, table: Table, on_stock: Callback, debt: int, *, named: bool
) -> None:
    """`debt` is what the seat on turn must pick up. `named` says that a wild card is on top."""
    fitting = [
        size
        for size in (LARGE, MEDIUM)
        if size.height < canvas.height and 2 * size.width + 4 + _FACTS_WIDTH <= canvas.width
    ]
    if not fitting:
        _draw_small(canvas, look, table, on_stock, debt, named=named)
        return
    width, height = fitting[0]
    # The cards stand in the middle if the facts still fit beside them.
    left = min((canvas.width - 2 * width - 2) // 2, canvas.width - 2 * width - 4 - _FACTS_WIDTH)
    area = canvas.part(left, (canvas.height - height) // 2, canvas.width, height + 1)
    stock = area.part(0, 0, width, height)
    if table.stock:
        draw_back(stock, look)
    else:
        draw_box(stock, look.glyphs.box, "line")
    stock.on_click(on_stock)
    area.part(0, height, width + 1, 1).centre(0, f"{table.stock} left", "dim")
    _draw_top(area.part(width + 2, 0, width, height), look, table, named=named)
    facts = area.part(2 * width + 4, max(0, height // 2 - 2), _FACTS_WIDTH, height)
    facts.put(0, 0, "Suit named:" if named else "Suit:", "dim")
    suit = f" {look.symbol(table.suit)} " if look.unicode else " "
    name = SUIT_NAMES[table.suit]
    name = name.upper() if named else name
    facts.put(0, 1, f"{suit}{name} ", f"face {look.ink(table.suit)}")
    for y, fact in enumerate(_debts(table, debt), 3):
        facts.put(0, y, [fact])


def _draw_small(
    canvas: Canvas, look: Look, table: Table, on_stock: Callback, debt: int, *, named: bool
) -> None:
    area = canvas.middle(canvas.width, SMALL.height)
    _draw_top(area.part(0, 0, *SMALL), look, table, named=named)
    facts = area.part(SMALL.width + 1, 0, canvas.width, SMALL.height)
    facts.put(0, 0, [look.suit_chip(table.suit)])
    facts.put(0, 1, f"{table.stock} left", "dim")
    facts.rows(1).on_click(on_stock)
    facts.put(0, 2, _debts(table, debt, brief=True)[:1])


def _draw_top(canvas: Canvas, look: Look, table: Table, *, named: bool) -> None:
    if named:
        draw_named_suit(canvas, look, table.top, table.suit)
    else:
        draw_card(canvas, look, table.top)


def _debts(table: Table, debt: int, *, brief: bool = False) -> list[Span]:
    facts = []
    if debt:
        facts.append(("alert", f"Pick up {debt}" if brief else f" Pick up {debt} "))
    if table.draws_left is not None:
        facts.append(("", counted(table.draws_left, "draw") + ("" if brief else " left")))
    return facts
