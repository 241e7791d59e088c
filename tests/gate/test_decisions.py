import json

import numpy as np
import pandas as pd
import pytest

import jupyter_tracker as jt

from reference import agree
from samples import people, pipeline


def register(p, **cohorts):
    """Each cohort is its rows that are right for both models, broken, fixed, and wrong for both."""
    kinds = np.concatenate([np.repeat(range(4), counts) for counts in cohorts.values()])
    table = pd.DataFrame(
        {"group": np.repeat([*cohorts], [*map(sum, cohorts.values())]), "y": np.arange(len(kinds)) % 2}
    )
    for name, wrong in (("base", [2, 3]), ("new", [1, 3])):
        p.register_predictions(table, "y", name=name, predictions=table["y"] ^ np.isin(kinds, wrong), quiet=True)
    for name in cohorts:
        p.cohort(name, f"group == '{name}'")
    return table


@pytest.mark.parametrize(
    ("counts", "max_drop", "status"),
    [
        ((800, 100, 20, 80), 0.01, "fail"),
        ((800, 100, 20, 80), 0.079, "fail"),
        ((800, 100, 20, 80), 0.08, "inconclusive"),  # A real drop of exactly the limit.
        ((800, 100, 20, 80), 0.11, "pass"),
        ((800, 60, 45, 95), 0.01, "inconclusive"),  # A larger drop that may be chance.
        ((800, 50, 50, 100), 0.01, "inconclusive"),
        ((80, 3, 12, 5), 0, "pass"),
        ((40, 0, 0, 10), 0, "pass"),  # The interval is wide, but the predictions are the same.
        ((40, 1, 1, 8), 0.01, "inconclusive"),  # The same accuracy is not the same predictions.
        ((29, 0, 0, 0), 1, "inconclusive"),
        ((0, 29, 0, 0), 0.01, "inconclusive"),
    ],
)
def test_a_drop(p, counts, max_drop, status):
    register(p, a=counts, rest=(50, 20, 20, 10))
    result = p.check("new", max_drop=max_drop, cohorts="a")
    assert (result.status, result.responsible) == (status, [] if status == "pass" else ["a"])
    assert bool(result) == (status == "pass")


def test_the_worst_cohort_decides_and_every_form_says_so(p):
    register(p, good=(800, 10, 150, 40), bad=(800, 100, 20, 80), tiny=(5, 0, 0, 0))
    result = p.check("new")
    assert (result.status, result.responsible, result.cohorts) == ("fail", ["bad"], ["All", "good", "bad", "tiny"])
    assert result.to_frame()["status"].tolist() == ["pass", "pass", "fail", "inconclusive"]
    assert p.check("new", cohorts=["good", "tiny"]).responsible == ["tiny"]
    parsed = json.loads(result.to_json(), parse_constant=pytest.fail)
    assert parsed["definitions"]["bad"] == "group == 'bad'"
    assert (parsed["status"], parsed["baseline"], parsed["findings"][2]["delta"]) == ("fail", "base@1", agree(-0.08))
    for text in (repr(result), result.to_markdown(), result._repr_html_()):
        assert "FAIL: new@1 against base@1" in text
        assert text.index("-0.080") < text.index("too few rows")


def test_it_corrects_over_its_own_cohorts(p):
    register(p, a=(800, 62, 38, 100), **{f"other{n}": (80, 5, 5, 10) for n in range(10)})
    assert p.check("new", cohorts="a").status == "fail"
    assert p.check("new").to_frame().set_index("cohort")["status"]["a"] == "inconclusive"


