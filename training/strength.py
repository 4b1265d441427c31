"""Print the strength table of docs/bots.md: each preset and each house rule, in the arena."""

import argparse
import os
from typing import Final

from eights_protocol.rules import Rules
from eights_server.arena.contest import Contest
from eights_server.arena.results import Proportion

_RULES: Final = {
    "`classic`": Rules(hands=1),
    "`family`": Rules(preset="family", hands=1),
    "`party`": Rules(preset="party", hands=1),
    "`countdown`": Rules(preset="countdown"),
    "`deal` 3": Rules(deal=3, hands=1),
    "`skip` 7, `reverse_on` king": Rules(skip="7", reverse=True, reverse_on="king", hands=1),
    "`draw_four`, `stacking`": Rules(draw_four=True, stacking=True, hands=1),
    "`sets`": Rules(sets=True, hands=1),
    "`last_card_penalty` 2": Rules(last_card_penalty=2, hands=1),
}

# Hands for each table size. Skill counts for less at a bigger table, so it takes more to show it.
_HANDS: Final = {2: 1500, 4: 3000, 7: 30_000}
_HANDS_IN_COUNTDOWN: Final = 15  # roughly


def percent(share: Proportion) -> str:
    """A share and half of its 95% interval: "68.1% ± 0.4"."""
    low, high = share.interval
    return f"{share.rate:.1%} ± {50 * (high - low):.1f}"


def _won(a: str, b: str, rules: Rules, seats: int, hands: int, seed: int) -> Proportion:
    """A countdown is played in whole matches, since its hands differ as the numbers fall."""
    matches = rules.scoring == "countdown"
    games = hands // _HANDS_IN_COUNTDOWN if matches else hands
    results = Contest(a, b, seats, rules, games, matches, seed).run(os.cpu_count() or 1)
    return results.matches if matches else results.hands


def report(a: str, b: str, scale: float, seed: int) -> None:
    print("| rules |", *(f"{seats} seats (par {1 / seats:.1%}) |" for seats in _HANDS))
    print("|---" * (1 + len(_HANDS)) + "|")
    for name, rules in _RULES.items():
        won = [_won(a, b, rules, seats, int(scale * n), seed) for seats, n in _HANDS.items()]
        print(f"| {name} |", *(f"{percent(share)} |" for share in won), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("a", nargs="?", default="hard", help="the bot to measure")
    parser.add_argument("b", nargs="?", default="medium", help="the bot in all the other seats")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--seed", type=int, default=1)
    report(**vars(parser.parse_args()))
