"""Our server beside Colyseus and boardgame.io: `uv run python -m benchmarks.compare`.

Needs Linux and Node 22 or newer. Everything listens and connects on loopback.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.reports import print_heading, print_row
from tests.support.services import RedisProcess

PEERS = Path(__file__).with_name("peers")
FLAT_OUT = "--tables 50 --think-ms 0 --seconds 10 --warmup 8"
PACED = "--think-ms 1000 --seconds 6 --warmup 4"
NAMES = {"eights": "Crazy Eights", "colyseus": "Colyseus", "boardgameio": "boardgame.io"}


def drive(peer: str, flags: str) -> dict[str, float]:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["node", "load.mjs", "--peer", peer, *flags.split()]
    done = subprocess.run(
        command, cwd=PEERS, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed: {done.stderr[-500:]}")
    print(done.stdout, end="", file=sys.stderr)
    return json.loads(done.stdout)


def medians(runs: dict[str, tuple[str, str]], repeats: int) -> dict[str, dict[str, float]]:
    """The runs take turns, so that a busy spell on the machine falls on all of them."""
    rounds = [{name: drive(*run) for name, run in runs.items()} for _ in range(repeats)]
    return {
        name: {
            field: statistics.median(results[name][field] for results in rounds)
            for field, value in rounds[0][name].items()
            if not isinstance(value, str)
        }
        for name in runs
    }


def show(heads: list[str], rows: list[list[object]]) -> None:
    print_heading(*heads)
    for row in rows:
        print_row(*row)
    print(flush=True)


def side_by_side(repeats: int) -> None:
    def of_all(flags: str) -> dict[str, tuple[str, str]]:
        return {name: (peer, flags) for peer, name in NAMES.items()}

    four, seven = (medians(of_all(f"{FLAT_OUT} --seats {seats}"), repeats) for seats in (4, 7))
    thousand = f"{PACED} --tables 1000"
    lean = "Colyseus, smallest young heap"
    paced = medians(of_all(thousand) | {lean: ("colyseus", f"{thousand} --small-heap")}, repeats)

    def cpu(results: dict[str, dict[str, float]], name: str) -> str:
        run = results.get(name)
        return f"{run['cpu_us_per_move']:.0f} ({run['sys_us_per_move']:.0f})" if run else ""

    show(
        [
            *("Server", "µs per move (kernel): flat out, 4 seats", "flat out, 7 seats"),
            *("1,000 tables, 1 move/s", "p99 there, ms", "KiB per table"),
        ],
        [
            [
                *(name, cpu(four, name), cpu(seven, name), cpu(paced, name)),
                *(paced[name]["latency_p99_ms"], paced[name]["rss_kib_per_table"]),
            ]
            for name in paced
        ],
    )


def closest(repeats: int) -> None:
    """Where the lead is smallest, it takes more turns to tell it from the machine's noise."""
    flags, peers = f"{FLAT_OUT} --seats 4", ("eights", "colyseus")
    turns = [[drive(peer, flags)["cpu_us_per_move"] for peer in peers] for _ in range(repeats)]
    rows: list[list[object]] = [[number, *turn] for number, turn in enumerate(turns, 1)]
    rows.append(["median", *map(statistics.median, zip(*turns, strict=True))])
    show(["µs per move: flat out, 4 seats", *(NAMES[peer] for peer in peers)], rows)


def capacity(repeats: int) -> None:
    limited = "--limits --think-ms 1000 --seconds 15 --warmup 4 --tables"
    # A hand lasts most of a minute there, and the window has to hold its end and the next deal.
    bots = "--limits --bots hard --think-ms 800 --seconds 60 --warmup 30 --tables"
    runs = {f"{count:,} tables of 4 humans": f"{limited} {count}" for count in (100, 1000, 2500)}
    runs |= {f"{count:,} of 1 human, 3 hard bots": f"{bots} {count}" for count in (2500, 5000)}
    runs["50 tables flat out, after a minute"] = f"{FLAT_OUT} --warmup 60"
    show_load(medians({name: ("eights", flags) for name, flags in runs.items()}, repeats))


def stores(repeats: int) -> None:
    with tempfile.TemporaryDirectory() as folder, RedisProcess(folder) as redis:
        runs = {
            f"{store}, {load}": ("eights", f"{flags} {extra}")
            for load, flags in [("flat out", FLAT_OUT), ("1,000 tables", f"{PACED} --tables 1000")]
            for store, extra in [("SQLite", ""), ("Redis", f"--redis {redis.url}")]
        }
        show_load(medians(runs, repeats))


def show_load(results: dict[str, dict[str, float]]) -> None:
    fields = ["moves_per_s", "cpu_us_per_move", "server_cores", "latency_p50_ms", "latency_p99_ms"]
    show(
        ["Load", "Moves/s", "µs per move", "Cores", "p50, ms", "p99, ms"],
        [[name, *(run[field] for field in fields)] for name, run in results.items()],
    )


def main() -> None:
    parts = {"peers": side_by_side, "closest": closest, "capacity": capacity, "stores": stores}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, default="peers")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    if not shutil.which("node"):
        sys.exit("This needs Node 22 or newer.")
    if not (PEERS / "node_modules").exists():
        subprocess.run(["npm", "install", "--no-package-lock"], cwd=PEERS, check=True)
    parts[args.part](args.repeats)


if __name__ == "__main__":
    main()