def test_what_cannot_be_measured_never_passes(p):
    p.cohort("Elsewhere", "height > 2")
    register(p, a=(800, 0, 100, 100))
    p.cohort("Nobody", "group == 'z'")
    p.cohort("Negative", "y == 0")
    for cohort, metric, reason in [
        ("al", "accuracy", "no cohort named 'al'"),
        ("Nobody", "accuracy", "no rows"),
        ("Elsewhere", "accuracy", "does not apply"),
        ("Negative", "recall", "no row is positive"),
        ("a", "roc_auc", "no scores"),
    ]:
        for limit in ({"max_drop": 1}, {"floor": 0}):
            result = p.check("new", metric, cohorts=[cohort], **limit)
            assert (result.status, result.responsible) == ("inconclusive", [cohort])
            assert reason in repr(result)


def test_a_damaged_file_never_passes(p):
    register(p, a=(800, 0, 100, 100))
    [evaluation] = p.handle.read().version("base").evaluations.values()
    p.handle.store.objects.path(evaluation.file).unlink()
    result = jt.project("test").check("new")
    assert result.status == "inconclusive"
    assert "is missing" in repr(result)


@pytest.mark.parametrize(
    ("floor", "status"), [(0.87, "pass"), (0.89, "inconclusive"), (0.91, "inconclusive"), (0.92, "fail")]
)
def test_a_floor_goes_by_the_values_own_interval(p, floor, status):
    register(p, a=(800, 0, 100, 100))  # 0.9, with Wilson's interval from 0.880 to 0.917.
    assert p.check("new", floor=floor).status == status
    p.set_baseline("new")
    assert p.check("new", floor=floor).status == status


def test_several_rules_and_limits_must_all_hold(p):
    register(p, a=(800, 0, 100, 100))
    assert p.check("new", max_drop=0.01, floor=0.95).to_frame()["status"].tolist() == ["pass"] * 2 + ["fail"] * 2
    rules = [{"metric": "f1", "max_drop": 0}, {"metric": "selection_rate", "ceiling": 0.4, "cohorts": ["a"]}]
    result = p.check("new", rules=rules)
    assert (result.status, result.responsible, len(result.to_frame())) == ("fail", ["a"], 3)


@pytest.fixture
def regressions(p):
    table, random = people(2000, labels=None), np.random.default_rng(1)
    noise = random.normal(0, 1, 2000)
    noise -= noise.mean()
    for name, error in {"base": noise - 1, "mirrored": noise + 1, "low": noise - 2, "good": noise / 2}.items():
        p.register_predictions(table, "y", name=name, predictions=table["y"] + error, quiet=True)
    return p


@pytest.mark.parametrize("metric", ["rmse", "mae", "r2", "bias", "median_absolute_error"])
def test_a_drop_is_a_change_for_the_worse(regressions, metric):
    assert [regressions.check(model, metric, 0.05).status for model in ("good", "low")] == ["pass", "fail"]


def test_ceilings_and_a_bias_that_changes_sides(regressions):
    check = regressions.check
    assert [check(model, "rmse", ceiling=1).status for model in ("good", "low")] == ["pass", "fail"]
    assert [check("mirrored", "bias", drop).status for drop in (0.01, 0.2)] == ["inconclusive", "pass"]
    statuses = [check(model, "bias", floor=-0.5, ceiling=0.5).status for model in ("good", "low", "mirrored")]
    assert statuses == ["pass", "fail", "fail"]


def test_sameness_is_of_what_the_metric_reads_on_the_cohorts_rows(p):
    table, scores = people(200), np.random.default_rng(0).random(200)
    older = table["age"] > 50
    p.register_predictions(table, "y", name="base", predictions="y", scores=scores)
    p.register_predictions(table, "y", name="new", predictions="y", scores=np.where(older, scores, 1 - scores))
    p.cohort("Older", "age > 50")
    for metric, expected in {"accuracy": [True, True], "roc_auc": [False, True], "log_loss": [False, True]}.items():
        assert p.check("new", metric, 0).to_frame()["reason"].str.contains("alike").tolist() == expected


