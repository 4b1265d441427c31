"""Hints, reviews and the arena, timed as their users call them: `python -m benchmarks.coach`."""

import asyncio
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import uvloop

from eights_protocol.rules import Rules
from eights_server.game.match import Match
from tests.support.peers import Peer, table, take_turns
from tests.support.positions import seeded
from tests.support.servers import ServerProcess


def report(what: str, seconds: list[float]) -> None:
    slow = quantiles(seconds, n=100, method="inclusive")[-1]
    print(f"| {what} | {1000 * median(seconds):.2f} | {1000 * slow:.2f} |", flush=True)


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
        elif peer.state["table"]["turn"] is None:
            await peer.send("ready")
        await peer.expect("state")
    return taken


async def moves(url: str) -> list[float]:
    peers, taken = await table(url, 2), []
    for _ in range(2000):
        began = perf_counter()
        await take_turns(peers, 1)
        taken.append(perf_counter() - began)
    return taken


async def main(url: str) -> None:
    print("| Round trip | Median, ms | p99, ms |\n|---|---|---|")
    for seats in (2, 7):
        report(f"A hint, {seats} seats", await hints(url, seats))
    reviewer = await Peer.hello(url)
    for request in (review_request(Rules(), 2, 40), review_request(Rules(free_draw=True), 2, 1000)):
        taken = [await round_trip(reviewer, "ask_review", "review", **request) for _ in range(10)]
        report(f"A review of {len(reviewer.last['review']['chances']) - 1:,} moves", taken)

    async def keep_reviewing() -> None:
        while True:
            await round_trip(reviewer, "ask_review", "review", **request)

    report("A move", await moves(url))
    reviewing = asyncio.create_task(keep_reviewing())
    report("A move, while the server reviews without a break", await moves(url))
    reviewing.cancel()


def arena() -> None:
    command = [Path(sys.executable).with_name("eights-arena"), "hard", "medium", "--json"]
    for hands in (100, 20_000):
        began = perf_counter()
        subprocess.run([*command, "--hands", str(hands)], check=True, capture_output=True)
        print(f"\neights-arena hard medium --hands {hands}: {perf_counter() - began:.1f} s")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder, "data"), "--no-limits") as server,
    ):
        uvloop.run(main(server.url))
    arena()
