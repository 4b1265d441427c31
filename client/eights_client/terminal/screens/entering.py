"""On the way to a table: waiting, asking for a password, and saying what went wrong."""

from collections.abc import Callable, Sequence
from functools import partial

from eights_client.failure import Failure
from eights_client.model.opening import ToList, ToTable, joining, listing_facts, player_name
from eights_client.net.address import short
from eights_client.net.discovery import NOTHING_FOUND
from eights_client.net.tables import FoundTable
from eights_client.terminal.draw.bars import draw_dialog, draw_title_bar
from eights_client.terminal.draw.canvas import Canvas
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.dialogs import Message, Question, confirm
from eights_client.terminal.screens.display import ask_name
from eights_client.terminal.screens.room import RoomScreen
from eights_client.terminal.screens.widgets import Field, Item, Menu
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.codes import is_code

_MAX_TYPED = 256


class Entering(Screen):
    """A `fatal` failure ends the program with its sentence, as suits a command line."""

    def __init__(self, stage: Stage, to: ToTable, *, fatal: bool = False) -> None:
        super().__init__(stage)
        self._to, self._fatal = to, fatal

    def draw(self, canvas: Canvas) -> None:
        draw_dialog(canvas, self.look, "Crazy Eights", 24, 3).centre(1, "Getting the table ready")

    def keys(self) -> Sequence[Key]:
        return [Key("escape", self.close, "cancel")]

    async def while_shown(self) -> None:
        stage = self.stage
        try:
            session = await self._to.opening(stage.client, player_name(stage.preferences.now))
        except Failure as failure:
            if failure.code == "wrong_password":
                again = partial(stage.push, Entering(stage, self._to))
                stage.replace(self, _password_question(stage, str(failure), again))
            elif failure.code == "which_table" and self._to.choice:
                stage.replace(self, TablesScreen(stage, self._to.choice))
            elif self._fatal:
                raise
            elif failure.code in ("room_full", "room_locked") and self._to.watching:
                self.close()
                watch = partial(stage.push, Entering(stage, self._to.watching))
                confirm(stage, "Watch instead", watch, str(failure))
            else:
                stage.replace(self, Message(stage, "No table", str(failure)))
        else:
            stage.replace(self, RoomScreen(stage, session, dealing=self._to.dealing))


def go_among_others(stage: Stage, to: ToTable) -> None:
    """The first time, the player says what they are called before anyone sees it."""
    enter = partial(stage.push, Entering(stage, to))
    if stage.preferences.now.name:
        enter()
    else:
        ask_name(stage, enter)


def _password_question(stage: Stage, why: str, then: Callable[[], None]) -> Question:
    def answer(password: str) -> None:
        stage.client.password = password
        then()

    return Question(stage, "Password", why, Field(_MAX_TYPED, secret=True), answer)


def ask_where(stage: Stage, *, watch: bool = False) -> None:
    def answer(typed: str) -> None:
        if stage.client.guest and not is_code(typed):
            raise ValueError("A code has six letters and digits, like 7KWX4M.")
        try:
            go_among_others(stage, joining(typed, watch=watch))
        except Failure as failure:
            raise ValueError(str(failure)) from None

    about = "Type or paste what the host's lobby shows: a code, or ADDRESS/CODE."
    about = "Type the table's code." if stage.client.guest else about
    title = "Watch a table" if watch else "Join a table"
    stage.push(Question(stage, title, about, Field(_MAX_TYPED), answer))


class LiveTables:
    """The open tables as menu rows, kept current while `follow` runs."""

    def __init__(self, stage: Stage, server: str | None = None, *, watch: bool = False) -> None:
        self.found: list[FoundTable] = []
        self.advice = "No table is open yet." if stage.client.guest else NOTHING_FOUND
        self._stage, self._server, self._watch = stage, server, watch

    async def follow(self) -> None:
        try:
            async for found in self._stage.client.tables(self._server):
                self.found = sorted(found, key=lambda one: not _has_room(one))
                self._stage.terminal.redraw()
        except Failure as failure:
            self.advice = str(failure)
        finally:
            self.found = []

    @property
    def inviting(self) -> bool:
        """Whether the first table is waiting for players."""
        return any(map(_has_room, self.found))

    def items(self) -> list[Item]:
        verb = "watch" if self._watch else "join"
        return [
            Item(
                _key_of(found),
                f"{found.listing.host}'s table",
                self._stage.look.dotted(*listing_facts(found.listing)),
                _about(found, guest=self._stage.client.guest),
                partial(self._enter, found, watch=self._watch),
                verb=verb,
            )
            for found in self.found
        ]

    def keys(self, selected: Item) -> list[Key]:
        return [
            Key("w", partial(self._enter, found, watch=True), "watch")
            for found in self.found
            if _key_of(found) == selected.key and not self._watch
        ]

    def _enter(self, found: FoundTable, *, watch: bool) -> None:
        go_among_others(self._stage, joining(found, watch=watch))


def _has_room(found: FoundTable) -> bool:
    listing = found.listing
    return listing.phase == "lobby" and listing.humans < listing.seats and not listing.locked


def _key_of(found: FoundTable) -> str:
    return f"table {found.url} {found.listing.code}"


def _about(found: FoundTable, *, guest: bool) -> str:
    listing = found.listing
    where = listing.code if guest else f"{short(found.url)}/{listing.code}"
    if _has_room(found):
        return f"{listing.host} is waiting for players at {where}."
    if listing.locked or listing.humans == listing.seats:
        return f"There is no seat at {where}."
    return f"At {where} you take a bot's seat at the next deal."


class TablesScreen(Screen):
    """The list alone, for `eights join` and `eights watch`, with its first table selected."""

    def __init__(self, stage: Stage, to: ToList) -> None:
        super().__init__(stage)
        watch = to.watch
        self._live = LiveTables(stage, to.server, watch=watch)
        self._by_hand = Item(
            "type", "Type a code or address", action=partial(ask_where, stage, watch=watch)
        )
        self._menu = Menu(lambda: [*self._live.items(), self._by_hand], stay_on_top=True)

    async def while_shown(self) -> None:
        await self._live.follow()

    def draw(self, canvas: Canvas) -> None:
        body = draw_title_bar(canvas, "Open tables", "the list keeps itself up to date")
        page = body.middle(min(body.width, 70), min(body.height, 20))
        rows = min(len(self._live.found) + 1, page.height - 3)
        self._menu.draw(page.rows(0, rows).filled("panel"), self.look)
        about = self._menu.current.about if self._live.found else self._live.advice
        page.inset(1).paragraph(rows + 1, about, "dim", centred=True)

    def keys(self) -> Sequence[Key]:
        return [*self._menu.keys(self.look), *self._live.keys(self._menu.current), *super().keys()]

    def scroll(self, lines: int) -> None:
        self._menu.move(lines)
