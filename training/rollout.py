"""Playing many tables at once, so that each network scores all of its moves in one call."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random
from typing import Final

import numpy as np

from eights_protocol.rules import Rules
from eights_server.arena.results import Results
from eights_server.bots.hard.bot import LIKING, REWARD
from eights_server.bots.hard.network import Matrix, Network
from training.learning import softmax
from training.mix import pick_table
from training.table import Choice, TrainingTable

# A move less likely than this adds next to nothing to the gradient, and is left out of the batch.
_NEGLIGIBLE: Final = 0.001


class Rollout:
    """Owns a set of tables, each with one earlier self from `pool` for the seats that need one.

    `results_by_kind` has seat 0's results by kind of table, such as "classic/2/medium".
    """

    def __init__(self, seed: str, tables: int, pool: Mapping[str, Network]) -> None:
        random = Random(seed)
        self.results_by_kind: defaultdict[str, Results] = defaultdict(Results)
        self._pool = pool
        self._finished: list[Choice] = []
        self._tables: list[tuple[TrainingTable, str]] = []
        for _ in range(tables):
            (rules, players), earlier = pick_table(random), random.choice([*pool])
            company = "+".join(sorted(set(players[1:]))).replace("earlier", earlier)
            plain = rules == Rules(preset=rules.preset, hands=rules.hands)
            name = rules.preset if plain else "custom"
            results = self.results_by_kind[f"{name}/{len(players)}/{company}"]
            self._tables.append(
                (TrainingTable(rules, players, random, self._finished, results), earlier)
            )
        self._noise = np.random.default_rng(random.getrandbits(64))

    def collect(self, learner: Network, count: int) -> list[Choice]:
        """Play on until `count` of the learner's choices have seen the end of their hands."""
        while len(self._finished) < count:
            self._step(learner)
        batch = self._finished[:count]
        del self._finished[:count]
        return batch

    def _step(self, learner: Network) -> None:
        learning, waiting_for = [], defaultdict(list)
        for table, earlier in self._tables:
            if table.advance() == "learner":
                learning.append(table)
            else:
                waiting_for[earlier].append(table)
        if learning:
            self._explore(learner, learning)
        for earlier, tables in waiting_for.items():
            play_best(self._pool[earlier], tables)

    def _explore(self, learner: Network, tables: list[TrainingTable]) -> None:
        """Pick a move at each table with the chances that the learner gives, and record it."""
        outputs, starts, sizes = _score(learner, tables)
        chances = softmax(outputs[:, LIKING], starts, sizes)
        # The first to finish a race of exponential clocks is a fair sample of their rates.
        rows = _best_rows(chances / self._noise.exponential(size=len(chances)), starts, sizes)
        expected = np.add.reduceat(chances * outputs[:, REWARD], starts)
        matters = chances > _NEGLIGIBLE
        matters[rows] = True
        columns = starts, rows - starts, chances[rows], expected, outputs[rows, REWARD]
        for table, start, picked, chance, before, after in zip(
            tables, *(column.tolist() for column in columns), strict=True
        ):
            kept = [at for at in range(len(table.rows)) if matters[start + at]]
            table.record(kept, picked, chance, before, after)
            table.play(picked)


def play_best(network: Network, tables: list[TrainingTable]) -> None:
    """Make the move that the network likes best at each table, as the hard bot does."""
    outputs, starts, sizes = _score(network, tables)
    picks = _best_rows(outputs[:, LIKING], starts, sizes) - starts
    for table, picked in zip(tables, picks.tolist(), strict=True):
        table.play(picked)


def _score(network: Network, tables: list[TrainingTable]) -> tuple[Matrix, np.ndarray, np.ndarray]:
    """The outputs for every table's moves, and where each table's run starts and how long it is."""
    sizes = np.array([len(table.rows) for table in tables])
    return network([row for table in tables for row in table.rows]), sizes.cumsum() - sizes, sizes


def _best_rows(values: np.ndarray, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The place of the first highest value in each run."""
    highest = np.flatnonzero(values == np.maximum.reduceat(values, starts).repeat(sizes))
    return highest[highest.searchsorted(starts)]
