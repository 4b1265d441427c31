"""Being at a table. It shows the lobby, the hand or its result, and adds what they all share."""

from collections.abc import Sequence
from functools import partial

from eights_client.model.captions import goal, pause_caption
from eights_client.model.rulebook import rules_name
from eights_client.model.visit import Visit
from eights_client.net.news import ConnectionStatus, News
from eights_client.net.session import Session
from eights_client.terminal.draw.bars import draw_notice, draw_title_bar
from eights_client.terminal.draw.canvas import Canvas, Span, wrapped
from eights_client.terminal.draw.log import LogView
from eights_client.terminal.keys import Key
from eights_client.terminal.screens.dialogs import MenuDialog, Message, confirm
from eights_client.terminal.screens.display import settings_item
from eights_client.terminal.screens.host import TableSetup
from eights_client.terminal.screens.lobby import LobbyScreen
from eights_client.terminal.screens.pages import HelpPage, LogPage, ScoresPage
from eights_client.terminal.screens.result import ResultScreen
from eights_client.terminal.screens.suits import SuitPicker
from eights_client.terminal.screens.table import TableScreen
from eights_client.terminal.screens.widgets import Field, Item
from eights_client.terminal.stage import Screen, Stage
from eights_protocol.text import MAX_CHAT
from eights_protocol.updates import Error, Hint, Notice, Said, State

# Refusals that only mean the table moved on first; the screen already shows how.
_RACES = ("stale_move", "not_your_turn")
# The titles of notices that stay on the screen until the player has seen them.
_MUST_SEE = {"restored": "The game was restored", "unfair": "Warning"}


