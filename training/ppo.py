"""The hard bot's loss: clipped policy gradient (PPO), and the errors of its two predictions."""

from itertools import chain
from typing import Final

import numpy as np

from eights_server.bots.hard.bot import LIKING, NO_ANSWER, REWARD
from eights_server.bots.hard.network import Matrix, Network
from training.learning import gradients, sigmoid, softmax
from training.table import Choice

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
    push = np.where(unclipped, advantage * np.minimum(ratio, 2), 0)
    logs = np.log(chances)
    mean_log = np.add.reduceat(chances * logs, starts).repeat(sizes)

    slope = np.zeros_like(outputs)
    slope[:, LIKING] = chances * (push.repeat(sizes) + entropy * (logs - mean_log))
    slope[picked, LIKING] -= push
    slope[picked, REWARD] = _REWARD_WEIGHT * (outputs[picked, REWARD] - earned)
    slope[:, NO_ANSWER] = _NO_ANSWER_WEIGHT * (sigmoid(outputs[:, NO_ANSWER]) - no_answer)
    return gradients(network, activations, slope / len(batch))
