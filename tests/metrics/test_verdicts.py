import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import simulation
from reference import agree
from samples import people, pipeline


def changes(project, metric=None, **options):
    return project.compare("new", metrics=metric, **options).to_frame()


def register_outcomes(project, broken, fixed, rows, **options):
    y = np.arange(rows) % 2
    wrong = {"base": np.arange(rows) < fixed, "new": (np.arange(rows) >= fixed) & (np.arange(rows) < fixed + broken)}
    for name, flipped in wrong.items():
        project.register_predictions(pd.DataFrame({"y": y}), "y", name=name, predictions=y ^ flipped, **options)


def test_the_smoothed_accuracy_test(p):
    register_outcomes(p, broken=3, fixed=12, rows=100)
    row = changes(p, "accuracy").iloc[0]
    assert row[["delta", "delta_low", "delta_high", "p"]].tolist() == pytest.approx(
        [0.09, 0.0109, 0.1656, 0.0254], abs=5e-5
    )
    assert row["verdict"] == "better"
    assert p.compare("base").to_frame()[["p", "verdict"]].isna().all(axis=None)


def test_under_30_rows_or_10_in_a_denominator_is_unclear(p):
    register_outcomes(p, broken=29, fixed=0, rows=29)
    row = changes(p, "accuracy").iloc[0]
    assert (row["q"] < 0.001, row["verdict"], row["note"]) == (True, "unclear", "too few rows")
    frame = pd.DataFrame({"y": [1] * 9 + [0] * 200})
    p.register_predictions(frame, "y", name="perfect", predictions="y")
    p.register_predictions(frame, "y", name="awful", predictions=1 - frame["y"])
    assert p.compare("awful", metrics=["accuracy", "recall"], baseline="perfect").to_frame()["verdict"].tolist() == [
        "worse",
        "unclear",
    ]


@pytest.fixture
def scored(p):
    test = people(3_000)
    random = np.random.default_rng(0)
    scores = {
        name: np.clip(0.4 + 0.2 * test["y"] + random.normal(0, noise, 3_000), 0.05, 0.95).round(2).to_numpy()
        for name, noise in (("base", 0.15), ("new", 0.16))
    }
    for name, score in scores.items():
        p.register_predictions(test, "y", name=name, scores=score)
    return test, scores["base"], scores["new"]


def test_log_loss_is_scipys_paired_t_test(p, scored):
    test, *scores = scored
    old, new = (-np.log(np.where(test["y"], score, 1 - score)) for score in scores)
    expected, row = stats.ttest_rel(new, old), changes(p, "log_loss").iloc[0]
    assert row[["p", "delta_low", "delta_high"]].tolist() == agree([expected.pvalue, *expected.confidence_interval()])


def test_auc_is_delongs_test(p, scored):
    test, old, new = scored
    positive = test["y"].to_numpy() == 1
    gained = np.subtract(*(np.sign(score[positive, None] - score[~positive]) / 2 for score in (new, old)))
    variance = sum(
        gained.mean(axis=axis).var(ddof=1) / size + 1 / (4 * size**2) for axis, size in ((1, 1500), (0, 1500))
    )
    row = changes(p, "roc_auc").iloc[0]
    assert row["p"] == agree(2 * stats.norm.sf(abs(gained.mean()) / np.sqrt(variance)))
    assert row["delta_high"] - row["delta"] == agree(stats.norm.isf(0.025) * np.sqrt(variance))


@pytest.mark.parametrize("labels", [(0, 1), (0, 1, 2)], ids=str)
def test_count_metrics_have_the_spread_of_a_paired_bootstrap(p, labels):
    test = people(1_500, labels=labels)
    weights = test["age"].to_numpy() ** 1.5
    said = [pipeline(people(seed=1, labels=labels)[:rows]).predict(test) for rows in (25, 300)]
    for name, predicted in zip(("base", "new"), said, strict=True):
        p.register_predictions(test, "y", name=name, predictions=predicted, weights=weights)

    def figures(matrix):
        hits, actual, predicted, rows = matrix.diagonal(), matrix.sum(1), matrix.sum(0), matrix.sum()
        f1 = 2 * hits / (actual + predicted)
        mcc = (hits.sum() * rows - actual @ predicted) / np.sqrt(
            (rows**2 - actual @ actual) * (rows**2 - predicted @ predicted)
        )
        return np.array([(hits / actual).mean(), f1.mean(), f1 @ actual / rows, (hits / predicted).mean(), mcc])

    def change(rows):
        old, new = (
            sk.confusion_matrix(test["y"].to_numpy()[rows], each[rows], sample_weight=weights[rows]) for each in said
        )
        return figures(new) - figures(old)

    random = np.random.default_rng(0)
    spread = np.std([change(random.integers(1_500, size=1_500)) for _ in range(600)], axis=0)
    ours = changes(p, ["balanced_accuracy", "f1_macro", "f1_weighted", "precision_macro", "mcc"])
    assert ((ours["delta_high"] - ours["delta_low"]) / 3.92).tolist() == pytest.approx(spread.tolist(), rel=0.1)


