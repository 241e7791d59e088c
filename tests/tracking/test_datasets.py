from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import jupyter_tracker as jt

from samples import features, people

TEST = people()


def register(project, data, target="y", name="m", **options):
    """Returns the dataset's name and the card's text."""
    labels = (
        TEST["y"].to_numpy()
        if isinstance(data, str)
        else np.asarray(data[target] if isinstance(target, str) else target)
    )
    result = project.register_predictions(data, target, name=name, predictions=labels, **options)
    return result.dataset, repr(result)


def sizes(project, rule):
    return project.cohort("c", rule).to_frame()["n"].tolist()


@pytest.mark.parametrize(
    "change",
    [
        lambda f: f,
        lambda f: f.drop(columns=["age", "plan"]),
        lambda f: f.assign(extra=f["age"] % 7),
        lambda f: f.assign(age=(f["age"] - 40) / 12),
        lambda f: f[["y"]].assign(age=f["age"] / 9, spend=np.exp(f["spend"] / 50)),
        lambda f: f[["y"]].assign(plan=f["plan"].astype("category").cat.codes),
        lambda f: f.astype({"spend": "float32", "plan": "category"}),
        lambda f: pd.get_dummies(f, columns=["plan", "region"]),
        lambda f: f.rename(columns={"age": "years", "spend": "money", "plan": "p", "region": "r"}),
        lambda f: f.assign(y=f["y"].astype(bool)),
    ],
)
def test_a_file_and_the_frames_made_from_it_are_one_dataset(p, change):
    TEST.to_csv("test.csv", index=False)
    register(p, "test.csv")
    dataset, card = register(p, change(pd.read_csv("test.csv")), name="other")
    assert (dataset, "Joined the dataset" in card) == ("test", True)
    assert sizes(p, "age > 40") == [(TEST["age"] > 40).sum()]


def test_an_array_joins_the_frame_that_it_came_from(p):
    register(p, TEST)
    assert register(p, TEST[["age", "spend"]].to_numpy(), TEST["y"].to_numpy(), "array")[0] == "test"
    assert p.datasets()["columns"].item() == list(TEST)


def test_a_shuffled_index_is_evidence(p):
    split = TEST.sample(100, random_state=0)
    register(p, split)
    assert register(p, split[["y"]].assign(component=np.arange(100.0) % 7), name="pca")[0] == "test"
    assert sizes(p, "component > 5") == [14]


@pytest.mark.parametrize(
    "form", [lambda f: f, lambda f: f[["age", "spend"]].to_numpy(), lambda f: csr_array(f[["spend"]])]
)
def test_two_splits_are_never_one_dataset_even_when_sorted_by_label(p, form):
    first, second = (people(seed=seed).sort_values(["y", "age"], ignore_index=True) for seed in (1, 2))
    for frame in (first, second):
        frame["row"], frame["source"], frame["label"] = range(300), "survey", frame["y"].astype(str)
    assert first["y"].equals(second["y"])
    register(p, form(features(first)), first["y"], "a")
    dataset, card = register(p, form(features(second)), second["y"], "b")
    assert dataset == "test (2)"
    assert "the targets agree, but" in card
    assert p.compare("b").to_frame()["delta"].isna().all()


def test_reordered_rows_are_another_dataset(p):
    register(p, TEST)
    assert "in another order" in register(p, TEST[::-1], name="b")[1]
    with pytest.raises(jt.TrackerError, match="cannot join the dataset 'test': its targets differ"):
        register(p, TEST[::-1], name="c", dataset="test")


def test_an_edited_file_is_a_new_dataset_and_changes_no_old_result(p):
    TEST.to_csv("test.csv", index=False)
    register(p, "test.csv")
    TEST.to_csv("test.csv", index=False, sep=";")
    assert register(p, "test.csv", name="resaved")[0] == "test"
    TEST.assign(age=TEST["age"].mask(TEST.index == 0, 200)).to_csv("test.csv", index=False)
    dataset, card = register(p, "test.csv", name="edited")
    assert (dataset, "edited since, in 'age'" in card) == ("test (2)", True)
    assert register(p, pd.read_csv("test.csv"), name="frame")[0] == "test (2)"
    Path("test.csv").unlink()
    assert sizes(p, "age > 100") == [0, 1]