class RoomScreen(Screen):
    def __init__(self, stage: Stage, session: Session, *, dealing: bool = False) -> None:
        super().__init__(stage)
        self.visit = Visit(session, stage.preferences, stage.clock, dealing=dealing)
        self._game = self.visit.game
        self._log = LogView(self._game.log)
        self._setup = TableSetup(stage, self.visit)
        self._lobby = LobbyScreen(stage, self.visit, self._log)
        self._table = TableScreen(stage, self.visit, self._log)
        self._result: ResultScreen | None = None
        self._chat = Field(MAX_CHAT)
        self._chatting = False
        self._warnings: dict[str, Message] = {}
        if self.visit.in_lobby:
            stage.notice = self.visit.name_advice
        self._listening = stage.spawn(self._listen())

    @property
    def _view(self) -> Screen:
        return self._lobby if self.visit.in_lobby else self._result or self._table

    @property
    def _lobby_shows_chat(self) -> bool:
        return self._view is self._lobby and self._lobby.shows_log

    async def _listen(self) -> None:
        async for news in self.visit.session:
            self._hear(news)
            self.stage.terminal.redraw()
        self.close()
        self.stage.push(Message(self.stage, "Away from the table", self.visit.link.message))
        await self.visit.session.close()

    def _hear(self, news: News) -> None:
        game, stage = self._game, self.stage
        had_turn, was_covered, view = bool(game.legal), game.covered, self._view
        self.visit.hear(news)
        if not game.result:
            self._result = None
        # A covered player is told so by the table itself.
        if (
            isinstance(news, ConnectionStatus)
            or self._view is not view
            or game.covered != was_covered
        ):
            stage.notice = ""
        match news:
            case State():
                self._state_changed(had_turn=had_turn)
            case Hint():
                self._table.hinted()
            case Error() if news.code == "illegal_move":
                self._table.refused(news.message)
            case Error() if news.code not in _RACES:
                stage.notice = news.message
            case Notice() if news.code == "hurry":
                self._ring()
            case Notice() if news.code in _MUST_SEE:
                self._warn(news)
            case Notice() if not game.covered:
                stage.notice = news.message
            case Said() if self._view is not self._table and not self._lobby_shows_chat:
                stage.notice = f"<{news.name}> {news.text}"

    def _state_changed(self, *, had_turn: bool) -> None:
        game, stage = self._game, self.stage
        self._table.state_changed()
        if (result := game.result) and not (self._result and self._result.result == result):
            self._result = ResultScreen(stage, self.visit, result)
        if isinstance(top := stage.screens[-1], SuitPicker):
            top.close()
        if game.legal and not had_turn and game.has_company:
            self._ring()
            if stage.screens[-1] is not self:
                stage.notice = "It is your turn. Esc goes back to the table."

    def _warn(self, notice: Notice) -> None:
        """One box at most for each kind, however many a server causes. The log has them all."""
        if self._warnings.get(notice.code) not in self.stage.screens:
            box = Message(self.stage, _MUST_SEE[notice.code], notice.message)
            self._warnings[notice.code] = box
            self.stage.push(box)

    def _ring(self) -> None:
        if self.stage.preferences.now.bell:
            self.stage.terminal.bell()

    def draw(self, canvas: Canvas) -> None:
        body = self._draw_title(canvas)
        if note := self.stage.client.note:
            lines = len(wrapped(note, body.width))
            if body.height - lines >= 10 or self._view is self._lobby:
                body.paragraph(body.height - lines, note, "dim", centred=True)
                body = body.rows(0, body.height - lines)
        view = self._view
        view.draw(body)
        if view is not self._table:
            lost = self.visit.link.message if self.visit.link.status == "reconnecting" else ""
            draw_notice(body, lost or pause_caption(self._game.room) or "")
        if self._chatting:
            line = canvas.rows(canvas.height - 1).filled("bar")
            self._chat.draw(line.part(line.put(1, 0, "Say: ", "accent"), 0, line.width, 1))

    def _draw_title(self, canvas: Canvas) -> Canvas:
        game, look = self._game, self.look
        room, dealt = game.room, game.dealt
        title = f"Hand {dealt.number}" if dealt else "Lobby" * (self._view is self._lobby)
        facts = []
        if game.state and not game.result and len(room.seats) > 2:
            forward = game.state.table.direction == 1
            facts.append(
                f"{look.glyphs.right} clockwise" if forward else f"{look.glyphs.left} reversed"
            )
        if (seconds := game.seconds_left) is not None:
            canvas.redraw_in(game.until_tick)
            facts += [f"{seconds}s"] * (canvas.width < 60)  # where the prompt has no room for it
        if room.you is None:
            facts.append("watching")
        elif room.spectators:
            facts.append(f"{len(room.spectators)} watching")
        if self.visit.session.invites and (canvas.width >= 60 or not facts):
            facts += ["hints on"] * (room.hints and game.has_company and canvas.width >= 60)
            facts.append(room.code + " locked" * room.locked)
        right: list[Span] = [("", look.dotted(*facts))]
        return draw_title_bar(
            canvas, title, look.dotted(goal(room.rules), rules_name(room.rules)), right
        )

    def keys(self) -> Sequence[Key]:
        if self._chatting:
            own = [
                Key("enter", self._say, "send"),
                Key("escape", self._toggle_chat, "back to game"),
            ]
            return own + self._chat.keys()
        game, stage, keys = self._game, self.stage, list(self._view.keys())
        if self.visit.session.invites:
            keys.append(Key("/", self._toggle_chat, "chat"))
        if game.state:
            keys.append(Key("b", lambda: stage.push(ScoresPage(stage, game)), "scores"))
        if game.hosting:
            keys += [Key("+ =", partial(self._pace, -1)), Key("-", partial(self._pace, 1))]
        keys += [
            Key("l", lambda: stage.push(LogPage(stage, game)), "log"),
            Key("pageup", partial(self._log.page, -1)),
            Key("pagedown", partial(self._log.page, 1)),
            Key("? f1", self._help, "help"),
        ]
        escape_taken = any("escape" in key.names for key in keys)
        return keys if escape_taken else [*keys, Key("escape", self._open_menu, "menu")]

    def typed(self, text: str) -> None:
        if self._chatting:
            self._chat.insert(text)
        else:
            self._view.typed(text)

    def pasted(self, text: str) -> None:
        if self._chatting:
            self._chat.insert(text)

    def scroll(self, lines: int) -> None:
        (self._log if self._view is self._table else self._view).scroll(lines)

    def _toggle_chat(self) -> None:
        self._chatting = not self._chatting

    def _say(self) -> None:
        try:
            if self._chat.text.strip():
                self.visit.say(self._chat.text)
        except ValueError as error:
            self.stage.notice = str(error)
        else:
            self._chat, self._chatting = Field(MAX_CHAT), False

    def _pace(self, by: int) -> None:
        self._setup.step_pace(by)
        pace = self.stage.preferences.now.pace
        self.stage.notice = f"Bots take {pace:g} s a move." if pace else "Bots move at once."

    def _help(self) -> None:
        self.stage.push(HelpPage(self.stage, self._game.room.rules))

    def _open_menu(self) -> None:
        self.stage.push(MenuDialog(self.stage, "Menu", self._menu_items))

    def _menu_items(self) -> list[Item]:
        game, stage = self._game, self.stage
        invite = stage.client.note or " or ".join(self.visit.session.invites)
        in_match = game.room.phase == "playing" and game.room.you is not None
        kept = "Your seat is kept: choose Continue to come back." if in_match else ""
        items = [
            Item("back", "Back to the table", "", invite, lambda: stage.screens[-1].close()),
            Item("help", "How to play", "", "This table's rules, and the keys.", self._help),
            settings_item(stage),
        ]
        if game.hosting and game.state:
            items += self._setup.switches() + self._setup.removals()
        if in_match:
            about = "A bot takes your seat for good." if game.has_company else "It is not kept."
            deed = "Give up this match"
            ask = partial(confirm, stage, deed, partial(self._depart, keep=False), about)
            items.append(Item("resign", deed, "", about, ask))
        return [
            *items,
            Item("home", "Home screen", "", kept, partial(self._depart, keep=in_match)),
            Item("quit", "Quit", "", kept, partial(self._depart, keep=in_match, then_quit=True)),
        ]

    def _depart(self, *, keep: bool, then_quit: bool = False) -> None:
        async def depart() -> None:
            await (self.visit.session.close() if keep else self.visit.session.leave())
            if then_quit:
                self.stage.quit()
            else:
                self.close()

        self._listening.cancel()
        self.stage.spawn(depart())
