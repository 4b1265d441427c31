"""Play saved weights against a table of other weights, or of easy or medium, as hard would."""

import argparse
import random
from collections import defaultdict
from math import ceil
from pathlib import Path
from typing import Final

from eights_protocol.rules import PRESETS, Rules
from eights_server.arena.results import Proportion, Results
from eights_server.bots.hard.network import Network
from training.mix import Role
from training.rollout import play_best
from training.run import load_policy
from training.strength import percent
from training.table import TrainingTable

_TABLES: Final = 200


def compare(
    network: Network, rival: Network | Role, rules: Rules, seats: int, matches: int, seed: int
) -> Proportion:
    """The share of the matches that `network` wins. With the rule `hands = 1`, each is one hand.

    Every table plays the same number, since stopping at a total would favour the short ones.
    """
    random.seed(seed)  # for the easy bot
    others: Role = "earlier" if isinstance(rival, Network) else rival
    players: list[Role] = ["learner", *[others] * (seats - 1)]
    networks = {"learner": network, "earlier": rival}
    all_results = [Results() for _ in range(min(matches, _TABLES))]
    playing = {
        TrainingTable(rules, players, random.Random(f"compare {seed} {at}"), [], results): results
        for at, results in enumerate(all_results)
    }
    each = ceil(matches / len(all_results))
    while playing:
        waiting_for = defaultdict(list)
        for table in playing:
            waiting_for[table.advance()].append(table)
        for player, tables in waiting_for.items():
            play_best(networks[player], tables)
        playing = {
            table: results for table, results in playing.items() if results.matches.of < each
        }
    total = Results()
    for results in all_results:
        total += results
    return total.matches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("weights", type=Path, help="the .npz file to measure")
    add("rival", help="easy, medium or another .npz file")
    add("--seats", type=int, default=2)
    add("--rules", choices=[*PRESETS], default="classic")
    add("--hands", type=int, default=10_000, help="play this many single hands")
    add("--matches", type=int, help="play this many whole matches instead")
    add("--seed", type=int, default=1)
    args = parser.parse_args()
    rival = args.rival if args.rival in ("easy", "medium") else load_policy(Path(args.rival))
    rules = Rules(preset=args.rules, hands=None if args.matches else 1)
    games, unit = (args.matches, "matches") if args.matches else (args.hands, "hands")
    won = compare(load_policy(args.weights), rival, rules, args.seats, games, args.seed)
    print(
        f"{args.weights} against {args.rival}, {args.seats} seats, {args.rules}: "
        f"{percent(won)} of {won.of:,} {unit}"
    )


if __name__ == "__main__":
    main()
