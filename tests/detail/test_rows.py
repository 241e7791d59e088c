import csv
import io
import json
from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import jupyter_tracker as jt
from jupyter_tracker.tracking.pairing import Pairing
from jupyter_tracker.tracking.rows import row_set

from samples import features, people, pipeline

ODD = pd.DataFrame(
    {
        "y": [0, 1, 0, 1],
        "id": pd.array([2**62 + 1, None, -3, 2**62], "Int64"),
        "=text": ["=1+1", ' é, "quoted"\nline', None, "-5"],
        "amount": [-1.5, np.nan, np.inf, 0.1 + 0.2],
        "size": pd.Categorical(["L", "S", None, "M"], ["S", "M", "L"], ordered=True),
        "kind": pd.Categorical(["@b", "a", "@b", "c"], ["c", "@b", "a"]),
        "when": pd.to_datetime(["2024-03-01", None, "2023-01-01", "2024-01-01"]).tz_localize("Europe/Paris"),
        "day": [date(2024, 1, day) for day in (4, 3, 2, 1)],
        "wait": pd.to_timedelta([3, 1, -2, None], "h"),
        "price": [Decimal("1.10"), None, Decimal("-0.25"), Decimal("7.00")],
        "tags": [["b"], ["a", "c"], None, []],
        "raw": [b"\xff", b"a", None, b"b"],
        "nothing": None,
        "outcome": [True, False, True, True],
    }
).set_axis(pd.MultiIndex.from_tuples([("a", 9), ("a", 7), ("b", 9), ("b", 9)], names=["shop", None]))


@pytest.fixture
def odd(p):
    p.register_predictions(ODD, "y", name="m", predictions=[0, 0, 1, 1])
    return Pairing.find(p.handle, "m")


@pytest.mark.parametrize("outcome", [None, "broken", "fixed", "wrong", "right"])
def test_rows_agree_with_pandas(p, outcome):
    table = people(labels=("no", "yes")).sample(frac=1, random_state=0).rename(index="id{}".format).rename_axis("who")
    table.loc[table["age"] == 60, "y"] = None
    labeled = table.dropna()
    models = {"baseline": pipeline(labeled.drop(columns="spend")), "model": pipeline(labeled.drop(columns="plan"))}
    expected = labeled.copy()
    for name, model in models.items():
        p.register(model, table, "y", name=name)
        expected[f"{name}_prediction"] = model.predict(labeled)
        expected[f"{name}_score"] = model.predict_proba(labeled)[:, 1]
    was, now = (expected[f"{name}_prediction"] == expected["y"] for name in models)
    expected["outcome"] = np.select([was & now, was, now], ["both right", "broken", "fixed"], "both wrong")
    kept = {None: True, "broken": was & ~now, "fixed": now & ~was, "wrong": ~now, "right": now}[outcome]
    p.cohort("Older", "age > 30")
    rows = p.rows("model", cohort="Older", outcome=outcome)
    assert len(rows) > 5
    pd.testing.assert_frame_equal(rows, expected[kept & (table["age"] > 30)[labeled.index]], check_like=True)


def test_rows_without_a_target_leave_gaps_in_a_default_index(p):
    p.register_predictions(pd.DataFrame({"y": [0, None, 1, 1]}), "y", name="m", predictions=[0, 0, 0, 1])
    assert p.rows("m")["outcome"].to_dict() == {0: "right", 2: "wrong", 3: "right"}


def test_multiclass_scores_are_those_of_the_predicted_and_the_true_class(p):
    table = people(labels=(0, 1, 2))
    model = pipeline(table)
    p.register(model, table, "y", name="m")
    rows, scores = p.rows("m"), model.predict_proba(features(table))
    assert rows["model_score"].tolist() == pytest.approx(scores.max(axis=1))
    assert rows["model_true_class_score"].tolist() == pytest.approx(scores[table.index, table["y"]])


def test_a_regression_is_fixed_or_broken_but_not_wrong(p):
    table = pd.DataFrame({"x": [1, 2, 3], "y": [1.5, 2.5, 3.5]})
    p.register_predictions(table, "y", name="base", predictions=[2.5, 2.5, 4.5])
    p.register_predictions(table, "y", name="new", predictions=[1.0, 0.5, 2.5])
    assert p.rows("new")[["outcome", "model_error", "error_growth"]].to_numpy().tolist() == [
        ["fixed", -0.5, -0.5],
        ["broken", -2, 2],
        ["same", -1, 0],
    ]
    assert p.rows("base", outcome="broken", baseline="new").index.tolist() == [0]
    with pytest.raises(jt.TrackerError, match="Sort them by model_error"):
        p.rows("new", outcome="wrong")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"outcome": "broken"}, "m is the baseline"),
        ({"outcome": "brokn"}, "must be one of"),
        ({"cohort": "all"}, "Did you mean 'All'"),
        ({"dataset": "other"}, "no dataset named"),
    ],
)
def test_refusals(p, odd, options, reason):
    with pytest.raises(jt.TrackerError, match=reason):
        p.rows("m", **options)


def test_columns_come_back_as_they_were_given(p, odd):
    rows, plain = p.rows("m"), [name for name in ODD if name != "tags"]
    pd.testing.assert_frame_equal(rows[plain], ODD[plain])
    assert rows["outcome_"].tolist() == ["right", "wrong", "wrong", "right"]


@pytest.mark.parametrize("descending", [False, True])
def test_every_column_sorts_with_missing_values_last(odd, descending):
    flat = row_set(odd).flat()
    for name in flat:
        keys = flat[name].astype(str) if name == "kind" else flat[name]
        keys = ODD[name].map(str, na_action="ignore").set_axis(flat.index) if name == "tags" else keys
        expected = keys.sort_values(ascending=not descending, kind="stable").index
        assert row_set(odd, None, name, descending).positions.tolist() == expected.tolist(), name


def test_pages_and_exports_keep_every_digit_and_run_no_formula(odd):
    rows = row_set(odd)
    page = rows.page(0, 3)
    first = dict(zip((column.name for column in page.columns), page.rows[0], strict=True))
    assert (first["shop"], first["index"], first["id"], first["=text"]) == ("a", "9", str(2**62 + 1), "=1+1")
    assert (rows.page(99, 3).offset, len(rows.page(99, 3).rows), page.total) == (3, 1, 4)

    lines = pd.DataFrame(csv.DictReader(io.StringIO(rows.to_csv())))
    assert lines["'=text"].tolist() == ["'=1+1", ' é, "quoted"\nline', "", "'-5"]
    assert lines["kind"].tolist() == ["'@b", "a", "'@b", "c"]
    assert lines["amount"].tolist() == ["-1.5", "", "inf", "0.30000000000000004"]
    assert lines["id"][0] == str(2**62 + 1)

    records = json.loads(rows.to_json(), parse_constant=pytest.fail)
    assert [record["amount"] for record in records] == [-1.5, None, "inf", 0.1 + 0.2]
    assert (records[0]["id"], records[1]["tags"]) == (2**62 + 1, ["a", "c"])


def test_an_empty_cohort_has_columns_and_no_rows(p, odd):
    p.cohort("Nobody", "y > 5")
    rows = row_set(Pairing.find(p.handle, "m", "Nobody"), None, "size")
    assert (rows.page(10, 5).total, rows.to_csv().count("\n"), rows.to_frame().shape) == (0, 1, (0, 16))
