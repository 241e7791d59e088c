import json

import numpy as np
import pandas as pd
import pytest
import vl_convert
from scipy.special import expit, softmax
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

import jupyter_tracker as jt
from jupyter_tracker.analysis.curves import MOST_POINTS

from reference import agree
from samples import people

weighted_or_not = pytest.mark.parametrize("weighted", [False, True])
NAMES = {"new": "new", "base": "base (baseline)"}


def binary(p, rows=400, weighted=False, decimals=2):
    """The older rows, with each model's scores and whole weights, some of them 0."""
    table, random = people(rows, labels=("no", "yes")), np.random.default_rng(1)
    table["w"] = random.integers(0, 4, rows) if weighted else 1
    for name, noise in (("base", 2), ("new", 1.5)):
        table[name] = expit(2 * (table["y"] == "yes") - 1 + random.normal(0, noise, rows)).round(decimals)
    for name in ("base", "new"):
        p.register_predictions(table, "y", name=name, scores=name, weights="w", quiet=True)
    p.cohort("Older", "age > 40")
    return table.query("age > 40")


def many_classes(p, classes, rows=3000):
    random = np.random.default_rng(0)
    y = np.arange(rows) % classes
    scores = {name: softmax(3 * np.eye(classes)[y] + random.normal(0, 1, (rows, classes)), axis=1) for name in NAMES}
    for name in ("base", "new"):
        p.register_predictions(people(rows), y, name=name, scores=scores[name], classes=range(classes), quiet=True)
    return y, scores


def regression(p, rows=300, weighted=False):
    table, random = people(rows, labels=None), np.random.default_rng(1)
    table = table.assign(base=table["y"] + random.normal(0, 1, rows), new=table["y"] + random.normal(0.3, 0.5, rows))
    table["w"] = random.integers(1, 9, rows) if weighted else 1
    for name in ("base", "new"):
        p.register_predictions(table, "y", name=name, predictions=name, weights="w", quiet=True)
    return table


def part(detail, chart, model):
    frame = detail.to_frame(chart)
    return frame[frame["model"] == NAMES[model]]


def values(detail):
    return dict(detail.to_frame()[["figure", "value"]].to_numpy())


@weighted_or_not
@pytest.mark.parametrize("model", NAMES)
def test_matrix_and_curves_agree_with_scikit_learn(p, weighted, model):
    older = binary(p, weighted=weighted)
    detail, counting = p.detail("new", "Older"), older.query("w > 0")
    y, scores, w = counting["y"] == "yes", counting[model], counting["w"]

    matrix = part(detail, "confusion", model).pivot_table("rows", "true", "predicted").to_numpy()
    assert matrix == agree(sk.confusion_matrix(y, scores >= 0.5, sample_weight=w, normalize="all") * len(older))

    false, true, thresholds = sk.roc_curve(y, scores, sample_weight=w, drop_intermediate=False)
    roc = part(detail, "roc", model)
    assert roc[["false_positive_rate", "true_positive_rate"]].to_numpy() == agree(np.column_stack([false, true]))
    assert roc["threshold"].tolist()[1:] == thresholds[1:].tolist()

    precision, recall, _ = sk.precision_recall_curve(y, scores, sample_weight=w)
    curve = part(detail, "precision_recall", model)[["precision", "recall"]].to_numpy()
    assert curve == agree(np.column_stack([precision, recall])[-2::-1])

    observed, predicted = calibration_curve(y.repeat(w), scores.repeat(w), n_bins=10)
    curve = part(detail, "calibration", model)[["observed", "predicted"]].to_numpy()
    assert curve == agree(np.column_stack([observed, predicted]))

    bins = part(detail, "scores", model).query("group == 'Truly yes'")
    sums, _ = np.histogram(scores[y], [*bins["from"], bins["to"].max()], weights=w[y])
    assert bins["share"].to_numpy() == agree(sums / w[y].sum())


