"""This player's part in each shuffle, and the check of each finished hand.

docs/fair-deal.md says what the check proves. `tampered` is only for what an honest server can never
do. Whatever a lost connection or a late arrival can explain is `partial`.
"""

import hmac
from dataclasses import dataclass, field

from pydantic import ValidationError

from eights_client.net.news import Checked, Verdict
from eights_protocol.cards import Card
from eights_protocol.events import Dealt, Drew, Event, HandOver, Passed, Played
from eights_protocol.record import HandRecord, Player, Tampered, replay
from eights_protocol.requests import Entropy, Ready, Start
from eights_protocol.updates import NextDeal, RoomInfo, State


@dataclass
class _Promise:
    """The commitment for the awaited deal, and what has happened on this connection since."""

    commitment: str
    fault: str | None = None
    doubtful: bool = False
    unbroken: bool = True
    contributed: bool = False
    asked: bool = False  # our `start` or `ready` went out, behind our entropy
    started: bool = False  # it was the host's `start`, which is what brings the deal
    waiting: bool = False  # the server said that it waits for our `ready`, with no countdown
    refused: bool = False  # some message of ours was not acted on


@dataclass
class _Hand:
    dealt: Dealt
    fault: str | None = None
    contributed: bool = False
    events: list[Event] = field(default_factory=list)
    moves: int = 0
    held: list[tuple[int, int, list[Card]]] = field(default_factory=list)  # moves, seat, cards
    over: bool = False
    unbroken: bool = True  # we have heard all of it so far
    checked: Checked | None = None


class Fairness:
    def __init__(self, salt: str) -> None:
        self._salt = salt
        self._promise: _Promise | None = None
        self._hand: _Hand | None = None
        self._revealed: dict[str, Dealt] = {}  # by commitment

    @property
    def dealt(self) -> Dealt | None:
        return self._hand.dealt if self._hand else None

    @property
    def awaited(self) -> str | None:
        """The commitment that the server has given on this connection, until its deal."""
        return self._promise.commitment if self._promise and self._promise.unbroken else None

    def is_ours(self, dealt: Dealt) -> bool:
        """Whether this player's entropy went into a deal."""
        return self._entropy_for(dealt.commitment) in dealt.entropy

    def interrupted(self) -> None:
        """The connection broke, so what we sent may be lost."""
        if self._hand:
            self._hand.unbroken = False
        if old := self._promise:
            self._promise = _Promise(old.commitment, old.fault, old.doubtful, unbroken=False)

    def refused(self) -> None:
        """The server dropped or undid a message, which may have been our entropy."""
        if promise := self._promise:
            promise.contributed, promise.refused = False, True

    def promised(self, room: RoomInfo, deal: NextDeal) -> None:
        promise = self._promise = self._promise or _Promise(deal.commitment)
        if promise.commitment != deal.commitment:
            # A server that may swap its secret after seeing our entropy can pick a deal it likes.
            fault = "The server changed its secret before the deal." if promise.unbroken else None
            promise = self._promise = _Promise(deal.commitment, promise.fault or fault, True)
        # While we were away, the server may have thrown in a deal that it did not like.
        promise.doubtful |= bool(self._hand and not self._hand.over)
        promise.unbroken = True
        promise.waiting = deal.seconds is None and room.you in deal.waiting

    def contribution(self) -> Entropy | None:
        """Our entropy for the awaited deal, unless this connection has carried it already."""
        promise = self._promise
        if not promise or not promise.unbroken or promise.contributed:
            return None
        promise.contributed = True
        return Entropy(commitment=promise.commitment, value=self._entropy_for(promise.commitment))

    def asked(self, room: RoomInfo, request: Start | Ready) -> None:
        if (promise := self._promise) and promise.contributed:
            promise.asked = True
            promise.started |= isinstance(request, Start) and room.host == room.you

    def saw(self, room: RoomInfo, state: State) -> Checked | None:
        """Note what this seat was shown. Returns the verdict if the hand is over."""
        dealt = next((event for event in state.events if isinstance(event, Dealt)), None)
        if dealt and (not self._hand or self._hand.dealt != dealt):
            self._hand = self._begin(room, dealt)
        if not (hand := self._hand):
            return None
        if dealt:
            _rewind(hand, state.events)
        hand.unbroken = True
        hand.events += state.events
        hand.moves += _moves_in(state.events)
        if room.you is not None:
            hand.held.append((hand.moves, room.you, sorted(state.hand)))
        if not any(isinstance(event, HandOver) for event in state.events):
            return None
        hand.over, self._revealed[hand.dealt.commitment] = True, hand.dealt
        hand.checked = hand.checked or _check(room, hand)
        return hand.checked

    def _begin(self, room: RoomInfo, dealt: Dealt) -> _Hand:
        promise, self._promise = self._promise, None
        hand = _Hand(dealt, contributed=self.is_ours(dealt))
        if promise:
            hand.fault = promise.fault
            hand.contributed &= promise.commitment == dealt.commitment and not promise.doubtful
        if self._revealed.get(dealt.commitment, dealt) != dealt:
            hand.fault = "The server used a secret that was already known."
        if self._hand and self._hand.unbroken and not self._hand.over:
            hand.fault = "The server dealt again before the hand was over."
        if promise and promise.unbroken:
            hand.fault = hand.fault or self._fault_in_deal(room, dealt, promise)
        return hand

    def _fault_in_deal(self, room: RoomInfo, dealt: Dealt, promise: _Promise) -> str | None:
        """What is wrong with a deal that we saw happen."""
        if dealt.commitment != promise.commitment:
            return "The server dealt from another secret than the one it promised."
        for seat, (player, share) in enumerate(zip(room.seats, dealt.entropy, strict=False)):
            if share and player.kind != "human":
                return "The server added randomness of its own, in a bot's seat."
            if seat == room.you and share != self._entropy_for(dealt.commitment):
                if share:
                    return "The server replaced your randomness with its own."
                waited = dealt.number > 1 and promise.asked and promise.waiting
                if (promise.started or waited) and not promise.refused:
                    return "The server left your randomness out of the shuffle."
        return None

    def _entropy_for(self, commitment: str) -> str:
        # Tied to the commitment, and the same after a restart, since the salt is in the saved seat.
        return hmac.new(self._salt.encode(), commitment.encode(), "sha256").hexdigest()