def test_a_name_joins_or_founds_a_dataset(p):
    register(p, TEST)
    unrelated = pd.DataFrame({"y": TEST["y"], "noise": np.random.default_rng(0).random(300)})
    assert register(p, unrelated, name="a", dataset="test")[0] == "test"
    assert register(p, TEST, name="b", dataset="copy")[0] == "copy"


def test_columns_of_outputs_do_not_split_a_dataset(p):
    random = np.random.default_rng(0)
    for name in "ab":
        TEST[["y"]].assign(score=random.random(300)).to_csv("scores.csv", index=False)
        assert p.register_predictions("scores.csv", "y", name=name, scores="score").dataset == "scores"


def test_different_weights_are_never_compared(p):
    register(p, TEST, weights="age")
    assert register(p, TEST, name="scaled", weights=TEST["age"] * 0.1)[0] == "test"
    assert "weighted differently" in register(p, TEST, name="plain")[1]


def test_a_second_model_stores_no_second_copy_of_the_table(p):
    register(p, TEST)
    before = set(p.store.rglob("*.parquet"))
    p.register_predictions(TEST.copy(), "y", name="other", predictions=1 - TEST["y"])
    assert len(set(p.store.rglob("*.parquet")) - before) == 1


def test_a_cohort_applies_to_every_dataset_that_has_its_columns(p):
    register(p, TEST)
    register(p, people(50, seed=5).drop(columns="plan"), name="other")
    p.cohort("plus", "plan == 'Plus'")
    other = p.compare("other", "plus").to_frame()
    assert other[["n", "value"]].isna().all(axis=None)
    assert other["note"].str.contains("no column named 'plan'").all()


def test_cohorts_by_makes_each_combination_and_missing_is_a_value(p):
    frame = TEST.assign(plan=TEST["plan"].mask(TEST["age"] > 70))
    register(p, frame)
    made = p.cohorts_by("plan", "region").to_frame().set_index("cohort")["n"]
    assert sorted(made) == sorted(frame.groupby(["plan", "region"], dropna=False).size())
    assert made["plan is missing, region = East"] == (frame["plan"].isna() & (frame["region"] == "East")).sum()
    assert p.cohorts_by("plan", "region").names == list(made.index)


def test_a_split_into_too_many_cohorts_is_refused(p):
    register(p, people(2_000).assign(id=lambda f: "row " + f.index.astype(str)))
    with pytest.raises(jt.TrackerError, match="2,000 cohorts, and the limit is 1,000"):
        p.cohorts_by("id")


def test_added_columns_go_by_index(p):
    split = TEST.sample(100, random_state=0)
    register(p, split[["age", "y"]])
    assert p.add_columns(TEST[["plan"]]) == ["plan"]
    assert sizes(p, "plan == 'Plus' and age > 50") == [len(split.query("plan == 'Plus' and age > 50"))]
    with pytest.raises(jt.TrackerError, match="unclear which rows belong together"):
        p.add_columns(split[["region"]].reset_index(drop=True))
    with pytest.raises(jt.TrackerError, match="replace=True"):
        p.add_columns(split[["age"]] + 100)
    p.add_columns(split[["age"]] + 100, replace=True)
    assert sizes(p, "age > 100") == [100]


def test_rows_with_no_target_are_left_out_and_counted(p):
    frame = TEST.assign(y=TEST["y"].mask(TEST.index % 10 == 0))
    frame.to_csv("test.csv", index=False)
    _, card = register(p, "test.csv")
    assert "270 rows (30 more had no target)" in card
    assert "30 more had no target" in p.compare().to_html()
    assert register(p, frame.dropna(), name="dropped")[0] == "test"
    p.add_columns(pd.DataFrame({"position": range(300)}))
    assert sizes(p, "position < 20") == [18]