@weighted_or_not
def test_backward_compatibility(p, weighted):
    older = binary(p, weighted=weighted)
    was, now = ((older[name] >= 0.5) == (older["y"] == "yes") for name in ("base", "new"))
    a, b, c, d = (older["w"][rows].sum() for rows in (was & now, was & ~now, ~was & now, ~was & ~now))
    total = a + b + c + d
    assert values(p.detail("new", "Older")) == agree(
        {
            "value": (a + c) / total,
            "baseline_value": (a + b) / total,
            "delta": (c - b) / total,
            "broken": (was & ~now).sum(),
            "fixed": (~was & now).sum(),
            "btc": a / (a + b),
            "bec": d / (b + d),
            "negative_flip_rate": b / total,
        }
    )


def test_long_curves_are_thinned_to_points_of_the_true_curve(p):
    older = binary(p, rows=40_000, decimals=12)
    detail, y = p.detail("new", "Older"), older["y"] == "yes"
    roc = part(detail, "roc", "new")
    false, true, thresholds = sk.roc_curve(y, older["new"], drop_intermediate=False)
    exact = pd.DataFrame({"false": false, "true": true}, thresholds).loc[roc["threshold"][1:]]
    assert len(roc) <= MOST_POINTS
    assert roc[["false_positive_rate", "true_positive_rate"]][1:].to_numpy() == agree(exact.to_numpy())
    assert sk.auc(roc["false_positive_rate"], roc["true_positive_rate"]) == agree(sk.auc(false, true), 1e-3)
    assert len(detail.view.model_dump_json()) < 300_000


def test_curves_follow_the_positive_class(p):
    older = binary(p)
    p.set_positive("no")
    observed, _ = calibration_curve(older["y"] == "no", 1 - older["new"], n_bins=10)
    assert part(p.detail("new", "Older"), "calibration", "new")["observed"].to_numpy() == agree(observed)


def test_a_hundred_classes(p):
    y, scores = many_classes(p, 100)
    detail, expected = p.detail("new", focus=42), sk.confusion_matrix(y, scores["new"].argmax(axis=1))
    cells = part(detail, "confusion", "new")
    assert cells["rows"].tolist() == expected[expected > 0].tolist()

    drawn = pd.DataFrame(detail.spec("confusion")["data"]["values"]).query("model == 'new'")
    assert len(drawn) == 10 * 11
    assert "42" in {*drawn["true"]}
    assert {*drawn.groupby("true")["rows"].sum()} == {30}
    named = drawn.query("predicted != '(any other)'")
    assert named["rows"].tolist() == expected[named["true"].astype(int), named["predicted"].astype(int)].tolist()

    roc = part(detail, "roc", "base")
    area = sk.auc(roc["false_positive_rate"], roc["true_positive_rate"])
    assert area == agree(sk.roc_auc_score(y == 42, scores["base"][:, 42]), 1e-3)
    assert p.detail("new").view.focus == (expected.sum(axis=1) - expected.diagonal()).argmax()
    with pytest.raises(jt.TrackerError, match="not a class"):
        p.detail("new", focus=100)


def test_labels_that_the_dataset_lacks_keep_their_names_in_both_matrices(p):
    table = people(labels=("a", "b", "c"))
    for name, stranger in (("base", "unsure"), ("new", "refused")):
        p.register_predictions(table, "y", name=name, predictions=table["y"].mask(table["age"] < 22, stranger))
    wrong = p.detail("new").to_frame("confusion").query("true != predicted")
    young = (table["age"] < 22).sum()
    assert wrong.groupby(["model", "predicted"])["rows"].sum().to_dict() == {
        ("new", "refused"): young,
        ("base (baseline)", "unsure"): young,
    }


@weighted_or_not
def test_residuals(p, weighted):
    table = regression(p, 2000, weighted)
    detail, table["error"] = p.detail("new"), table["new"] - table["y"]
    bins = table.groupby(pd.qcut(table["new"], 20), observed=True)
    means = [np.average(rows["error"], weights=rows["w"]) for _, rows in bins]
    assert part(detail, "residuals", "new")["error"].tolist() == agree(means)

    dots = part(detail, "predicted", "new").merge(table, left_on=["true", "predicted"], right_on=["y", "new"])
    assert len(dots) == 500

    bins = part(detail, "errors", "new")
    sums, _ = np.histogram(table["error"], [-np.inf, *bins["from"][1:], np.inf], weights=table["w"])
    assert bins["share"].to_numpy() == agree(sums / table["w"].sum())
    assert values(detail)["broken"] == (table["error"].abs() > (table["base"] - table["y"]).abs()).sum()
    assert "btc" not in values(detail)


