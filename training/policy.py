"""Train the hard bot by clipped policy gradient (PPO, one pass over each batch).

A run is a number of rounds, each seeded on its own. It picks up from the last round that it finds
in its folder, and gives the same weights however often it was stopped.
"""

import argparse
import gc
import pickle
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Final

import numpy as np

from eights_server.bots.features import WIDTH
from eights_server.bots.hard import LIKING, NO_ANSWER, OUTPUTS, REWARD
from eights_server.bots.network import Matrix, Network
from training.learning import Optimiser, gradients, new_network, sigmoid, softmax
from training.rollout import Choice, Rollout

_SIZES: Final = (WIDTH, 160, 96, 64, len(OUTPUTS))
_WORKERS: Final = 2
_TABLES: Final = 192  # for each worker
_BATCH: Final = 2048  # choices for each worker and step
_STEPS: Final = 100  # in a round
_RATE: Final = 0.001
_DECAY: Final = 0.02
_ENTROPY: Final = 0.004
_CLIP: Final = 0.25
_REWARD_WEIGHT: Final = 0.5
_NO_ANSWER_WEIGHT: Final = 0.05


def policy_gradients(network: Network, batch: list[Choice], entropy: float) -> list[Matrix]:
    sizes = np.array([len(choice.no_answer) for choice in batch])
    starts = sizes.cumsum() - sizes
    picked = starts + [choice.picked for choice in batch]
    earned, expected, old_chance = np.array(
        [(choice.earned, choice.expected, choice.chance) for choice in batch], np.float32
    ).T
    no_answer = np.fromiter(chain.from_iterable(choice.no_answer for choice in batch), np.float32)
    activations = network.activations(network.inputs(choice.rows for choice in batch))
    outputs = activations[-1]
    chances = softmax(outputs[:, LIKING], starts, sizes)

    advantage, ratio = earned - expected, chances[picked] / old_chance
    unclipped = np.where(advantage > 0, ratio < 1 + _CLIP, ratio > 1 - _CLIP)
    push = advantage * np.minimum(ratio, 2) * unclipped
    logs = np.log(chances)
    mean_log = np.add.reduceat(chances * logs, starts).repeat(sizes)

    slope = np.zeros_like(outputs)
    slope[:, LIKING] = chances * (push.repeat(sizes) + entropy * (logs - mean_log))
    slope[picked, LIKING] -= push
    slope[picked, REWARD] = _REWARD_WEIGHT * (outputs[picked, REWARD] - earned)
    slope[:, NO_ANSWER] = _NO_ANSWER_WEIGHT * (sigmoid(outputs[:, NO_ANSWER]) - no_answer)
    return gradients(network, activations, slope / len(batch))


@lru_cache(maxsize=1)
def _rollout(seed: str) -> Rollout:
    random.seed(seed)  # for the easy bot
    return Rollout(seed, _TABLES)


def _work(seed: str, layers: list[Matrix], entropy: float) -> list[Matrix]:
    network = Network(layers)
    return policy_gradients(network, _rollout(seed).collect(network, _BATCH), entropy)


def _tally(seed: str) -> Counter[str]:
    return _rollout(seed).tally


def _report(tally: Counter[str]) -> str:
    def share(label: str, what: str) -> str:
        return f"{label} {what} {tally[f'{label} {what}'] / (tally[f'{label} hands'] or 1):.1%}"

    wins = [share(f"classic/{seats}/medium", "won") for seats in (2, 4, 7)]
    return ", ".join([*wins, *(share(f"{name}/7/hard", "jammed") for name in ("classic", "party"))])


def train(folder: Path, seed: int, rounds: int, cooling: int) -> None:
    """The learning rate and the bonus for exploring fall over the last `cooling` rounds."""
    folder.mkdir(parents=True, exist_ok=True)
    done = len([*folder.glob("*.state")])
    if done:
        optimiser = pickle.loads((folder / f"{done}.state").read_bytes())
    else:
        optimiser = Optimiser(new_network(_SIZES, seed), _DECAY)
    # A pool for each worker, since each keeps its own tables from step to step.
    pools = [ProcessPoolExecutor(1, initializer=gc.disable) for _ in range(_WORKERS)]
    for number in range(done + 1, rounds + 1):
        began = time.monotonic()
        workers = {f"policy {seed} {number} {at}": pool for at, pool in enumerate(pools)}
        for step in range(_STEPS):
            heat = min(1, (rounds - number + 1 - step / _STEPS) / cooling)
            entropy = _ENTROPY * (0.3 + 0.7 * heat)
            jobs = [
                pool.submit(_work, at, optimiser.layers, entropy) for at, pool in workers.items()
            ]
            found = zip(*(job.result() for job in jobs), strict=True)
            optimiser.step([sum(parts) / _WORKERS for parts in found], _RATE * heat)
        Network(optimiser.layers).save(folder / f"{number}.npz")
        (folder / f"{number}.state").write_bytes(pickle.dumps(optimiser))
        tally = sum((pool.submit(_tally, at).result() for at, pool in workers.items()), Counter())
        print(f"round {number}, {time.monotonic() - began:.0f} s: {_report(tally)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for each round's weights, as ROUND.npz")
    parser.add_argument("--seed", type=int, default=8)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--cooling", type=int, default=35)
    train(**vars(parser.parse_args()))
