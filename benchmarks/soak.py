"""Hold many tables through hard kills: `uv run python -m benchmarks.soak`.

After each kill, every seat must come back at or after the last state that it saw. Then the tables
play on without a kill, to show whether memory grows. Needs Linux.
"""

import argparse
import asyncio
import random
from contextlib import suppress

import uvloop
from websockets.exceptions import ConnectionClosed

from benchmarks.players import next_state, resume
from benchmarks.processes import allow_many_sockets, fresh_server, in_groups, resident_mib
from tests.support.peers import Peer, table
from tests.support.servers import ServerProcess


async def play(peer: Peer, think: float) -> None:
    with suppress(ConnectionClosed):
        while True:
            peer.heard.clear()
            if peer.state["legal"]:
                await asyncio.sleep(think * random.uniform(0.5, 1.5))
                await peer.move(random.choice(peer.state["legal"]))
            await next_state(peer)


async def resume_and_check(url: str, before: Peer) -> Peer:
    after = await resume(url, before)
    seen, now = before.state, after.state
    assert now["seq"] >= seen["seq"], f"room {before.code} lost a move that was shown"
    if now["seq"] == seen["seq"]:
        assert (now["table"], now["hand"]) == (seen["table"], seen["hand"]), before.code
    return after


async def soak(server: ServerProcess, args: argparse.Namespace) -> None:
    options = {"seats": 3, "pace": args.think, "turn_timer": 0, "connect": {"ping_interval": None}}
    tables = await in_groups(table(server.url, 2, **options) for _ in range(args.tables))
    peers = [peer for pair in tables for peer in pair]

    def report(when: str) -> None:
        moves = sum(peer.state["seq"] for peer in peers[::2])
        print(f"{when}: {moves:,} moves, {resident_mib(server.process.pid):.1f} MiB", flush=True)

    for kill in range(1, args.kills + 1):
        playing = asyncio.gather(*(play(peer, args.think) for peer in peers))
        await asyncio.sleep(random.uniform(2, 3))
        report(f"kill {kill}")
        server.kill()
        await playing
        server.start()
        peers = await in_groups(resume_and_check(server.url, peer) for peer in peers)
    playing = asyncio.gather(*(play(peer, args.think) for peer in peers))
    for part in range(1, 7):
        await asyncio.sleep(args.seconds / 6)
        report(f"{part * args.seconds / 6:.0f} s without a kill")
    server.kill()
    await playing
    print(f"{args.tables:,} tables, {args.kills} kills: no shown move was lost.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=120, help="of play after the last kill")
    parser.add_argument("--think", type=float, default=0.2, help="seconds before each move")
    args = parser.parse_args()
    allow_many_sockets()
    with fresh_server("--no-limits") as server:
        uvloop.run(soak(server, args))


if __name__ == "__main__":
    main()
