"""Inputs that would give a plausible and wrong figure, or a needless refusal."""

import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import IsolationForest
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

import jupyter_tracker as jt

import reference
from reference import agree, figures
from samples import features, people, pipeline

TEST, OTHER, NUMBERS = people(), people(200, seed=1), ["age", "spend"]
MODEL = pipeline(TEST)
SCORE, EXPECTED = MODEL.predict_proba(TEST)[:, 1], reference.of_model(MODEL, TEST, TEST["y"])


def size(project, rule):
    return project.cohort("c", rule).to_frame()["n"].item()


def test_classes_can_permute_a_models_own_codes(p):
    coded = people(labels=(0, 1, 2))
    model = pipeline(coded)
    p.register(model, people(labels=(2, 0, 1)), "y", name="m", classes=[2, 0, 1])
    assert figures(p) == agree(reference.of_model(model, coded, coded["y"]))


def test_classes_name_the_outputs_of_an_outlier_detector(p):
    model = IsolationForest(random_state=0).fit(TEST[NUMBERS])
    p.register(model, TEST, "y", name="m", classes=[1, 0])
    assert figures(p)["accuracy"] == agree(((model.predict(TEST[NUMBERS]) == -1) == TEST["y"]).mean())


@pytest.mark.parametrize("names", [["p1", "p0"], ["1_prob", "0_prob"], ["P(1)", "P(0)"]], ids=str)
def test_score_columns_that_name_their_class_are_not_taken_by_position(p, names):
    p.register_predictions(
        TEST.assign(**dict(zip(names, [SCORE, 1 - SCORE], strict=True))), "y", name="m", scores=names
    )
    assert figures(p) == agree(EXPECTED)


def test_one_score_by_its_label(p):
    p.register_predictions(TEST, "y", name="m", scores={0: 1 - SCORE})
    assert figures(p) == agree(EXPECTED)


def test_a_score_that_contradicts_the_predictions_is_refused(p):
    with pytest.raises(jt.TrackerError, match="for other classes"):
        p.register_predictions(TEST, "y", name="m", scores=1 - SCORE, predictions=MODEL.predict(TEST))


def test_a_stored_function_keeps_the_class_of_its_score(p):
    p.register(lambda X: MODEL.predict_proba(X)[:, 0], TEST, "y", name="m", positive=0)
    frame = p.evaluate("m", OTHER, "y").to_frame()
    assert dict(zip(frame["metric"], frame["value"], strict=True)) == agree(
        reference.of_model(MODEL, OTHER, OTHER["y"], positive=0)
    )


def test_a_function_that_reverses_its_rows(p):
    p.register(lambda X: pd.Series(MODEL.predict_proba(X)[:, 1], X.index)[::-1], TEST, "y", name="m")
    assert figures(p) == agree(EXPECTED)


def test_two_series_beside_an_array_must_agree(p):
    with pytest.raises(jt.TrackerError, match="unclear which rows"):
        p.register_predictions(TEST[NUMBERS].to_numpy(), TEST["y"], name="m", scores=pd.Series(SCORE).sample(frac=1))


@pytest.mark.parametrize("cells", [["01234", "02345", "10001"], ["1,200", "2,500.5", "300"]], ids=str)
@pytest.mark.parametrize("dtype", [None, str])
def test_numbers_that_a_pipeline_turns_into_text(p, cells, dtype):
    pd.DataFrame({"code": cells * 40, "y": [1, 0, 0] * 40}).to_csv("test.csv", index=False)
    frame = pd.read_csv("test.csv", dtype=dtype and {"code": dtype})
    steps = FunctionTransformer(lambda X: X.astype(str)), OneHotEncoder(handle_unknown="ignore"), LogisticRegression()
    model = make_pipeline(*steps).fit(features(frame), frame["y"])
    p.register(model, "test.csv", "y", name="m")
    assert figures(p) == agree(reference.of_model(model, features(frame), frame["y"]))


@pytest.mark.parametrize("pickles", [True, False])
def test_a_model_whose_bytes_keep_changing_keeps_its_version(p, pickles):
    model = KNeighborsClassifier().fit(TEST[NUMBERS], TEST["y"])
    model.lock = None if pickles else threading.Lock()
    assert [p.register(model, data, "y", name="m").version for data in [TEST, OTHER, TEST[:99]] * 2] == [1] * 6
    model.fit(OTHER[NUMBERS], OTHER["y"])
    assert p.register(model, TEST[:50], "y", name="m").version == 2


