import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import reference
from reference import agree, figures


def random_cohorts(project, frame, random, count):
    masks = {"All": np.ones(len(frame), bool)}
    for number in range(count):
        low, width, group = random.random(), random.choice([0, 0.02, 0.3, 1]), random.integers(4)
        rule = f"x between {low} and {low + width}", frame["x"].between(low, low + width)
        if number % 2:
            rule = f"{rule[0]} or g == {group}", rule[1] | (frame["g"] == group)
        project.cohort(f"c{number}", rule[0])
        masks[f"c{number}"] = rule[1].to_numpy()
    return masks


def random_frame(random, rows, weighted):
    frame = pd.DataFrame({"x": random.random(rows), "g": random.integers(4, size=rows)})
    weights = random.choice([0, 0.1, 1, 7.5], rows) * 10.0 ** random.integers(-8, 8) if weighted else np.ones(rows)
    weights[0] = weights.max() or 1
    return frame, weights


def check(project, masks, expected_for):
    table = project.compare(intervals=False).to_frame()
    for (model, cohort), cells in table.groupby(["model", "cohort"]):
        rows = masks[cohort]
        assert set(cells["n"]) == {rows.sum()}
        assert dict(zip(cells["metric"], cells["value"], strict=True)) == agree(expected_for(model, rows))
    assert table.loc[table["value"].isna(), "note"].notna().all()
    values = table.set_index(["model", "cohort", "metric"])
    expected_delta = values.loc["b", "value"] - values.loc["a", "value"]
    assert values.loc["b", "delta"].to_numpy() == agree(expected_delta.to_numpy())


@pytest.mark.parametrize("seed", range(36))
def test_classification_on_random_tables_and_cohorts(p, seed):
    random = np.random.default_rng(seed)
    rows, count = random.choice([3, 63, 64, 65, 500, 1500]), [2, 2, 3, 5, 2, 30][seed % 6]
    frame, weights = random_frame(random, rows, weighted=seed % 4 == 3 or seed % 12 == 0)
    classes = [f"class {number:02}" for number in range(count)]
    frame["y"] = random.choice(classes, rows, p=random.dirichlet(np.ones(count)))
    outputs = {}
    for model, levels in (("a", 10**9), ("b", random.choice([1, 3, 40]))):
        scores = random.integers(levels + 1, size=(rows, count)) + (np.arange(count) == random.integers(count))
        scores = scores / scores.sum(axis=1, keepdims=True)
        predicted = np.where(random.random(rows) < 0.6, frame["y"], random.choice(classes, rows))
        predicted[0] = frame["y"][0]
        outputs[model] = predicted, scores
        p.register_predictions(
            frame, "y", name=model, predictions=predicted, scores=scores, classes=classes, weights=weights
        )
    masks = random_cohorts(p, frame, random, 5)

    def expected(model, mask):
        predicted, scores = outputs[model]
        return reference.classification(frame["y"][mask], predicted[mask], scores[mask], classes, weights=weights[mask])

    check(p, masks, expected)


@pytest.mark.parametrize("seed", range(12))
def test_regression_on_random_tables_and_cohorts(p, seed):
    random = np.random.default_rng(seed)
    rows = random.choice([5, 64, 900])
    frame, weights = random_frame(random, rows, weighted=seed % 2)
    # A large offset defeats a variance that is taken in one pass, and group 0 has a constant target.
    frame["y"] = random.choice([0, 1e7]) + np.where(frame["g"] == 0, 0.1, random.normal(size=rows))
    outputs = {model: frame["y"].to_numpy() + random.normal(size=rows) for model in "ab"}
    for model, predicted in outputs.items():
        p.register_predictions(frame, "y", name=model, predictions=predicted, weights=weights)
    masks = random_cohorts(p, frame, random, 6)
    check(p, masks, lambda model, mask: reference.regression(frame["y"][mask], outputs[model][mask], weights[mask]))


def test_more_rows_and_cohorts_than_one_piece_of_work_holds(p):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"g": random.integers(70, size=140_001), "y": random.integers(2, size=140_001)})
    score = np.clip(random.random(len(frame)) + frame["y"] / 5, 0, 1).round(4).to_numpy()
    p.register_predictions(frame, "y", name="m", scores=score)
    assert len(p.cohorts_by("g", bins=70).names) > 64
    table = p.compare().to_frame()
    last = p.cohorts().names[-1]
    for cohort, rows in {"All": frame["g"] >= 0, "g = 0": frame["g"] == 0, last: frame["g"] == 69}.items():
        expected = reference.classification(frame["y"][rows], (score >= 0.5)[rows] * 1, np.c_[1 - score, score][rows])
        assert table[table["cohort"] == cohort].set_index("metric")["value"].to_dict() == agree(expected)


def test_what_is_undefined_says_why_and_is_never_zero(p):
    frame = pd.DataFrame({"y": [0, 0, 1, 1], "x": [1, 2, 3, 4]})
    p.register_predictions(frame, "y", name="m", predictions=[0, 0, 1, 0], scores=[0.1, 0.2, 0.9, 0.4])
    p.register_predictions(frame, "y", name="labels", predictions=[0, 0, 1, 0])
    p.cohort("negative", "y == 0")
    p.cohort("empty", "x > 9")
    notes = p.compare().to_frame().query("value.isna()").set_index(["model", "cohort", "metric"])["note"]
    assert notes["m", "negative", "precision"] == "no row is predicted positive"
    assert notes["m", "negative", "recall"] == "no row is positive"
    assert notes["m", "negative", "roc_auc"] == "the cohort has only one class"
    assert notes["m", "empty", "accuracy"] == "the cohort has no rows"
    assert notes["labels", "All", "log_loss"] == "the model has no probabilities"


def test_the_positive_class_changes_without_scoring_again(p):
    frame = pd.DataFrame({"y": ["bad", "good", "good", "bad", "good"], "x": [3, 1, 4, 1, 5]})
    score = np.array([1e-30, 2e-30, 0.9, 0.6, 0.7])
    p.register_predictions(frame, "y", name="m", scores=score)
    before = figures(p)
    p.set_positive("bad")
    assert figures(p) == agree(before | {"precision": 1 / 2, "recall": 1 / 2, "f1": 1 / 2})
    # The same cell again still means the class that it meant at first.
    assert p.register_predictions(frame, "y", name="m", scores=score).card.status == "unchanged"


def test_shares_have_wilson_intervals(p):
    frame = pd.DataFrame({"y": [1] * 40 + [0] * 60})
    p.register_predictions(frame, "y", name="m", predictions=[1] * 31 + [0] * 9 + [1] * 4 + [0] * 56)
    table = p.compare().to_frame().set_index("metric")
    for metric, (hits, rows) in {"accuracy": (87, 100), "precision": (31, 35), "recall": (31, 40)}.items():
        expected = binomtest(hits, rows).proportion_ci(method="wilson")
        assert table.loc[metric, ["low", "high"]].tolist() == agree(list(expected))
    assert p.compare(intervals=False).to_frame()["low"].isna().all()
