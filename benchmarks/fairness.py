"""What one address can do to another table: `python -m benchmarks.fairness [LOAD ...]`.

A server runs on loopback with its default limits. For each load in turn, a second process sends one
kind of request, at its largest and as fast as the limits allow, while this one times the moves of
another table. The exit status is 1 if any load takes that table past the targets.
"""

import argparse
import asyncio
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import perf_counter, time

import uvloop

from benchmarks.loads import LOADS, Target, prepare, send_load
from benchmarks.players import time_a_move
from benchmarks.processes import cpu_seconds, fresh_server
from benchmarks.reports import p99, print_heading, print_row
from tests.support.peers import table
from tests.support.servers import ServerProcess

MOST_SLOWDOWN = 2.0  # of the median move
MOST_P99_SECONDS = 0.025
_MOVE_EVERY_SECONDS = 0.01
_SECONDS_TO_CONNECT = 2.0


async def time_moves(url: str, seconds: float) -> list[float]:
    """From sending each move to both players having it. A slow move counts once for each move
    that it held up, or the slowest moments would be the ones least often sampled."""
    peers, taken = await table(url, 2, rules={"target": 10_000}), []
    due = perf_counter()
    for _ in range(round(seconds / _MOVE_EVERY_SECONDS)):
        await asyncio.sleep(max(due - perf_counter(), 0))
        began = perf_counter()
        took = await time_a_move(peers)
        held_up = int(took / _MOVE_EVERY_SECONDS)
        taken += [took - missed * _MOVE_EVERY_SECONDS for missed in range(held_up + 1)]
        due = began + _MOVE_EVERY_SECONDS
    for peer in peers:
        await peer.close()
    return taken


async def until_idle(server: ServerProcess) -> None:
    """Let the server finish what it was sent, for up to a minute."""
    for _ in range(120):
        cpu = cpu_seconds(server.process.pid)
        await asyncio.sleep(0.5)
        if cpu_seconds(server.process.pid) - cpu < 0.015:
            return


async def main(server: ServerProcess, names: list[str], seconds: float, neighbours: bool) -> bool:
    loop, target, passed = asyncio.get_running_loop(), await prepare(server.url), True
    times = "Quiet median, ms", "Median, ms", "p99, ms"
    print_heading("Load", "Server's cores", *times, "Within targets")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as sender:
        await loop.run_in_executor(sender, Target, *target)  # so that it has started
        for number, name in enumerate(names, 10):
            quiet = median(await time_moves(server.url, seconds / 2))
            begin_at = time() + _SECONDS_TO_CONNECT
            address = "127.0.0.1" if neighbours else f"127.0.0.{number}"
            job = name, target, address, begin_at, seconds + 0.2
            sending = loop.run_in_executor(sender, send_load, *job)
            await asyncio.sleep(begin_at - time() - 0.05)
            cpu, began = cpu_seconds(server.process.pid), perf_counter()
            taken = await time_moves(server.url, seconds)
            cores = (cpu_seconds(server.process.pid) - cpu) / (perf_counter() - began)
            await sending
            usual, slow = median(taken), p99(taken)
            within = usual <= MOST_SLOWDOWN * quiet and slow < MOST_P99_SECONDS
            passed &= within
            figures = f"{1000 * quiet:.2f}", f"{1000 * usual:.2f}", f"{1000 * slow:.1f}"
            print_row(name, f"{cores:.2f}", *figures, "yes" if within else "NO")
            await until_idle(server)
    return passed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loads", nargs="*", metavar="LOAD", help=f"any of: {', '.join(LOADS)}")
    parser.add_argument("--seconds", type=float, default=6, help="of each load")
    parser.add_argument("--same-address", action="store_true", help="as the table that is timed")
    options = parser.parse_args()
    if unknown := set(options.loads) - set(LOADS):
        parser.error(f"no such load: {', '.join(unknown)}")
    with fresh_server() as server:
        names = options.loads or list(LOADS)
        passed = uvloop.run(main(server, names, options.seconds, options.same_address))
    sys.exit(0 if passed else 1)
