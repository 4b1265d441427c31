"""A room in play: deals, moves, and what happens when time passes.

A room does no I/O. It changes at once, and leaves two things for its caller: what must be saved
(`unsaved`), and the frames that may be sent once that is done (`drain`).
"""

import logging
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from eights_protocol.cards import Move
from eights_protocol.codec import encode, private_room, private_state, public_room, public_state
from eights_protocol.errors import Refusal
from eights_protocol.events import Event
from eights_protocol.fields import Model, Phase
from eights_protocol.shuffle import Shuffle, commitment_to
from eights_protocol.updates import Error, Notice, RoomInfo, Timer
from eights_server.bots.levels import make_bot
from eights_server.game.match import Match
from eights_server.game.view import private_view, public_view, state_for
from eights_server.rooms import views
from eights_server.rooms.clock import NEVER, Clock, Mode
from eights_server.rooms.options import Options, Policy
from eights_server.rooms.seating import Guest, Seat, Seating

log = logging.getLogger(__name__)

if TYPE_CHECKING:
    from eights_server.bots.hard import Hard

# Frames in the order to send them. None stands for closing the connection for good.
Outbox: TypeAlias = list[tuple[Guest, bytes | None]]

_DRAW_RUN_PACE: Final = 0.4  # the share of the pause that a bot takes after drawing a card
_MATCHES_REMEMBERED: Final = 50  # for players who come back for hands that they missed


@dataclass(slots=True)
class Unsaved:
    snapshot: bool = False  # something other than moves has changed
    moves: list[Move] = field(default_factory=list)
    records: list[tuple[str, int, bytes]] = field(default_factory=list)  # match, number, record


