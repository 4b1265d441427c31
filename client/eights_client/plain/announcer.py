"""Telling a table's news as it comes, and asking when it is the player's move."""

from eights_client.model.captions import (
    hint_caption,
    pause_caption,
    turn_caption,
    waiting_caption,
    watching_caption,
)
from eights_client.model.narration import Line
from eights_client.model.visit import Visit
from eights_client.model.words import counted, in_order, listed, spoken
from eights_client.net.news import Checked, ConnectionStatus, News
from eights_client.plain import reports
from eights_client.plain.console import Console
from eights_protocol.cards import Card, card_name
from eights_protocol.updates import Error, Hint, NextDeal, RoomInfo, State


def line_in_words(line: Line) -> str:
    text = spoken(line.phrase)
    return f"Chat from {line.speaker}: {text}" if line.speaker else text


class Announcer:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console, self._visit, self._game = console, visit, visit.game
        self._preferences = visit.preferences
        self._told = 0  # lines of the log
        self._last: dict[str, str] = {}

    @property
    def suggestion(self) -> Card | None:
        return self._game.suggested_card(in_order(self._game.hand, self._preferences.now.sort))

    def hear(self, news: News) -> None:
        game, say = self._game, self._console.say
        had_turn, dealt, result = bool(game.legal), game.dealt, game.result
        self._visit.hear(news)
        self._tell_log()
        match news:
            case RoomInfo():
                self._tell_room()
            case State() if game.result and game.result != result:
                say(*reports.hand_result(game, game.result))
            case State() if game.legal:
                self._tell_turn(again=had_turn and bool(game.drawn))
            case State() if game.hand and game.dealt != dealt:
                say(reports.own_hand(game, self._preferences.now.sort))
            case NextDeal() if game.result:
                self._say_if_new("deal", self._next_deal(), news.commitment)
            case Checked() if news.verdict != "tampered":  # which is in the log already
                say(news.message)
            case ConnectionStatus() if news.status != "ended":
                say(news.message)
            case Hint():
                say(spoken(hint_caption(news)))
            case Error():
                say(news.message)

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
        self._console.say(*map(line_in_words, lines))

    def _tell_room(self) -> None:
        game, invites = self._game, self._visit.session.invites
        room = game.room
        reach = f"{self._visit.reach} {listed(invites, 'or')}" if invites else ""
        self._say_if_new("reach", reach if room.phase == "lobby" else "")
        self._say_if_new("paused", pause_caption(room) or "")
        self._say_if_new("covered", "A bot is playing for you. Enter takes over." * game.covered)
        self._say_if_new("watching", watching_caption(game) * (room.you is None))
        waits = self._visit.in_lobby
        host = room.seats[room.host].name
        start = "Enter starts the match." if game.hosting else f"Waiting for {host} to start."
        self._say_if_new("setup", reports.setup(game) * (room.phase == "lobby"))
        self._say_if_new("name", self._visit.name_advice)
        self._say_if_new("seats", reports.seats(game) * waits)
        self._say_if_new("start", start * waits)

    def _tell_turn(self, *, again: bool) -> None:
        game, say = self._game, self._console.say
        if not again:
            bell = "\a" * (self._preferences.now.bell and game.has_company)
            say(bell + reports.top_card(game), reports.own_hand(game, self._preferences.now.sort))
        say(self.prompt())

    def prompt(self) -> str:
        """What the table waits for."""
        game = self._game
        if game.result:
            return self._next_deal()
        text = spoken(turn_caption(game))
        if not game.legal:
            return f"{text}." if text else "The match has not started."
        if card := self.suggestion:
            choices = reports.cards_in_words([*game.playable])
            text += f". You can play: {choices}" * (len(game.playable) > 1)
            text += f". Enter plays the {card_name(card)}"
        else:
            text += f". Enter {'draws' if game.other_move == 'draw' else 'passes'}"
        seconds = game.seconds_left
        return f"{text}." + (f" You have {counted(seconds, 'second')}." if seconds else "")

    def _next_deal(self) -> str:
        game = self._game
        if not game.awaited:
            return f"{waiting}." if (waiting := waiting_caption(game)) else ""
        if game.match_result:
            return "Type again for a rematch, or review. Enter leaves."
        return "Enter deals the next hand. Or type review."
