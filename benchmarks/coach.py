"""Hints, reviews, practice and the arena, as users call them: `python -m benchmarks.coach`."""

import asyncio
import random
import sys
from pathlib import Path
from time import perf_counter

import uvloop

from benchmarks.players import next_state, time_a_move
from benchmarks.processes import fresh_server, time_to_exit
from benchmarks.reports import print_heading, print_times
from eights_protocol.handshake import REVISION
from eights_protocol.rules import Rules
from eights_server.game.match import Match
from tests.support.peers import Peer, table
from tests.support.positions import seeded


def review_request(rules: Rules, seats: int, least_moves: int) -> dict[str, object]:
    """The first of some seeded hands of random play that is long enough."""
    for seed in range(10_000):
        match, chance, moves = Match.begin(rules, seats, seeded(seed, seats)), random.Random(0), []
        dealt = match.events[-1]
        while legal := match.hand.legal:
            moves.append(legal[-1] if chance.random() < 0.1 else chance.choice(legal))
            match.apply(moves[-1])
        if least_moves <= len(moves) < 1.5 * least_moves:
            deal = {"dealt": dealt.model_dump(), "secret": match.hand.shuffle.secret}
            return deal | {"rules": rules.model_dump(), "moves": " ".join(moves), "seat": 0}
    raise LookupError("no hand was that long")


async def round_trip(peer: Peer, kind: str, answer: str, **fields: object) -> float:
    began = perf_counter()
    await peer.send(kind, **fields)
    await peer.expect(answer)
    return perf_counter() - began


async def hints(url: str, seats: int) -> list[float]:
    (peer,), taken = await table(url, 1, seats=seats, rules={"preset": "party"}), []
    while len(taken) < 1000:
        if peer.state["legal"]:
            taken.append(await round_trip(peer, "ask_hint", "hint", seq=peer.state["seq"]))
            await peer.move(peer.last["hint"]["move"])
        await next_state(peer)
    return taken


async def practice(url: str, hand: dict[str, object]) -> float:
    """Try a hand from just before its last move."""
    peer = await Peer.hello(url, revision=REVISION)
    moves = str(hand["moves"]).rpartition(" ")[0]
    position = {name: hand[name] for name in ("dealt", "secret", "seat")} | {"moves": moves}
    taken = await round_trip(
        peer, "create", "state", seats=2, rules=hand["rules"], practice=position
    )
    await peer.close()
    return taken


async def moves(url: str) -> list[float]:
    peers = await table(url, 2)
    return [await time_a_move(peers) for _ in range(2000)]


async def main(url: str) -> None:
    print_heading("Round trip", "Median, ms", "p99, ms")
    for seats in (2, 7):
        print_times(f"A hint, {seats} seats", await hints(url, seats))
    reviewer = await Peer.hello(url)
    for request in (review_request(Rules(), 2, 40), review_request(Rules(free_draw=True), 2, 1000)):
        taken = [await round_trip(reviewer, "ask_review", "review", **request) for _ in range(10)]
        length = f"{len(reviewer.last['review']['chances']) - 1:,} moves"
        print_times(f"A review of {length}", taken)
        print_times(f"Practice after {length}", [await practice(url, request) for _ in range(10)])

    async def keep_reviewing() -> None:
        while True:
            await round_trip(reviewer, "ask_review", "review", **request)

    print_times("A move", await moves(url))
    reviewing = asyncio.create_task(keep_reviewing())
    print_times("A move, while the server reviews without a break", await moves(url))
    reviewing.cancel()


def arena() -> None:
    command = [Path(sys.executable).with_name("eights-arena"), "hard", "medium", "--json"]
    for hands in (100, 20_000):
        seconds = time_to_exit(*command, "--hands", hands)
        print(f"\neights-arena hard medium --hands {hands}: {seconds:.1f} s")


if __name__ == "__main__":
    with fresh_server("--no-limits") as server:
        uvloop.run(main(server.url))
    arena()
