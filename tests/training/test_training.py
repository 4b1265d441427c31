import numpy as np
import pytest

from eights_protocol.rules import Rules
from eights_server.arena.contest import Contest
from eights_server.bots.hard.bot import LIKING, OUTPUTS, POLICY
from eights_server.bots.hard.features import WIDTH
from eights_server.bots.hard.network import Network, shipped
from training.compare import compare
from training.learning import Optimiser, gradients, new_network, with_inputs
from training.policy import Plan, train
from training.ppo import policy_gradients
from training.rollout import Rollout
from training.run import Run


def small_network():
    return new_network((WIDTH, 16, len(OUTPUTS)), seed=0)


def test_gradients_match_finite_differences():
    network = Network([layer.astype(float) for layer in new_network((4, 5, 2), seed=0).layers])
    inputs = np.random.default_rng(0).normal(size=(6, 4))
    before = network.activations(inputs)
    found = gradients(network, before, np.ones((6, 2)))

    network.layers[0][1, 2] += 1e-6
    slope = (network.activations(inputs)[-1] - before[-1]).sum() / 1e-6

    assert found[0][1, 2] == pytest.approx(slope, rel=1e-3)


def test_training_makes_rewarded_moves_likelier():
    network = small_network()
    batch = Rollout("seed", tables=4, pool={"earlier": small_network()}).collect(network, 64)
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


def test_appended_inputs_change_nothing_until_they_are_trained():
    network = new_network((3, 4, 2), seed=0)
    inputs = np.random.default_rng(0).normal(size=(6, 5)).astype(np.float32)

    wider = with_inputs(network, 5).activations(inputs)[-1]

    assert np.allclose(wider, network.activations(inputs[:, :3])[-1])


def test_a_run_saves_the_average_of_its_recent_weights(tmp_path):
    run = Run.open(tmp_path, new_network((3, 1), seed=0))
    seen = []
    for _ in range(20):
        run.step([np.ones((4, 1), np.float32)], rate=0.1)
        seen.append(run.optimiser.layers[0].sum())
    run.save(tmp_path)

    assert seen[-1] + 0.1 < Network.load(tmp_path / "0.npz").layers[0].sum() < seen[10]


def test_a_run_that_was_stopped_ends_with_the_same_weights(tmp_path):
    start = tmp_path / "start.npz"
    small_network().save(start)

    def weights_after(folder, *stops):
        for rounds in stops:
            plan = Plan(
                folder, start, (start,), rounds=rounds, cooling=1, steps=1, batch=16, tables=2
            )
            train(plan)
        return Network.load(folder / f"{stops[-1]}.npz").layers[-1]

    unbroken = weights_after(tmp_path / "unbroken", 2)

    assert np.array_equal(weights_after(tmp_path / "stopped", 1, 2), unbroken)
    assert not np.array_equal(Network.load(start).layers[-1], unbroken)


def test_the_outsider_is_a_real_opponent_under_house_rules_too():
    rules = Rules(preset="countdown", last_card_penalty=2, hands=1)
    contest = Contest("training.outsider:Outsider", "easy", 2, rules, 200, False, seed=1)

    assert contest.run(jobs=1).hands.interval[0] > 0.5


def test_a_comparison_finds_trained_weights_stronger_from_either_side():
    trained, untrained, rules = shipped(POLICY), small_network(), Rules(hands=1)

    assert compare(trained, untrained, rules, seats=2, matches=40, seed=1).rate > 0.6
    assert compare(untrained, trained, rules, seats=2, matches=40, seed=1).rate < 0.4