def test_the_stored_model_gives_every_recorded_figure(p):
    first, second = pd.DataFrame({"x": [1, 2, 8, 9], "y": [0, 0, 1, 1]}), pd.DataFrame({"x": [4, 5, 6], "y": [0, 0, 1]})
    for edge, data in ((3, first), (5, first), (5, second)):
        p.register(lambda X, edge=edge: X["x"] > edge, data, "y", name="m")
    assert (p.load_model("m")(second) == second["y"]).all()


def test_splits_drawn_group_by_group_are_not_joined(p):
    first, second = (
        frame.groupby(["y", "plan"]).head(10).sort_values(["y", "plan"], ignore_index=True)
        for frame in (TEST, people(seed=1))
    )
    datasets = [
        p.register_predictions(frame[columns], "y", name=str(number), predictions="y").dataset
        for number, (frame, columns) in enumerate(
            [(first, ["y", "plan", "age"]), (second, ["y", "plan", "age"]), (second, ["y"])]
        )
    ]
    assert len(set(datasets)) == 3


def test_a_scaled_array_joins_its_frame(p):
    p.register(MODEL, TEST, "y", name="m")
    scaled = StandardScaler().fit_transform(TEST[NUMBERS])
    assert p.register_predictions(scaled, TEST["y"].to_numpy(), name="scaled", scores=SCORE).dataset == "test"


def test_removing_its_models_lets_a_mistaken_dataset_go(p):
    p.register_predictions(TEST.assign(age=TEST["age"] / 100), "y", name="m", scores=SCORE)
    p.remove("model", "m")
    p.register_predictions(TEST, "y", name="m", scores=SCORE)
    assert size(p, "age > 40") == (TEST["age"] > 40).sum()


def test_the_advice_on_a_stray_word_works(p):
    TEST.assign(score=SCORE, age=TEST["age"].astype(object).mask(TEST.index == 3, "?")).to_csv("test.csv", index=False)
    p.register_predictions("test.csv", "y", name="m", scores="score")
    with pytest.raises(jt.TrackerError, match="na_values"):
        size(p, "age > 40")
    p.register_predictions("test.csv", "y", name="m", scores="score", read_options={"na_values": ["?"]})
    assert size(p, "age > 40") == (TEST["age"].drop(3) > 40).sum()


def test_columns_are_added_from_a_file_or_a_frame_in_the_same_order(p):
    split = TEST.sample(100, random_state=0)
    split[["plan"]].to_csv("plans.csv", index=False)
    p.register_predictions(split[["y", "age"]], "y", name="m", predictions="y")
    p.add_columns("plans.csv")
    p.add_columns(split[["age", "spend"]].reset_index(drop=True))
    p.add_columns(split[["region"]].to_dict("list"))
    rule = "plan == 'Plus' and spend > 40 and region != 'East'"
    assert size(p, rule) == len(split.query(rule))


def test_lists_durations_and_tuples_beside_the_features(p):
    frame = TEST.assign(tokens=[["a", "b"]] * 300, waited=pd.to_timedelta(TEST["age"], "min"))
    frame.index = pd.Index([(n % 7, n) for n in range(300)], tupleize_cols=False)
    frame.drop(columns="waited").to_json("test.jsonl", orient="records", lines=True)
    assert {p.register(MODEL, data, "y", name="m").dataset for data in (frame, frame, Path("test.jsonl"))} == {"test"}
    p.add_columns(frame[["age"]].rename(columns={"age": "years"}))
    assert size(p, "waited > 2400 and years < 60") == TEST["age"].between(41, 59).sum()


def test_records_go_to_a_dict_vectorizer(p):
    records = features(TEST).to_dict("records")
    model = make_pipeline(DictVectorizer(), LogisticRegression(max_iter=1000)).fit(records, TEST["y"])
    p.register(model, TEST.to_dict("records"), "y", name="m")
    assert figures(p) == agree(reference.of_model(model, records, TEST["y"]))


@pytest.mark.parametrize(
    "call",
    [
        lambda p: p.cohorts_by("age", bins=[0, 30, 60]),
        lambda p: p.register(MODEL, TEST, "y", name="m", classes=2),
        lambda p: p.register(MODEL, TEST, "y", name="m", classes=["no", "yes"]),
        lambda p: p.register(MODEL, TEST, "y", name="m", params=3),
        lambda p: p.register(MODEL, TEST, "y", name="m", predict_params="x"),
        lambda p: p.register(MODEL, TEST, "y", name="m", train=np.zeros((5, 9))),
        lambda p: p.compare(models=3),
        lambda p: p.compare(metrics=3),
        lambda p: p.compare().view(reference="m"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_a_tracker_error(p, call):
    p.register(MODEL, TEST, "y", name="m")
    with pytest.raises(jt.TrackerError):
        call(p)