def _moves_in(events: list[Event]) -> int:
    return sum(isinstance(event, Played | Drew | Passed) for event in events)


def _rewind(hand: _Hand, retold: list[Event]) -> None:
    """The hand is told again from its deal. After a power cut, that can be a shorter story."""
    pairs = enumerate(zip(hand.events, retold, strict=False))
    agreed = next((at for at, (old, new) in pairs if old != new), len(retold))
    if agreed < len(hand.events):
        moves = _moves_in(retold[:agreed])
        hand.held = [seen for seen in hand.held if seen[0] <= moves]
        hand.over, hand.checked = False, None
    hand.events, hand.moves = [], 0


def _check(room: RoomInfo, hand: _Hand) -> Checked | None:
    players = [Player(name=seat.name, kind=seat.kind, level=seat.level) for seat in room.seats]
    try:
        record = HandRecord(rules=room.rules, players=players, events=list(hand.events))
    except ValidationError:
        return None
    verdict: Verdict
    if fault := hand.fault or _misplaced_card(record, hand):
        verdict, message = "tampered", f"This deal was not fair! {fault}"
    elif hand.contributed:
        verdict, message = "fair", "Deal checked: fair."
    else:
        verdict, message = "partial", "Deal checked, but shuffled without you."
    return Checked(record, room.you, verdict, message)


def _misplaced_card(record: HandRecord, hand: _Hand) -> str | None:
    try:
        positions = replay(record)
    except Tampered as tampered:
        return str(tampered)
    for moves, seat, cards in hand.held:
        hands = positions[moves].hands if moves < len(positions) else []
        if seat >= len(hands) or sorted(hands[seat]) != cards:
            return "The cards you were given are not the ones that the shuffle gave you."
    return None