@dataclass(slots=True, eq=False, repr=False)  # a repr could put cards in a log
class Room:
    code: str
    policy: Policy
    options: Options
    seating: Seating
    secret: str  # of the next deal: saved long before its commitment is shown
    match: Match | None = None
    match_id: str | None = None
    seq: int = 0
    earlier_matches: dict[str, int] = field(default_factory=dict)  # each one's number of hands

    stalled: bool = False  # the server cannot save
    broken: bool = False  # an action raised, so the room must go back to its last save
    closed: bool = False
    clock: Clock = field(default_factory=Clock)
    unsaved: Unsaved = field(default_factory=Unsaved)
    automatic: bool = False  # the human on turn timed out, and a bot is finishing the turn
    coach: "Hard | None" = None  # gave the last hint, and has read the hand up to there
    _outbox: Outbox = field(default_factory=list)
    _guests: list[Guest] = field(default_factory=list)
    _present: int = 0
    _bots_view: RoomInfo | None = None
    _room_is_news: bool = False
    _deal_is_news: bool = False

    @property
    def phase(self) -> Phase:
        return "lobby" if not self.match else "playing" if self.match.winner is None else "over"

    @property
    def paused(self) -> Literal["empty", "storage"] | None:
        return "storage" if self.stalled else None if self._present else "empty"

    @property
    def turn(self) -> int | None:
        return self.match.hand.turn if self.match and not self.match.hand.outcome else None

    @property
    def deserted(self) -> bool:
        return not self._guests

    @property
    def hints_allowed(self) -> bool:
        return self.options.hints or bool(self.match and len(self.seating.of_kind("human")) == 1)

    def has_finished(self, match_id: str, number: int) -> bool:
        """Whether this hand was played to its end here, so that its cards may be shown."""
        if self.match and match_id == self.match_id:
            return number < self.match.number or (number == self.match.number and self.turn is None)
        return number <= self.earlier_matches.get(match_id, -1)

    # Playing

    def deal(self, now: float) -> None:
        """Deal the next hand, or the first of a new match."""
        seating, new_match = self.seating, self.phase != "playing"
        seating.fill_with_bots()
        newcomers = not self.options.locked and seating.seat_the_queue("bot")
        shuffle = Shuffle(self.secret, [seat.entropy for seat in seating.seats])
        if self.match and not new_match:
            self.match = self.match.next_hand(shuffle)
        else:
            self.put_match_away()
            self.match = Match.begin(self.options.rules, len(seating.seats), shuffle)
            self.match_id = commitment_to(self.secret)[:16]
        self.secret = self.policy.new_secret()
        for seat in seating.seats:
            seat.entropy, seat.ready = None, False
        for spectator in seating.spectators:
            spectator.entropy = None
        self.clock.deal_at = self.clock.host_at = NEVER
        self.unsaved.snapshot = True
        if new_match or newcomers:
            self._take_stock(now)
        self._advance(self.match, self.match.events, now)

    def put_match_away(self) -> None:
        """Clear the table of a finished match, whose hands can still be asked for."""
        if self.match and self.match_id:
            self.earlier_matches[self.match_id] = self.match.number
            if len(self.earlier_matches) > _MATCHES_REMEMBERED:
                del self.earlier_matches[next(iter(self.earlier_matches))]
        self.match = self.match_id = None

    def replace_secrets(self) -> None:
        """Call before anyone enters a room that comes from a backup.

        Play went on after the backup was made, so the secrets of this hand and of the next may
        have been revealed since. A hand in play is thrown in and dealt again.
        """
        seats = self.seating.seats
        if self.match and self.turn is not None:
            shuffle = Shuffle(self.policy.new_secret(), [None] * len(seats))
            self.match = self.match.deal_again(shuffle)
            self.seq += 1
        self.secret = self.policy.new_secret()
        for seat in seats:
            seat.entropy, seat.missed_restore = None, seat.key is not None
        self.unsaved.snapshot = True

    def move(self, at: int, seq: int, move: Move, now: float) -> None:
        """The one door for every move: a human's, a bot's and a time-out's."""
        match = self.match
        if match is None:
            raise Refusal("wrong_phase", "The match has not started yet.")
        if seq != self.seq:
            raise Refusal("stale_move", "The table has moved on since you chose that move.")
        hand = match.hand
        if hand.outcome:
            raise Refusal("not_your_turn", "The hand is over.")
        if at != hand.turn:
            raise Refusal("not_your_turn", f"It is {self.seating.seats[hand.turn].name}'s turn.")
        events = match.apply(move)
        self.unsaved.moves.append(move)
        if not hand.drawn:
            self.automatic = False
        if not hand.legal:
            self._finish_hand(match)
        self._advance(match, events, now)

    def ask_for_deal(self, seat: Seat, now: float) -> None:
        if not seat.ready:
            seat.ready = True
            self._consider_dealing(now)

    def _advance(self, match: Match, events: list[Event], now: float) -> None:
        self.seq += 1
        self._start_clock(now)
        self._show(match, self._guests, events, now)

    def _finish_hand(self, match: Match) -> None:
        assert self.match_id
        self.unsaved.records.append((self.match_id, match.number, views.record(self, match)))
        self._deal_is_news = True
        if match.winner is not None:
            self._room_is_news = True

    def _consider_dealing(self, now: float) -> None:
        self._deal_is_news = True
        clock, seating = self.clock, self.seating
        answers = [seat.ready for seat in seating.seats if seat.present]
        if self.paused or not any(answers):
            clock.deal_at = clock.host_at = NEVER
        elif all(answers):
            self.deal(now)
        elif self.phase == "playing":
            clock.deal_at = min(clock.deal_at, now + self.policy.countdown)
        elif seating.seats[seating.host].ready:  # a rematch has no countdown: the host can start it
            clock.host_at = NEVER
        else:
            clock.host_at = min(clock.host_at, now + self.policy.host_patience)

    # Time

    def tick(self, now: float) -> None:
        """Do what is due. Each step starts from the room as it is now, so none is ever late."""
        clock = self.clock
        if now >= clock.grace_at:
            self._stop_waiting_for_absentees(now)
        if now >= clock.host_at:
            self._replace_idle_host(now)
        if now >= clock.deal_at:
            self.deal(now)
        elif self.match and now >= clock.move_at:
            if clock.mode == "timed":
                self._time_out(self.seating.seats[self.match.hand.turn], now)
            self._move_by_bot(self.match, now)  # at once: coming back cannot put it off for ever
        elif self.match and now >= clock.warn_at:
            clock.warn_at = NEVER
            message = f"{clock.move_at - now:.0f} seconds left to move."
            guest = self.seating.seats[self.match.hand.turn].guest
            self.tell(guest, Notice(code="hurry", message=message))

    def changed(self, now: float, *, restart_clock: bool = False) -> None:
        """Call after any change to the people, the options or `stalled`."""
        if not self.match and not self.options.locked:
            self.unsaved.snapshot |= self.seating.seat_the_queue("empty")
        self._take_stock(now)
        if self.turn is None:
            self._consider_dealing(now)
        elif restart_clock or self._mode() != self.clock.mode:
            was_timed = self.clock.mode == "timed"
            self._start_clock(now)
            if was_timed or self.clock.mode == "timed":
                self.tell_all(Timer(seconds=self.clock.turn_timer(now)))

    def allow_time_to_return(self, now: float) -> None:
        """The server itself was frozen. No timer may act for people before they can reconnect."""
        for seat in self.seating.seats:
            seat.away_since = now
        clock = self.clock
        clock.deal_at = clock.host_at = NEVER
        self.changed(now)
        if clock.mode == "timed":
            self._start_clock(now + max(self.policy.grace - self.options.turn_timer, 0))
            self.tell_all(Timer(seconds=clock.turn_timer(now)))

    def _take_stock(self, now: float) -> None:
        seats = self.seating.seats
        if not self._present:  # the grace period runs only while someone is kept waiting
            for seat in seats:
                seat.away_since = now
        self._guests = self.seating.guests()
        self._present = sum(seat.present for seat in seats)
        since = min((seats[at].away_since for at in self._awaited()), default=NEVER)
        self.clock.grace_at = NEVER if self.paused else since + self.policy.grace
        self._bots_view = None
        self._room_is_news = True

    def _awaited(self) -> list[int]:
        """The absent seats whose grace period is running.

        A lobby frees a seat only for someone else to take. So it keeps the host's, and while it is
        locked, everyone's.
        """
        seating = self.seating
        away = [at for at, seat in enumerate(seating.seats) if seat.status == "away"]
        if self.match:
            return away
        return [] if self.options.locked else [at for at in away if at != seating.owner]

    def _mode(self) -> Mode:
        if not self.match or self.match.hand.outcome or self.stalled or not self._present:
            return "untimed"
        seat = self.seating.seats[self.match.hand.turn]
        if not seat.key or seat.covered or self.automatic:
            return "bot"
        others_wait = self._present > (1 if seat.guest else 0)
        return "timed" if others_wait and self.options.turn_timer else "untimed"

    def _start_clock(self, now: float) -> None:
        clock = self.clock
        clock.mode = self._mode()
        clock.move_at = clock.warn_at = NEVER
        if clock.mode == "timed":
            timer = self.options.turn_timer
            clock.move_at = now + timer
            clock.warn_at = clock.move_at - min(self.policy.warning, timer / 2)
        elif clock.mode == "bot":
            share = _DRAW_RUN_PACE if self.match and self.match.hand.drawn else 1
            clock.move_at = now + self.options.pace * share

    def _move_by_bot(self, match: Match, now: float) -> None:
        at, legal = match.hand.turn, match.hand.legal
        self.move(at, self.seq, self._ask_bot(match) if len(legal) > 1 else legal[0], now)

    def _ask_bot(self, match: Match) -> Move:
        """A legal move, whatever the bot does: a faulty bot must not stop its table."""
        at, legal = match.hand.turn, match.hand.legal
        seat = self.seating.seats[at]
        level = "medium" if seat.key else seat.level
        self._bots_view = self._bots_view or views.room_info(self)
        room = self._bots_view.model_copy(update={"you": at})
        try:
            seat.bot = seat.bot or make_bot(level)
            if (move := seat.bot.choose(room, state_for(match, at, self.seq))) in legal:
                return move
            log.error("A bot chose an illegal move", extra={"room": self.code, "bot": level})
        except Exception:
            log.exception("A bot failed to choose", extra={"room": self.code, "bot": level})
        seat.bot = None  # whatever it remembers of the hand may be wrong
        return legal[0]

    def _time_out(self, seat: Seat, now: float) -> None:
        seat.timeouts += 1
        if seat.timeouts >= self.policy.timeouts_to_cover:
            seat.covered = self.unsaved.snapshot = True
            if seat.guest:
                seat.away_since = now
            message = "Time ran out again, so a bot plays for you until you are back."
        else:
            self.automatic = True
            message = "Time ran out, so this turn is played for you."
        for guest in self._guests:
            news = message if guest is seat.guest else f"{seat.name} ran out of time."
            self.tell(guest, Notice(code="timed_out", message=news))
        self.changed(now)

    def _stop_waiting_for_absentees(self, now: float) -> None:
        for at in self._awaited():
            seat = self.seating.seats[at]
            if now >= seat.away_since + self.policy.grace:
                if self.match:
                    seat.covered = True
                else:
                    self.seating.vacate(at)
        self.unsaved.snapshot = True
        was_waiting = self.clock.mode != "bot"
        self.changed(now)
        if was_waiting and self.clock.mode == "bot":
            self.clock.move_at = now  # the table has waited long enough

    def _replace_idle_host(self, now: float) -> None:
        seats = self.seating.seats
        self.seating.owner = next(at for at, s in enumerate(seats) if s.present and s.ready)
        self.unsaved.snapshot = True
        self.changed(now)

    # Telling

    def tell(self, guest: Guest | None, message: Model) -> None:
        if guest:
            self._outbox.append((guest, encode(message)))

    def send(self, guest: Guest, frame: bytes) -> None:
        """Like `tell`, for a message that is encoded already."""
        self._outbox.append((guest, frame))

    def tell_all(self, message: Model) -> None:
        self._announce_room()
        frame = encode(message)
        self._outbox += [(guest, frame) for guest in self._guests]

    def dismiss(self, guest: Guest, reason: Refusal | None) -> None:
        """End a visit. The caller takes the guest out of the seating."""
        if reason:
            self.tell(guest, Error.of(reason))
        self._outbox.append((guest, None))
        guest.room = guest.seat = None

    def catch_up(self, guests: list[Guest], now: float) -> None:
        """Show the hand so far."""
        if self.match:
            self._show(self.match, guests, self.match.events, now)

    def drain(self, now: float) -> Outbox:
        """Take the frames to send. However often the room changed, it is announced once."""
        self._announce_room()
        if self._deal_is_news:
            self._deal_is_news = False
            if self.turn is None:
                self.tell_all(views.next_deal(self, now))
        return self.take_outbox()

    def take_outbox(self) -> Outbox:
        outbox, self._outbox = self._outbox, []
        return outbox

    def _show(self, match: Match, guests: list[Guest], events: list[Event], now: float) -> None:
        self._announce_room()
        hand = match.hand
        public = public_state(self.seq, public_view(hand), self.clock.turn_timer(now), events)
        for guest in guests:
            cards, legal = private_view(hand, guest.seat)
            self._outbox.append((guest, private_state(public, cards, legal)))

    def _announce_room(self) -> None:
        if self._room_is_news and self._guests:
            self._room_is_news = False
            public = public_room(views.room_info(self))
            self._outbox += [(guest, private_room(public, guest.seat)) for guest in self._guests]
