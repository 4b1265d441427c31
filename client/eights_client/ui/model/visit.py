"""A stay at one table: what has been heard from it, and what can be asked of it."""

from collections.abc import Callable

from eights_client.net.news import Checked, Link, News
from eights_client.net.session import Session
from eights_client.settings import Preferences
from eights_client.ui.model.game import Game
from eights_client.ui.model.narration import Line
from eights_protocol.cards import Move
from eights_protocol.requests import AskHint, Configure, MakeMove, Ready, Request, Say, Start
from eights_protocol.text import clean_chat
from eights_protocol.updates import Error, Hint, RoomInfo, State


class Visit:
    def __init__(self, session: Session, name: str, clock: Callable[[], float]) -> None:
        self.session = session
        self.game = Game(session.room, name, clock)
        self.link = Link("online")
        self.checked: Checked | None = None  # the last finished hand
        self.moving = False  # a move is on its way, and its answer is not back
        self.hinting = False

    def hear(self, news: News) -> None:
        if isinstance(news, Link | State | Error):
            self.moving = False
        if isinstance(news, Link | State | Error | Hint):
            self.hinting = False
        if isinstance(news, Link):
            self.link = news
        elif isinstance(news, Checked):
            self.checked = news
            if news.verdict == "tampered":
                self.game.log.add(Line([news.message], "alert"))
        else:
            self.game.apply(news)

    @property
    def verdict(self) -> Checked | None:
        """The check of the hand whose result is on the table."""
        current = self.checked and self.checked.record.dealt == self.game.dealt
        return self.checked if current and self.game.result else None

    def send(self, request: Request) -> bool:
        return self.session.send(request)

    def move(self, move: Move) -> None:
        """Only the first move against a state is sent, however fast keys come."""
        if self.game.state and self.game.legal and not self.moving:
            self.moving = self.send(MakeMove(seq=self.game.state.seq, move=move))

    def ask_hint(self) -> None:
        if self.game.state and not self.hinting:
            self.hinting = self.send(AskHint(seq=self.game.state.seq))

    def carry_on(self) -> None:
        """Start from the lobby, or ask for the next hand or a rematch."""
        self.send(Start() if self.game.room.phase == "lobby" else Ready())

    def configure(self, **options: object) -> None:
        self.send(Configure.model_validate(options))

    def say(self, text: str) -> None:
        """Raises ValueError with a sentence if the text cannot be sent."""
        if not self.send(Say(text=clean_chat(text))):
            raise ValueError("Not sent: the table cannot be reached right now.")


def remember_table(preferences: Preferences, room: RoomInfo) -> None:
    """Keep what the host chose for a match, as the start of their next one."""
    if room.you != room.host or room.phase != "playing":
        return
    preferences.change(rules=room.rules)
    levels = [seat.level for seat in room.seats if seat.kind == "bot"]
    if len(levels) == len(room.seats) - 1:
        preferences.change(seats=len(room.seats), level=levels[0] or "medium")
