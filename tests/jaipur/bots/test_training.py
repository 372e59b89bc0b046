import json
from random import Random

import numpy as np
import pytest

from jaipur import rules
from jaipur.bots import features
from jaipur.bots import tables as t
from jaipur.bots.evaluation import Evaluation
from jaipur.bots.network import WEIGHTS, load_weights, read_weights
from jaipur.bots.policy import count_parts
from jaipur.training.__main__ import main
from jaipur.training.learning import Learner, build_network, copy_network
from jaipur.training.recipes import RECIPES
from jaipur.training.self_play import prepare_lesson

TABLES, _ = t.encode_positions([rules.deal(Random(seed)) for seed in range(40)])


def as_stored(stages):
    return json.loads(json.dumps([stage._asdict() for stage in stages]))


def test_each_feature_has_a_name_of_its_own():
    names = features.list_feature_names()
    assert len(set(names)) == len(names) == len(features.compute_features(TABLES)) == 174
    named = dict(zip(names, features.compute_features(TABLES)[:, 0], strict=True))
    assert named["cards in the deck"] == 40 / 16
    assert named["tokens left: leather"] == 9 / 4
    assert named["bonus tokens left: 5"] == 1


@pytest.mark.parametrize("level", RECIPES)
def test_the_shipped_weights_hold_their_recipe(level):
    assert load_weights(level).recipe == as_stored(RECIPES[level])


@pytest.mark.parametrize(
    "change",
    [
        lambda rows: [("another name", *rows[0][1:]), *rows[1:]],
        lambda rows: [(rows[0][0], *rows[1][1:]), *rows[1:]],
        lambda rows: [rows[1], rows[0], *rows[2:]],
    ],
    ids=["name", "formula", "order"],
)
def test_weights_are_refused_once_a_feature_changes(monkeypatch, change):
    read_weights(WEIGHTS / "hard.npz")
    measure = features._measure
    monkeypatch.setattr(features, "_measure", lambda after: change(measure(after)))
    monkeypatch.setattr("jaipur.bots.network.hash_features", features.hash_features.__wrapped__)
    with pytest.raises(ValueError, match=r"hard\.npz was not fitted to today's features"):
        read_weights(WEIGHTS / "hard.npz")


def test_a_short_training_writes_weights_that_load_with_their_recipe(monkeypatch, tmp_path):
    stages = [stage._replace(rounds=8, batch=128) for stage in RECIPES["hard"]]
    monkeypatch.setitem(RECIPES, "hard", stages)
    main(["hard", "--generations", "1", "--output", str(tmp_path / "mine.npz")])
    weights = read_weights(tmp_path / "mine.npz")
    assert weights.recipe == as_stored(stage._replace(generations=1) for stage in stages)
    assert weights.policy.run(TABLES).shape == (40, count_parts())
    assert 0 < Evaluation(weights).evaluate(TABLES).std() < 0.5


def test_training_teaches_that_a_lead_is_good(monkeypatch, tmp_path):
    monkeypatch.setitem(RECIPES, "medium", [RECIPES["medium"][0]._replace(rounds=32, batch=64)])
    main(["medium", "--generations", "4", "--output", str(tmp_path / "mine.npz")])
    ahead = TABLES.copy()
    ahead[t.LEAD] += 20
    evaluate = Evaluation(read_weights(tmp_path / "mine.npz")).evaluate
    assert (evaluate(ahead) > evaluate(TABLES) + 0.025).all()  # Random weights give about 0.004.


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["--generations", "0"], "1 or more"), (["--output", "no/such.npz"], "folder that exists")]
)
def test_wrong_arguments_are_refused_before_any_training(capsys, arguments, cause):
    with pytest.raises(SystemExit):
        main(["medium", *arguments])
    assert cause in capsys.readouterr().err


def test_a_widened_network_gives_the_same_outputs():
    generator = np.random.default_rng(0)
    narrow, wide = build_network((8, 4), 1, generator), build_network((16, 6), 1, generator)
    copy_network(narrow, wide)
    assert wide.run(TABLES) == pytest.approx(narrow.run(TABLES), abs=1e-6)


@pytest.mark.parametrize("optimiser", ["adam", "soap"])
def test_a_policy_learns_its_lesson(optimiser):
    lesson = prepare_lesson(Evaluation(load_weights("medium")), TABLES)
    learner = Learner(build_network((32,), count_parts(), np.random.default_rng(0)), optimiser)

    def measure_error():
        return abs(lesson.find_error(learner.network.run(TABLES).T)).sum()

    before = measure_error()
    for _ in range(60):
        learner.learn(features.compute_features(TABLES), lesson.find_error, 0.01)
    assert measure_error() < before / 2
