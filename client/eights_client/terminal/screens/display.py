"""The player's own choices: their name, and how the table looks and sounds."""

from functools import partial
from typing import Final

from eights_client.model.opening import player_name
from eights_client.terminal.draw.canvas import Action
from eights_client.terminal.screens.dialogs import MenuDialog, Question
from eights_client.terminal.screens.widgets import Field, Item
from eights_client.terminal.stage import Stage
from eights_protocol.rule_options import show_option
from eights_protocol.text import MAX_NAME, clean_name

_SWITCHES: Final = {
    "four_colour": ("Four-colour deck", "Green clubs and blue diamonds."),
    "felt": ("Green felt", "Off keeps your terminal's own background."),
    "ascii": ("ASCII only", "Letters for suits, for fonts that lack the symbols."),
    "mouse": ("Mouse", "Off lets you select text as usual."),
    "bell": ("Bell", "Ring when your turn comes at a table with other people."),
}


def settings_item(stage: Stage) -> Item:
    def show() -> None:
        stage.push(MenuDialog(stage, "Settings", partial(_items, stage)))

    return Item("settings", "Settings", "", "Colours, mouse and bell.", show)


def flip_sort(stage: Stage, by: int = 1) -> None:
    stage.preferences.change(sort="rank" if stage.preferences.now.sort == "suit" else "suit")


def ask_name(stage: Stage, then: Action = lambda: None) -> None:
    def rename(typed: str) -> None:
        stage.preferences.change(name=clean_name(typed))
        then()

    field = Field(MAX_NAME, player_name(stage.preferences.now), offered=True)
    about = "What should the others call you? Type a name, or press Enter to keep this one."
    stage.push(Question(stage, "Your name", about, field, rename))


def _items(stage: Stage) -> list[Item]:
    now = stage.preferences.now

    def flip(name: str, by: int) -> None:
        stage.preferences.change(**{name: not getattr(now, name)})

    about = "The order of the cards in your hand."
    return [
        Item("sort", "Sort cards by", now.sort, about, adjust=partial(flip_sort, stage)),
        *(
            Item(name, title, show_option(getattr(now, name)), about, adjust=partial(flip, name))
            for name, (title, about) in _SWITCHES.items()
        ),
    ]
