import threading

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression

import jupyter_tracker as jt

import reference
from reference import agree, figures
from samples import features, people, pipeline

TRAIN, TEST, HOLDOUT = people(seed=1), people(seed=2), people(200, seed=3)


def shown(project, **options):
    return list(dict.fromkeys(project.compare(**options).to_frame()["model"]))


def test_a_version_is_made_only_when_predictions_or_parameters_change(p):
    def register(model, **options):
        return p.register(model, TEST, "y", name="m", **options).version

    assert register(pipeline(TRAIN)) == 1
    assert register(pipeline(TRAIN)) == 1
    assert register(pipeline(TRAIN), tags=["kept"], family="linear") == 1
    assert register(pipeline(TRAIN, LogisticRegression(max_iter=200))) == 2
    assert register(pipeline(TRAIN[:200], LogisticRegression(max_iter=200))) == 3
    assert register(pipeline(TRAIN[:200], LogisticRegression(max_iter=200)), params={"note": 1}) == 4
    assert p.models()[["version", "family"]].to_numpy().tolist() == [[n, "linear"] for n in (1, 2, 3, 4)]


def test_the_last_digits_of_a_threaded_sum_are_no_change(p):
    score = np.random.default_rng(0).random(len(TEST))
    p.register_predictions(TEST, "y", name="m", scores=score)
    assert p.register_predictions(TEST, "y", name="m", scores=score * (1 + 2e-16)).version == 1
    assert p.register_predictions(TEST, "y", name="m", scores=score * (1 - 1e-9)).version == 2


def test_the_baseline_is_a_fixed_version(p):
    p.register(pipeline(TRAIN[:50]), TEST, "y", name="a")
    p.register(pipeline(TRAIN[:90]), TEST, "y", name="b")
    p.register(pipeline(TRAIN), TEST, "y", name="a")
    assert shown(p) == ["a@1", "a", "b"]
    assert "set_baseline(&#39;a&#39;)" in p.compare().to_html()
    p.set_baseline("b")
    assert shown(p) == ["b", "a"]
    assert shown(p, models=["a@1", "a@2"]) == ["a@1", "a"]
    delta = p.compare("b", "All", "accuracy", baseline="a@1").to_frame()["delta"].item()
    assert delta == agree(figures(p, "b")["accuracy"] - figures(p, "a@1")["accuracy"])


def test_one_version_can_be_scored_on_several_datasets(p):
    model = pipeline(TRAIN)
    for _ in range(2):
        assert [p.register(model, data, "y", name="m").version for data in (TEST, HOLDOUT)] == [1, 1]
    assert p.register(pipeline(TRAIN[:99]), people(seed=4), "y", name="m").version == 2


def test_a_stored_baseline_is_scored_where_it_has_no_evaluation(p):
    baseline, other = pipeline(TRAIN[:60]), pipeline(TRAIN)
    p.register(baseline, TEST, "y", name="base")
    p.register(other, HOLDOUT, "y", name="m", dataset="holdout")
    table = p.compare("m")
    assert table.to_frame()["delta"].isna().all()
    assert [(notice.offer, notice.model) for notice in table.table.notices] == [("evaluate", "base@1")]
    p.evaluate("base@1", HOLDOUT, "y")
    gain = other.score(features(HOLDOUT), HOLDOUT["y"]) - baseline.score(features(HOLDOUT), HOLDOUT["y"])
    assert p.compare("m", metrics="accuracy").to_frame()["delta"].item() == agree(gain)
    assert p.models()["version"].tolist() == [1, 1, 1]


def test_a_model_that_had_its_own_inputs_is_not_fed_the_table_later(p):
    numbers = ["age", "spend"]
    model = LogisticRegression().fit(TRAIN[numbers] / 100, TRAIN["y"])
    p.register(model, TEST, "y", name="m", inputs=TEST[numbers] / 100)
    with pytest.raises(jt.TrackerError, match="values of its own as inputs"):
        p.evaluate("m", HOLDOUT, "y")


def test_each_version_loads_again(p):
    models = [pipeline(TRAIN), pipeline(TRAIN, RandomForestClassifier(5, random_state=0))]
    for model in models:
        p.register(model, TEST, "y", name="m")
    for reference_, model in zip(["m@1", "m"], models, strict=True):
        assert (p.load_model(reference_).predict_proba(TEST) == model.predict_proba(TEST)).all()
    with pytest.raises(jt.TrackerError, match="versions of 'm' are 1 to 2"):
        p.load_model("m@3")


def test_a_model_that_cannot_be_pickled_is_registered_and_says_so(p):
    model = pipeline(TRAIN)
    model.lock = threading.Lock()
    assert "cannot be reloaded" in repr(p.register(model, TEST, "y", name="m"))
    assert figures(p) == agree(reference.of_model(model, TEST, TEST["y"]))
    with pytest.raises(jt.TrackerError, match="cannot be reloaded"):
        p.load_model("m")


def test_removing_can_be_undone(p):
    for name, rows in (("a", 50), ("b", 300)):
        p.register(pipeline(TRAIN[:rows]), TEST, "y", name=name)
    p.cohort("old", "age > 60")
    before = p.compare().to_frame()
    p.remove("model", "a")
    p.remove("cohort", "old")
    assert p.compare().to_frame()[["model", "cohort", "delta"]].drop_duplicates().to_numpy().tolist() == [
        ["b", "All", 0]
    ]
    p.remove("project", "test")
    assert p.models().empty
    for kind, name in (("project", "test"), ("cohort", "old"), ("model", "a")):
        p.restore(kind, name)
    assert p.compare().to_frame().equals(before)


def test_an_open_project_follows_its_rename(p):
    p.register(pipeline(TRAIN), TEST, "y", name="a")
    jt.project("test").rename("project", "test", "renamed")
    p.register(pipeline(TRAIN[:70]), TEST, "y", name="b")
    assert shown(jt.project("renamed")) == ["a", "b"]
    assert jt.project("test").models().empty


def test_a_name_can_never_mean_two_things(p):
    p.register_predictions(TEST, "y", name="TOXICITY@1", predictions=TEST["y"])
    p.register_predictions(TEST, "y", name="other", predictions=TEST["y"])
    assert figures(p, "TOXICITY@1")["accuracy"] == 1
    with pytest.raises(jt.TrackerError, match="would also mean a version"):
        p.register_predictions(TEST, "y", name="TOXICITY", predictions=TEST["y"])
    with pytest.raises(jt.TrackerError, match="would also mean a version"):
        p.rename("model", "other", "TOXICITY")
    with pytest.raises(jt.TrackerError, match="already a model"):
        p.rename("model", "other", "TOXICITY@1")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda p: p.compare(models="modle"), "Did you mean 'model'"),
        (lambda p: p.compare(cohorts="al"), "Did you mean 'All'"),
        (lambda p: p.compare(metrics="auc"), "Did you mean 'roc_auc'"),
        (lambda p: p.compare(metrics="rmse"), "does not apply"),
        (lambda p: p.cohort("All", "age > 1"), "built-in"),
        (lambda p: p.cohort("x", "agee > 1"), "Did you mean 'age'"),
        (lambda p: p.cohort(" ", "age > 1"), "needs a name"),
        (lambda p: p.cohorts_by("age", "spend", bins=1001), "between 2 and 1,000"),
        (lambda p: p.set_positive(7), "one of 0, 1"),
    ],
)
def test_mistakes_are_named(p, call, words):
    p.register_predictions(TEST, "y", name="model", predictions=TEST["y"])
    with pytest.raises(jt.TrackerError, match=words):
        call(p)
