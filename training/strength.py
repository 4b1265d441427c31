"""Print the strength table of docs/bots.md: every table size in every preset, in the arena."""

import argparse
import os

from eights_protocol.fields import MAX_SEATS, MIN_SEATS
from eights_protocol.rules import PRESETS, Rules
from eights_server.arena.contest import Contest
from eights_server.arena.results import Proportion, Results


def _play(a: str, b: str, seats: int, preset: str, hands: int, seed: int) -> Results:
    contest = Contest(a, b, seats, Rules(preset=preset, hands=1), hands, False, seed)
    return contest.run(os.cpu_count() or 1)


def percent(share: Proportion) -> str:
    """A share and half of its 95% interval: "68.1% ± 0.4"."""
    low, high = share.interval
    return f"{share.rate:.1%} ± {50 * (high - low):.1f}"


def report(hands: int, seed: int) -> None:
    print("| rules | seats | par | medium against easy | hard against medium | at the limit |")
    print("|---|---|---|---|---|---|")
    for preset in PRESETS:
        for seats in range(MIN_SEATS, MAX_SEATS + 1):
            medium = _play("medium", "easy", seats, preset, hands, seed).hands
            hard = _play("hard", "medium", seats, preset, hands, seed).hands
            at_limit = _play("hard", "hard", seats, preset, hands // 20, seed).at_limit
            cells = (
                preset,
                seats,
                f"{1 / seats:.1%}",
                percent(medium),
                percent(hard),
                f"{at_limit.rate:.2%}",
            )
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=50_000, help="for each figure")
    parser.add_argument("--seed", type=int, default=1)
    report(**vars(parser.parse_args()))
