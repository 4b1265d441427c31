"""Train the hard bot, mostly against itself and a pool of its earlier selves.

A run is a number of rounds, each seeded on its own. It picks up from the last round that it finds
in its folder, and gives the same weights however often it was stopped.
"""

import argparse
import gc
import random
import time
from collections import defaultdict
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

from eights_server.arena.results import Proportion, Results
from eights_server.bots.hard.bot import OUTPUTS
from eights_server.bots.hard.features import WIDTH
from eights_server.bots.hard.network import Matrix, Network
from training.learning import new_network
from training.ppo import policy_gradients
from training.rollout import Rollout
from training.run import Run, load_policy

_SIZES: Final = (WIDTH, 160, 96, 64, len(OUTPUTS))
_WORKERS: Final = 2
_WARMING_STEPS: Final = 30  # while the optimiser learns the scale of the gradients
_COLD_ENTROPY: Final = 0.3  # the share of the bonus for exploring that is left at the end


@dataclass(frozen=True)
class Plan:
    """How to train. The rate and the bonus for exploring fall over the last `cooling` rounds."""

    folder: Path
    start: Path | None = None
    rivals: tuple[Path, ...] = ()
    seed: int = 8
    rounds: int = 60
    cooling: int = 35
    rate: float = 0.001
    entropy: float = 0.004
    steps: int = 100  # in a round
    batch: int = 2048  # choices for each worker and step
    tables: int = 192  # for each worker


class Assignment(NamedTuple):
    """One worker's part in one round: its seed, its tables and the earlier selves at them."""

    seed: str
    tables: int
    pool: tuple[Path, ...]


def train(plan: Plan) -> None:
    start = load_policy(plan.start) if plan.start else new_network(_SIZES, plan.seed)
    run = Run.open(plan.folder, start)
    with ExitStack() as stack:
        # An executor for each worker, since each keeps its own tables from step to step.
        workers = [
            stack.enter_context(ProcessPoolExecutor(1, initializer=gc.disable))
            for _ in range(_WORKERS)
        ]
        while run.rounds < plan.rounds:
            began = time.monotonic()
            assignments = {worker: _assignment(plan, run, at) for at, worker in enumerate(workers)}
            _train_round(plan, run, assignments)
            run.rounds += 1
            run.save(plan.folder)
            seconds = time.monotonic() - began
            print(f"round {run.rounds}, {seconds:.0f} s: {_report(assignments)}", flush=True)


def _assignment(plan: Plan, run: Run, worker: int) -> Assignment:
    seed = f"policy {plan.seed} {run.rounds + 1} {worker}"
    earlier = run.earlier_self(plan.folder, random.Random(seed))
    return Assignment(seed, plan.tables, (*plan.rivals, earlier))


def _train_round(plan: Plan, run: Run, assignments: dict[ProcessPoolExecutor, Assignment]) -> None:
    def heat(step: int) -> float:
        return min(1, (plan.rounds - run.rounds - step / plan.steps) / plan.cooling)

    def submit(step: int) -> list[Future[list[Matrix]]]:
        layers = [layer.copy() for layer in run.optimiser.layers]
        entropy = plan.entropy * (_COLD_ENTROPY + (1 - _COLD_ENTROPY) * heat(step))
        return [
            worker.submit(_work, assignment, layers, plan.batch, entropy)
            for worker, assignment in assignments.items()
        ]

    # The workers are kept one step ahead, so that they never wait for the optimiser.
    ahead = submit(0)
    for step in range(plan.steps):
        jobs, ahead = ahead, submit(step + 1) if step + 1 < plan.steps else []
        found = zip(*(job.result() for job in jobs), strict=True)
        warmth = min(1, (run.steps + 1) / _WARMING_STEPS)
        run.step([sum(parts) / len(jobs) for parts in found], plan.rate * warmth * heat(step))


@lru_cache(maxsize=1)
def _rollout(assignment: Assignment) -> Rollout:
    random.seed(assignment.seed)  # for the easy bot
    *rivals, earlier = assignment.pool
    pool = {path.stem: load_policy(path) for path in rivals} | {"earlier": load_policy(earlier)}
    return Rollout(assignment.seed, assignment.tables, pool)


def _work(assignment: Assignment, layers: list[Matrix], batch: int, entropy: float) -> list[Matrix]:
    learner = Network(layers)
    return policy_gradients(learner, _rollout(assignment).collect(learner, batch), entropy)


def _results_by_kind(assignment: Assignment) -> dict[str, Results]:
    return _rollout(assignment).results_by_kind


def _report(assignments: dict[ProcessPoolExecutor, Assignment]) -> str:
    """How the round's hands went. The learner explores, so it wins less than its weights can."""
    totals: defaultdict[str, Results] = defaultdict(Results)
    for worker, assignment in assignments.items():
        for kind, results in worker.submit(_results_by_kind, assignment).result().items():
            totals[kind] += results

    duels = [kind for kind in sorted(totals) if kind.startswith("classic/2/")]
    rivals = [kind for kind in duels if not kind.endswith(("/learner", "/easy"))]
    shares: dict[str, Proportion] = {
        **{f"{kind} won": totals[kind].hands for kind in [*rivals, "classic/4/medium"]},
        "party/7/learner at the reshuffle limit": totals["party/7/learner"].at_limit,
    }
    return ", ".join(f"{name} {it.rate:.1%} of {it.of}" for name, it in shares.items() if it.of)


def _plan_from_arguments() -> Plan:
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    add = parser.add_argument
    add("folder", type=Path, help="for each round's weights, as ROUND.npz")
    add("--start", type=Path, help="the weights that a new run begins with (default: random ones)")
    add("--rivals", type=Path, nargs="+", help="weights that are always in the pool")
    add("--seed", type=int)
    add("--rounds", type=int, help="stop after this round")
    add("--cooling", type=int, help="the last rounds, over which the rate falls to zero")
    add("--rate", type=float, help="the learning rate")
    add("--entropy", type=float, help="the bonus for exploring")
    given = vars(parser.parse_args())
    return Plan(**given | {"rivals": tuple(given.get("rivals", ()))})


if __name__ == "__main__":
    train(_plan_from_arguments())
