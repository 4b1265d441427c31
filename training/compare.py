"""Play saved weights against a table of other weights, or of easy or medium, as hard would."""

import argparse
import random
from collections import defaultdict
from math import ceil
from pathlib import Path
from typing import Final

from eights_protocol.rules import PRESETS, Rules
from eights_server.arena.tally import Share, Tally
from eights_server.bots.hard.network import Network
from training.mix import Player
from training.rollout import play_best
from training.run import load_policy
from training.strength import percent
from training.table import Table

_TABLES: Final = 200


def compare(
    network: Network, rival: Network | Player, rules: Rules, seats: int, matches: int, seed: int
) -> Share:
    """The share of the matches that `network` wins. With the rule `hands = 1`, each is one hand.

    Every table plays the same number, since stopping at a total would favour the short ones.
    """
    random.seed(seed)  # for the easy bot
    others: Player = "earlier" if isinstance(rival, Network) else rival
    players: list[Player] = ["learner", *[others] * (seats - 1)]
    networks = {"learner": network, "earlier": rival}
    tallies = [Tally() for _ in range(min(matches, _TABLES))]
    playing = {
        Table(rules, players, random.Random(f"compare {seed} {at}"), [], tally): tally
        for at, tally in enumerate(tallies)
    }
    each = ceil(matches / len(tallies))
    while playing:
        waiting_for = defaultdict(list)
        for table in playing:
            waiting_for[table.advance()].append(table)
        for player, tables in waiting_for.items():
            play_best(networks[player], tables)
        playing = {table: tally for table, tally in playing.items() if tally.matches.of < each}
    total = Tally()
    for tally in tallies:
        total += tally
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
