"""The first screen: play, continue, host, or join a table that is open nearby."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Final

from eights_client.failure import Failure
from eights_client.model.captions import goal
from eights_client.model.opening import (
    ToTable,
    deletion_warning,
    hosting,
    player_name,
    resume_label,
    resuming,
    solo,
    usual_table,
)
from eights_client.model.rulebook import rules_name
from eights_client.model.words import briefly_when, counted, when
from eights_client.saved.seats import SavedSeat
from eights_client.saved.settings import HOSTED_SEATS
from eights_client.terminal.draw.bars import draw_title_bar
from eights_client.terminal.draw.canvas import Canvas
from eights_client.terminal.draw.cards import LARGE, MEDIUM, SMALL, draw_card
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.dialogs import confirm
from eights_client.terminal.screens.display import ask_name, settings_item
from eights_client.terminal.screens.entering import Entering, LiveTables, ask_where, go_among_others
from eights_client.terminal.screens.history import HistoryScreen
from eights_client.terminal.screens.pages import HelpPage
from eights_client.terminal.screens.widgets import Item, Menu, heading
from eights_client.terminal.stage import Screen, Stage

_MOST_SAVED: Final = 3
_RECENT_SECONDS: Final = 3600
_EIGHTS: Final = ("8C", "8D", "8S", "8H")


class HomeScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._live = LiveTables(stage)
        self._saved: list[SavedSeat] = []
        self._all_saved = False
        self._menu = Menu(self._items, stay_on_top=True)

    async def while_shown(self) -> None:
        self._saved = self.stage.client.saved()
        self.stage.terminal.redraw()
        await self._live.follow()

    def _enter(self, to: ToTable) -> None:
        self.stage.push(Entering(self.stage, to))

    def _items(self) -> list[Item]:
        """Wherever people are waiting comes first, so that Enter goes there."""
        saved = self._saved_items()
        returning = int(bool(self._saved) and _was_just_left(self._saved[0]))
        own, others = self._new_tables() + saved[returning:], self._other_tables()
        tables = [others, own] if self._live.inviting else [own, others]
        groups = filter(None, [saved[:returning], *tables, self._extras()])
        return [item for group in groups for item in (heading(), *group)][1:]

    def _new_tables(self) -> list[Item]:
        if not self.stage.client.can_create:
            return []
        now = self.stage.preferences.now
        usual = self.look.dotted(counted(now.seats - 1, f"{now.level} bot"), rules_name(now.rules))
        about = f"Deal at once ({goal(now.rules)})."
        return [
            Item("play", "Play the computer", usual, about, self._play, verb="play"),
            Item("setup", "Set up a game", "", "Choose the bots and the rules.", self._set_up),
            Item("host", "Host a table", "", "Friends on this network can join.", self._host),
        ]

    def _saved_items(self) -> list[Item]:
        shown = self._saved[: None if self._all_saved else _MOST_SAVED]
        items = [self._saved_item(saved) for saved in shown]
        if more := len(self._saved) - len(items):
            items.append(Item("more", f"{more} more to continue", action=self._show_all_saved))
        return items

    def _saved_item(self, saved: SavedSeat) -> Item:
        label, game = resume_label(saved)
        return Item(
            saved.id,
            label,
            self.look.dotted(game, briefly_when(saved.saved_at)),
            f"{game}. Last played {when(saved.saved_at)}.",
            partial(self._enter, resuming(saved)),
            verb=label.lower(),
        )

    def _other_tables(self) -> list[Item]:
        guest, tables = self.stage.client.guest, self._live.items()
        label = "Join by code" if guest else "Join by code or address"
        about = "For a table that is not listed." if tables else self._live.advice
        remark = "" if tables or guest else "  none yet: host one, or join by address"
        by_hand = Item("join", label, "", about, partial(ask_where, self.stage))
        return [heading("Open tables", remark), *tables, by_hand]

    def _extras(self) -> list[Item]:
        stage, name = self.stage, player_name(self.stage.preferences.now)
        items = [
            Item("name", "Your name", name, "What others see.", partial(ask_name, stage)),
            settings_item(stage),
        ]
        if not (history := stage.client.history):
            return items
        about = "Your record, and past matches to step through."
        show = Item(
            "history", "History", "", about, lambda: stage.push(HistoryScreen(stage, history))
        )
        return [show, *items]

    def _play(self) -> None:
        self._enter(solo(usual_table(self.stage.preferences.now)))

    def _set_up(self) -> None:
        self._enter(solo(usual_table(self.stage.preferences.now), deal=False))

    def _host(self) -> None:
        table = usual_table(self.stage.preferences.now, seats=HOSTED_SEATS, listed=True)
        go_among_others(self.stage, hosting(table))

    def _show_all_saved(self) -> None:
        self._all_saved = True

    def _forget(self, saved: SavedSeat) -> None:
        try:
            self.stage.client.forget(saved)
        except Failure as failure:
            self.stage.notice = str(failure)
        self._saved = self.stage.client.saved()

    def draw(self, canvas: Canvas) -> None:
        body = draw_title_bar(canvas, "Crazy Eights", "match the suit or the rank; 8s are wild")
        rows, width = len(self._items()), min(body.width, 64)
        about_rows = 3 if body.height > 14 and width < 64 else 2
        spare = body.height - rows - about_rows
        size = LARGE if spare > LARGE.height + 3 and body.width > 60 else MEDIUM
        size = size if spare > size.height + 1 else SMALL
        art = size.height + 2 if spare > size.height + 1 else 0
        page = body.middle(width, art + rows + about_rows)
        left = (width - 4 * (size.width + 1) + 1) // 2
        for at, card in enumerate(_EIGHTS if art else ()):
            place = page.part(left + at * (size.width + 1), int(at in (0, 3)), *size)
            draw_card(place, self.look, card)
        bottom = page.height - about_rows
        self._menu.draw(page.rows(art, bottom - art).filled("panel"), self.look)
        page.paragraph(bottom, self._menu.current.about, "dim", centred=True)

    def keys(self) -> Sequence[Key]:
        stage, current = self.stage, self._menu.current
        keys = self._menu.keys(self.look) + self._live.keys(current)
        for saved in self._saved:
            if saved.id == current.key:
                forget = partial(self._forget, saved)
                ask = partial(confirm, stage, "Delete this game", forget, deletion_warning(saved))
                keys.append(Key("x delete", ask, "delete"))
        return [
            *keys,
            Key("? f1", lambda: stage.push(HelpPage(stage, stage.preferences.now.rules)), "help"),
            Key("q", stage.quit, "quit"),
        ]

    def scroll(self, lines: int) -> None:
        self._menu.move(lines)


def _was_just_left(saved: SavedSeat) -> bool:
    others_wait = saved.kind != "solo" and not saved.left
    return others_wait and time.time() < saved.saved_at + _RECENT_SECONDS
