"""Bots at a table with no server, shown what a server would show them."""

from collections.abc import Sequence
from random import Random

from eights_protocol.bot import Bot
from eights_protocol.cards import Move
from eights_protocol.rules import Rules
from eights_protocol.scoring import starting_scores
from eights_protocol.shuffle import Shuffle
from eights_protocol.updates import RoomInfo, SeatInfo
from eights_server.bots.levels import NAMES
from eights_server.game.hand import Outcome
from eights_server.game.match import Match
from eights_server.game.view import state_for


def rooms_for(rules: Rules, seats: int) -> list[RoomInfo]:
    """The `room` that each seat of a table of bots is sent."""
    rules = rules.for_seats(seats)
    players = [SeatInfo(name=name, kind="bot") for name in NAMES[:seats]]
    return [
        RoomInfo(code="ARENA", host=0, phase="playing", rules=rules, seats=players, you=seat)
        for seat in range(seats)
    ]


def seeded_shuffle(random: Random, seats: int) -> Shuffle:
    return Shuffle(random.randbytes(32).hex(), [None] * seats)


def first_hand(rules: Rules, seats: int, dealer: int, random: Random) -> Match:
    """A new match, with no cut for dealer."""
    shuffle = seeded_shuffle(random, seats)
    return Match.deal(rules, shuffle, 1, dealer, starting_scores(rules, seats))


def next_move(match: Match, bots: Sequence[Bot], rooms: Sequence[RoomInfo]) -> Move:
    seat, legal = match.hand.turn, match.hand.legal
    return legal[0] if len(legal) == 1 else bots[seat].choose(rooms[seat], state_for(match, seat))


def play_out(match: Match, bots: Sequence[Bot], rooms: Sequence[RoomInfo]) -> Outcome:
    """Play the current hand to its end."""
    while not match.hand.outcome:
        match.apply(next_move(match, bots, rooms))
    return match.hand.outcome