def test_rmse_and_r2_share_the_test_of_mse(p):
    test, random = people(labels=None), np.random.default_rng(0)
    for name, noise in (("base", 0.5), ("new", 0.66)):
        p.register_predictions(test, "y", name=name, predictions=test["y"] + random.normal(0, noise, 300))
    p.cohorts_by("region")
    table = changes(p, ["mse", "rmse", "r2"])
    assert (table.groupby("cohort")[["p", "q", "verdict"]].nunique() == 1).all(axis=None)
    assert ((table["delta_low"] * table["delta_high"] > 0) == (table["p"] < 0.05)).all()
    assert {"worse", "unclear"} == set(table["verdict"])


def test_bias_is_better_nearer_to_zero_and_a_flip_of_sign_is_no_gain(p):
    test = people(labels=None)
    for name, shift in (("base", 1), ("half", 0.5), ("flipped", -1), ("beyond", -3)):
        p.register_predictions(test, "y", name=name, predictions=test["y"] + shift + np.sin(test["spend"] * shift))
    assert p.compare(metrics="bias").to_frame()["verdict"].tolist()[1:] == ["better", "unclear", "worse"]


def test_q_runs_over_all_cohorts_so_filters_and_other_models_change_nothing(p, scored):
    p.cohorts_by("plan", "region")
    p.cohort("empty", "age > 200")
    table = changes(p, "accuracy")
    assert table["q"].dropna().tolist() == agree(stats.false_discovery_control(table["p"].dropna()).tolist())
    p.register_predictions(scored[0], "y", name="third", predictions="y")
    one = changes(p, ["f1", "accuracy"], cohorts=table["cohort"][3])
    assert one[["q", "verdict"]].iloc[1].tolist() == table[["q", "verdict"]].iloc[3].tolist()


def test_nothing_depends_on_the_scale_of_the_weights(p, scored):
    test, old, new = scored
    tables = []
    for scale in (1, 1e-9):
        for name, score in (("base", old), ("new", new)):
            p.register_predictions(
                test, "y", name=f"{name}{scale}", scores=score, weights=test["age"] * scale, dataset=str(scale)
            )
        tables.append(
            p.compare(f"new{scale}", baseline=f"base{scale}").to_frame()[["low", "delta_high", "p"]].to_numpy()
        )
    assert tables[0] == agree(tables[1])
    weights, accuracy = test["age"], np.average((new >= 0.5) == test["y"], weights=test["age"])
    rows, z = weights.sum() ** 2 / (weights**2).sum(), stats.norm.isf(0.025)
    assert (accuracy - tables[0][0, 0]) ** 2 == agree(z**2 * tables[0][0, 0] * (1 - tables[0][0, 0]) / rows)


@pytest.mark.parametrize("scenario", [*simulation.ORDINARY, *simulation.HARD])
def test_intervals_cover_in_a_quick_simulation(scenario):
    make = (simulation.ORDINARY | simulation.HARD)[scenario]
    table = simulation.coverage(make, [100, 500], cohorts=400, population=300_000)
    assert (table.loc[table["given"] >= 300, "change"] >= 0.92).all(), table
    assert scenario in simulation.HARD or (table.loc[500, "given"] >= 398).all()


@pytest.mark.slow
def test_noise_is_rarely_flagged_and_a_real_drop_is_found():
    assert simulation.false_alarms(simulation.classes, 150).mean() <= 0.06
    assert simulation.false_alarms(simulation.values, 150).mean() <= 0.06
    assert simulation.power(200) >= 0.75


def test_a_dropped_class_or_a_rare_one_does_not_hide_a_large_regression(p):
    y = np.array([0, 1, 2] * 500 + [3] * 5)
    p.register_predictions({"y": y}, "y", name="base", predictions=y)
    p.register_predictions({"y": y}, "y", name="new", predictions=np.where(y == 2, 1, y))
    p.cohort("common", "y < 3")
    verdicts = changes(p, ["precision", "recall_weighted"])["verdict"].tolist()
    assert verdicts == ["unclear", "worse", "worse", "worse"]


@pytest.mark.parametrize("scale", [1e-90, 1e100])
def test_verdicts_do_not_depend_on_the_targets_unit(p, scale):
    y, noise = np.random.default_rng(0).normal(size=(2, 500))
    for unit in (1, scale):
        for name, size in (("base", 0.3), ("new", 0.5)):
            options = {"name": f"{name}{unit}", "task": "regression"}
            p.register_predictions({"y": y * unit}, "y", predictions=(y + size * noise) * unit, **options)
    usual, scaled = (
        p.compare(f"new{unit}", baseline=f"base{unit}").to_frame().set_index("metric") for unit in (1, scale)
    )
    assert set(scaled["verdict"]) == {"worse"}
    assert scaled.loc["r2", ["low", "delta_low"]].tolist() == agree(usual.loc["r2", ["low", "delta_low"]].tolist())