def test_a_tuned_threshold_never_passes_on_either_side(p):
    table = people(1000)
    p.register(pipeline(table), table, "y", name="m")
    p.save_threshold("m", 0.5, name="tuned")
    results = [p.check("tuned", max_drop=1), p.check("tuned", floor=0), p.check("m", max_drop=1, baseline="tuned")]
    assert [result.status for result in results] == ["inconclusive"] * 3
    p.set_baseline("tuned")
    assert p.check("m", floor=0.5).status == "pass"


def test_a_leak_never_passes_on_either_side(p):
    table = people(1000)
    model = pipeline(table)
    p.register(model, table, "y", name="clean", train=people(1000, seed=1))
    p.register(model, table, "y", name="leaky", train=table[:500])
    for result in (p.check("leaky"), p.check("leaky", floor=0), p.check("clean", baseline="leaky")):
        assert result.status == "inconclusive"
        assert "in the training data of leaky@1" in repr(result)


def test_every_shared_dataset_is_checked_and_none_is_crossed(p):
    register(p, a=(800, 0, 100, 100))
    other = people(500).assign(group="a")
    p.register_predictions(other, "y", name="stranger", predictions="y", dataset="other")
    with pytest.raises(jt.TrackerError, match="never crosses datasets"):
        p.check("stranger")
    with pytest.raises(jt.TrackerError, match="new was not scored on 'other'"):
        p.check("new", dataset="other")
    p.register_predictions(other, "y", name="new", predictions=1 - other["y"])
    assert "Not checked, since only one of the models was scored there: 'other'" in repr(p.check("new"))
    p.register_predictions(other, "y", name="base", predictions="y")
    assert (p.check("new").status, p.check("new", dataset="test").status) == ("fail", "pass")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"baseline": "new"}, "new@1 is the baseline"),
        ({"rules": []}, "no rules"),
        ({"cohorts": []}, "at least one cohort"),
        ({"metric": "rmse"}, "does not apply"),
        ({"metric": ["f1", "recall"]}, "one metric"),
        ({"max_drop": -0.01}, "cannot be negative"),
        ({"max_drop": float("inf")}, "finite number"),
        ({"floor": float("nan")}, "finite number"),
        ({"ceiling": 0.9}, "a floor, not a ceiling"),
        ({"metric": "log_loss", "floor": 0.1}, "a ceiling, not a floor"),
        ({"metric": "bias", "ceiling": 1}, "both a floor and a ceiling"),
        ({"metric": "selection_rate"}, "cannot drop"),
        ({"metric": "selection_rate", "floor": 0.6, "ceiling": 0.4}, "above its ceiling"),
        ({"rules": [{"metric": "f1"}]}, "no limit"),
        ({"rules": [{"metric": "f1", "max_drop": 1}], "floor": 0.5}, "not both"),
    ],
    ids=str,
)
def test_refusals(p, options, reason):
    register(p, a=(800, 0, 100, 100))
    with pytest.raises(jt.TrackerError, match=reason):
        p.check("new", **options)


def test_names_stay_text(p):
    register(p, a=(800, 100, 20, 80))
    p.rename("cohort", "a", "<i>|[x](y)")
    result = p.check("new")
    assert "<i>" not in result._repr_html_() + result.to_markdown()
    assert r"\|\[x\](y)" in result.to_markdown()


@pytest.mark.slow
def test_the_chance_of_passing_is_what_the_manual_says():
    """Two equally good models that disagree on 5% of the rows. Each cohort is an independent draw."""
    random = np.random.default_rng(0)
    for rows, chance in ((2000, 0.5), (4000, 0.8)):
        draws = random.multinomial(rows, [0.85, 0.025, 0.025, 0.1], 100)
        project = jt.project(str(rows))
        register(project, **{f"draw{n}": counts for n, counts in enumerate(draws)})
        statuses = project.check("new").to_frame()["status"][1:]
        assert (statuses == "pass").mean() == pytest.approx(chance, abs=0.1)
        assert "fail" not in {*statuses}
