"""What a session does by itself at the table: entropy, checks, the saved seat and the history.

Nothing here waits. Messages go in, and news and requests come out.
"""

import time
from typing import Final

from eights_client.history.collector import Collector
from eights_client.history.store import History
from eights_client.net.claim import Claim
from eights_client.net.failure import Failure, file_errors
from eights_client.net.fairness import Fairness
from eights_client.net.news import News
from eights_protocol.requests import AskRecord, Ready, Request, Start
from eights_protocol.updates import Error, NextDeal, Notice, Record, RoomInfo, State, Update

# Missed hands are fetched in a burst, and then slowly enough for a server's message limit.
_RECORD_BURST: Final = 40
_RECORDS_PER_SECOND: Final = 10
_UNCHECKED: Final = "This deal cannot be checked: the server's account of it makes no sense."


class Visit:
    def __init__(self, claim: Claim, room: RoomInfo, history: History | None) -> None:
        self.room = room
        self._claim = claim
        self._fairness = Fairness(claim.salt)
        self._collector = Collector(history) if history else None
        self._playing = False
        self._scores: list[int] = []
        self._wish: Start | Ready | None = None  # for the next deal, until it comes
        self._wish_sent = False
        self._began = time.monotonic()
        self._records_asked = 0
        self._complaints: set[str] = set()

    def outgoing(self, request: Request) -> list[Request]:
        """What to send for the player's request. No deal is asked for ahead of our entropy."""
        if not isinstance(request, Start | Ready):
            return [request]
        if self._playing:
            return []
        self._wish, self._wish_sent = request, False
        return self.due()

    def incoming(self, update: Update) -> list[News]:
        """The news in a message. A disk that fails is news too, and does not stop the game."""
        news: list[News] = []
        try:
            with file_errors("save your seat"):
                self._note(update, news)
        except Failure as failure:
            if str(failure) not in self._complaints:
                self._complaints.add(str(failure))
                news.append(Notice(code="not_kept", message=str(failure)[:500]))
        return news

    def due(self) -> list[Request]:
        """The requests that it is now time to send."""
        room, requests = self.room, list[Request]()
        if room.paused == "storage":
            return requests
        in_next_deal = room.you is not None or self._claim.queued
        if in_next_deal and (entropy := self._fairness.contribution()):
            requests.append(entropy)
        if self._wish and not self._wish_sent and self._fairness.awaited:
            self._fairness.asked(room, self._wish)
            self._wish_sent = True
            requests.append(self._wish)
        allowed = _RECORD_BURST + (time.monotonic() - self._began) * _RECORDS_PER_SECOND
        while self._collector and room.you is not None and self._records_asked < allowed:
            if (number := self._collector.next_missing()) is None:
                break
            self._records_asked += 1
            requests.append(AskRecord(number=number))
        return requests

    def interrupted(self) -> None:
        self._fairness.interrupted()
        self._wish = self._wish if isinstance(self._wish, Ready) else None
        self._wish_sent = False
        if self._collector:
            self._collector.ask_again()

    def _note(self, update: Update, news: list[News]) -> None:
        match update:
            case Record(record=record):
                if self._collector:
                    self._collector.add(record)
                return
            case Error(code="no_such_record"):
                return
            case Error(code="wrong_phase") if self._playing:
                return  # our `ready` crossed with the deal
        news.append(update)
        match update:
            case Error(code="not_saved" | "too_fast"):
                self._fairness.refused()
            case Error(code="room_full" | "room_locked") if self.room.you is None:
                self._claim.queued = False
            case NextDeal():
                self._fairness.promised(self.room, update)
            case RoomInfo():
                if update.paused == "storage":
                    self._fairness.refused()
                    self._wish_sent = False
                if update.phase == "lobby" != self.room.phase:
                    self._wish, self._playing = None, False
                self.room = update
                self._keep_seat()
            case State():
                self._note_state(update, news)

    def _note_state(self, state: State, news: list[News]) -> None:
        before = self._fairness.dealt
        checked = self._fairness.saw(self.room, state)
        if state.table.turn is None and not checked:
            news.append(Notice(code="unchecked", message=_UNCHECKED))
        if not (dealt := self._fairness.dealt):
            return
        self._playing = state.table.turn is not None
        if (before and dealt is not before) or self._playing:
            self._wish = None
        if checked:
            news.append(checked)
        if dealt is before and not checked:
            return
        self._scores = checked.record.result.scores if checked else dealt.scores
        if self._collector:
            self._collector.follow(self.room.match, dealt.number)
            if checked:
                self._collector.add(checked.record, self.room.you)
        self._keep_seat()

    def _keep_seat(self) -> None:
        dealt = self._fairness.dealt
        self._claim.keep(self.room, dealt.number if dealt else 0, self._scores)
