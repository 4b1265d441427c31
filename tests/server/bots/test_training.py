import numpy as np
import pytest

from eights_server.bots.features import WIDTH
from eights_server.bots.hard import LIKING, OUTPUTS
from eights_server.bots.network import Network
from training.learning import Optimiser, gradients, new_network
from training.policy import policy_gradients
from training.rollout import Rollout


def test_gradients_match_finite_differences():
    network = Network([layer.astype(float) for layer in new_network((4, 5, 2), seed=0).layers])
    inputs = np.random.default_rng(0).normal(size=(6, 4))
    before = network.activations(inputs)
    found = gradients(network, before, np.ones((6, 2)))

    network.layers[0][1, 2] += 1e-6
    slope = (network.activations(inputs)[-1] - before[-1]).sum() / 1e-6

    assert found[0][1, 2] == pytest.approx(slope, rel=1e-3)


def test_training_makes_rewarded_moves_likelier():
    network = new_network((WIDTH, 16, len(OUTPUTS)), seed=0)
    batch = Rollout("seed", tables=4).collect(network, 64)
    for choice in batch:
        choice.earned = choice.expected + 1

    def liking():
        likings = [network([choice.rows])[:, LIKING] for choice in batch]
        return sum(each[c.picked] - each.mean() for each, c in zip(likings, batch, strict=True))

    before = liking()
    Optimiser(network, decay=0).step(policy_gradients(network, batch, entropy=0), rate=0.001)

    assert liking() > before


def test_weights_come_back_as_saved_and_other_versions_are_refused(tmp_path):
    network = new_network((3, 4, 1), seed=0)
    network.save(tmp_path / "saved.npz")
    np.savez(tmp_path / "newer.npz", *network.layers, version=2)

    assert np.allclose(Network.load(tmp_path / "saved.npz").layers[0], network.layers[0], atol=1e-3)
    with pytest.raises(ValueError, match="another version"):
        Network.load(tmp_path / "newer.npz")
