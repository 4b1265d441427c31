"""A room that this player has joined: what has been heard from it, and what can be asked of it."""

from collections.abc import Callable

from pydantic import ValidationError

from eights_client.model.game import Game
from eights_client.model.lobby_memory import remember_lobby
from eights_client.model.narration import Line
from eights_client.model.opening import player_name
from eights_client.model.room_news import room_news
from eights_client.model.scorebook import Scorebook
from eights_client.net.news import Checked, ConnectionStatus, News
from eights_client.net.session import Session
from eights_client.saved.settings import Preferences
from eights_protocol.cards import Move
from eights_protocol.codec import explain
from eights_protocol.requests import (
    AskHint,
    Back,
    Configure,
    Join,
    MakeMove,
    Ready,
    Request,
    Say,
    Start,
)
from eights_protocol.text import clean_chat
from eights_protocol.updates import Error, Hint, RoomInfo, Said, State


class JoinedRoom:
    """Owns the `Game`, the state of the connection, and which requests still await an answer."""

    def __init__(
        self,
        session: Session,
        preferences: Preferences,
        clock: Callable[[], float],
        *,
        dealing: bool = False,
    ) -> None:
        """`dealing` says that the match starts by itself, so its lobby is not worth showing."""
        self.session = session
        self.solo = session.solo
        self.preferences = preferences
        self.game = Game(session.room, player_name(preferences.now), clock)
        self.connection = ConnectionStatus("online")
        self.checked: Checked | None = None  # the last finished hand
        self.result_at = 0.0  # when its result came
        self.moving = False  # a move is on its way, and its answer is not back
        self.hinting = False
        self.asking = False  # the same for any other request
        self.scorebook = Scorebook()
        self._entered = False  # the first room to be heard may be older than the session's
        self._clock = clock
        self._dealing = dealing
        self._deal_asked = ""  # the commitment of the last deal that this player asked for

    def hear(self, news: News) -> None:
        if isinstance(news, State | Error):
            self._dealing = False
        if isinstance(news, RoomInfo) and self.in_lobby and self.game.hosting:
            remember_lobby(self.preferences, self.game.room, news, solo=self.solo)
        if isinstance(news, ConnectionStatus | State | Error):
            self.moving = False
        if isinstance(news, ConnectionStatus | State | Error | Hint):
            self.hinting = False
        if isinstance(news, ConnectionStatus | RoomInfo | Said | Error):
            self.asking = False
        if isinstance(news, ConnectionStatus):
            self.connection = news
            self.game.count_down(None)  # the server will say how long is left
        elif isinstance(news, Checked):
            self.checked = news
            if news.verdict == "tampered":
                self.game.log.add(Line([news.message], "alert"))
        else:
            result, before = self.game.result, self.game.room
            self.game.apply(news)
            self.scorebook.hear(news, self.game)
            if isinstance(news, RoomInfo):
                for sentence in room_news(before, news) if self._entered else ():
                    self.game.log.add(Line([sentence], "news"))
                self._entered = True
            if self.game.result != result:
                self.result_at = self._clock()

    @property
    def in_lobby(self) -> bool:
        return self.game.room.phase == "lobby" and not self._dealing

    @property
    def host_only(self) -> str:
        """The `why_not` of an action for the host. The next two are used in the same way."""
        return "" if self.game.hosting else "Only the host can do that."

    @property
    def lobby_only(self) -> str:
        in_lobby = self.game.room.phase == "lobby"
        return self.host_only or ("" if in_lobby else "That can be done only in the lobby.")

    @property
    def turn_only(self) -> str:
        return "" if self.game.legal else "It is not your turn."

    @property
    def hints_allowed(self) -> bool:
        return self.game.room.hints

    @property
    def reach(self) -> str:
        """What stands before the join command."""
        if self.game.room.locked:
            return "Locked. Once open, others join with:"
        if self.session.route.password:  # such a server is in no list
            return "Others need the password, and join with:"
        if self.game.room.listed:
            return "Listed for others. They can also type:"
        return "Private. Others join with:"

    @property
    def name_advice(self) -> str:
        """For someone who is among others under a name that they did not choose."""
        if self.preferences.now.name or self.solo:
            return ""
        room = self.game.room
        name = self.game.name if room.you is None else room.seats[room.you].name
        return f"You are {name} here. Next time, add --name to choose a name."

    @property
    def verdict(self) -> Checked | None:
        """The check of the hand whose result is on the table."""
        current = self.checked and self.checked.record.dealt == self.game.dealt
        return self.checked if current and self.game.result else None

    @property
    def may_ask_for_deal(self) -> bool:
        """Whether a deal has been announced that this player has not asked for yet."""
        next_deal = self.game.next_deal
        return next_deal is not None and next_deal.commitment != self._deal_asked

    def send(self, request: Request) -> bool:
        self.asking = self.session.send(request)
        return self.asking

    def move(self, move: Move) -> None:
        """Only the first move against a state is sent, however fast keys come."""
        if self.game.state and self.game.legal and not self.moving:
            self.moving = self.session.send(MakeMove(seq=self.game.state.seq, move=move))

    def ask_hint(self) -> None:
        if self.game.state and not self.hinting:
            self.hinting = self.session.send(AskHint(seq=self.game.state.seq))

    def ask_for_seat(self) -> None:
        self.send(Join(code=self.game.room.code))

    def take_over(self) -> None:
        """Take the seat back from the bot that covers it."""
        self.send(Back())

    def carry_on(self) -> None:
        """Start from the lobby, or ask for the next hand or a rematch."""
        self._deal_asked = self.game.next_deal.commitment if self.game.next_deal else ""
        self.send(Start() if self.game.room.phase == "lobby" else Ready())

    def configure(self, **options: object) -> Configure:
        """Values may be as typed. Raises ValueError with a sentence for one that is not allowed."""
        try:
            request = Configure.model_validate(options, strict=False)
        except ValidationError as error:
            raise ValueError(explain(error)) from None
        self.send(request)
        return request

    def say(self, text: str) -> None:
        """Raises ValueError with a sentence if the text cannot be sent."""
        if not self.send(Say(text=clean_chat(text))):
            raise ValueError("Not sent: the table cannot be reached right now.")
