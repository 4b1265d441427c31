"""Telling a table's news as it comes, and asking when it is the player's move."""

from eights_client.model.captions import hint_caption, pause_caption, watching_caption
from eights_client.model.pages.room import RoomPage
from eights_client.model.words import listed, spoken
from eights_client.net.news import Checked, ConnectionStatus, News
from eights_client.plain import reports
from eights_client.plain.console import Console
from eights_protocol.events import Dealt, HandOver
from eights_protocol.updates import Hint, NextDeal, RoomInfo, State


class Announcer:
    """Owns the memory of what has been said about a room, so that nothing is said twice."""

    def __init__(self, console: Console, room: RoomPage) -> None:
        self.room = room
        self._console, self._game = console, room.game
        self._told = 0  # lines of the log
        self._last: dict[str, str] = {}
        self._before: tuple[bool, Dealt | None, HandOver | None] = False, None, None

    def tell(self, news: News) -> None:
        """Say what has changed, once the room has taken in this news."""
        game, say = self._game, self._console.say
        had_turn, dealt, result = self._before
        self._before = bool(game.legal), game.dealt, game.result
        self._tell_log()
        match news:
            case RoomInfo():
                self._tell_room()
            case State() if game.result and game.result != result:
                say(*reports.hand_result(game, game.result))
            case State() if game.legal:
                if not (had_turn and game.drawn):
                    say(reports.top_card(game), reports.own_hand(self.room))
                say(reports.prompt(self.room))
            case State() if game.hand and game.dealt != dealt:
                say(reports.own_hand(self.room))
            case NextDeal() if game.result:
                self._say_if_new("deal", reports.next_deal(game), news.commitment)
            case Checked() if news.verdict != "tampered":  # which is in the log already
                say(news.message)
            case ConnectionStatus() if news.status != "ended":
                say(news.message)
            case Hint():
                say(spoken(hint_caption(news)))

    def _say_if_new(self, topic: str, text: str, occasion: str = "") -> None:
        if self._last.get(topic) != occasion + text:
            self._last[topic] = occasion + text
            self._console.say(text)

    def _tell_log(self) -> None:
        game = self._game
        lines = game.log.since(self._told)
        # A run of draws is told once, when it has ended.
        if lines and lines[-1].run and game.state and game.state.table.turn == lines[-1].seat:
            lines = lines[: None if game.legal else -1]
        self._told += len(lines)
        self._console.say(*(spoken(line.told) for line in lines))

    def _tell_room(self) -> None:
        game, joined = self._game, self.room.joined
        room, before_match = game.room, game.room.phase == "lobby"
        host = room.seats[room.host].name
        start = "Enter starts the match." if game.hosting else f"Waiting for {host} to start."
        reach = f"{joined.reach} {listed(joined.session.invites, 'or')}"
        for topic, applies, text in (
            ("reach", before_match and not joined.solo, reach),
            ("paused", True, pause_caption(room) or ""),
            ("covered", game.covered, "A bot is playing for you. Enter takes over."),
            ("watching", room.you is None, watching_caption(game)),
            ("setup", before_match, reports.setup(game)),
            ("name", True, joined.name_advice),
            ("seats", joined.in_lobby, reports.seats(game)),
            ("start", joined.in_lobby, start),
        ):
            self._say_if_new(topic, text if applies else "")