def test_the_forest_has_the_figures_of_the_table(p):
    binary(p, rows=3000)
    p.cohorts_by("region")
    p.cohort("Nobody", "age > 500")
    columns = ["cohort", "delta", "delta_low", "delta_high", "q", "verdict"]
    table = p.compare("new", metrics="log_loss").to_frame().query("model == 'new' and cohort != 'Nobody'")
    detail = p.detail("new", "Older", "log_loss")
    forest = detail.to_frame("forest")[columns]
    assert forest.to_numpy().tolist() == table.sort_values("delta", ascending=False)[columns].to_numpy().tolist()
    assert "better" in {*forest["verdict"]}
    assert "Left out: 1 cohort" in detail.view.charts[-1].description


def test_what_does_not_apply_is_explained(p):
    table = people()
    p.register_predictions(table, "y", name="base", predictions=table["age"] > 50)
    p.register_predictions(table, "y", name="margin", scores=table["age"] - 50.5)
    p.register_predictions(people(200, 1).drop(columns="age"), "y", name="elsewhere", predictions="y")
    for name, rule in {"Nobody": "age > 500", "Positive": "y == 1"}.items():
        p.cohort(name, rule)
    for address, reason in {
        ("base", "All"): "base is the baseline",
        ("margin", "All"): "base (baseline) has no scores",
        ("margin", "Positive"): "Every row of the cohort is truly 1",
        ("margin", "Nobody"): "The cohort has no rows",
        ("elsewhere", "All"): "The baseline base was not scored on",
        ("elsewhere", "Nobody"): "'Nobody' does not apply",
    }.items():
        assert reason in repr(p.detail(*address))
    with pytest.raises(jt.TrackerError, match="margin has no probabilities"):
        p.detail("margin").spec("calibration")
    assert "no scores" in p.detail("base").view.no_slider


def test_a_tiny_cohort_of_constant_values(p):
    table = pd.DataFrame({"x": [1, 2, 3], "y": [1e18, 2.5, 3.5]})
    for name in ("base", "new"):
        p.register_predictions(table, "y", name=name, predictions=[2e18, 2.5, 3.5], task="regression")
    for rule in ("x == 1", "x == 2"):
        p.cohort("One", rule)
        assert part(p.detail("new", "One"), "errors", "new")["share"].max() == 1


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("fill", [binary, regression, lambda p: many_classes(p, 12)], ids=["two", "values", "twelve"])
def test_every_chart_draws_and_keeps_names_as_text(p, fill, theme):
    fill(p)
    name = "a'\"]).<b>{x}\\"
    p.cohort(name, "age > 30")
    p.rename("model", "new", name)
    detail = p.detail(name, name, theme=theme)
    for spec in [*(chart.spec for chart in detail.view.charts), detail.spec()]:
        picture = vl_convert.vegalite_to_svg(json.dumps(spec, allow_nan=False), vl_version="5.20")
        assert spec["background"] == "transparent"
        assert "]).&lt;b&gt;{x}\\</text>" in picture
        assert "NaN" not in picture
    assert "<b>{x}" not in detail._repr_html_()


def test_a_bootstrap_gives_the_forest_the_tables_intervals(p):
    regression(p)
    metric, columns = "median_absolute_error", ["delta_low", "delta_high", "verdict"]
    assert "no interval without a bootstrap" in repr(p.detail("new", metric=metric))
    forest = p.detail("new", metric=metric, bootstrap=True).to_frame("forest")
    table = jt.project("test").compare("new", metrics=metric, bootstrap=True).to_frame()
    assert forest[columns].to_numpy().tolist() == table[columns].to_numpy().tolist()
