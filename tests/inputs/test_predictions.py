import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import jupyter_tracker as jt

import reference
from reference import agree, figures
from samples import features, people, pipeline

TEST = people().sample(200, random_state=0)
MODEL = pipeline(TEST)
SCORE = MODEL.predict_proba(TEST)[:, 1]
EXPECTED = reference.of_model(MODEL, TEST, TEST["y"])


def test_a_perfect_model_of_the_labels_1_2_3_is_perfect(p):
    frame = pd.DataFrame({"y": [1, 2, 3, 3], "said": [1, 2, 3, 3]})
    p.register_predictions(frame, "y", name="m", predictions="said")
    assert [figures(p)[metric] for metric in ("accuracy", "precision", "recall", "f1")] == [1] * 4


def test_scores_alone_are_cut_at_a_threshold_that_is_shown(p):
    card = p.register_predictions(TEST, "y", name="m", scores=SCORE, threshold=0.8)
    assert "at least 0.8" in repr(card)
    assert figures(p) == agree(reference.classification(TEST["y"], (SCORE >= 0.8) * 1, np.c_[1 - SCORE, SCORE]))


def test_a_single_score_is_for_the_positive_class(p):
    p.register_predictions(TEST, "y", name="m", scores=1 - SCORE, positive=0)
    assert figures(p) == agree(reference.of_model(MODEL, TEST, TEST["y"], positive=0))


def test_scores_that_are_no_probabilities_have_no_log_loss(p):
    p.register_predictions(TEST, "y", name="m", scores=SCORE * 100, threshold=50)
    assert figures(p) == agree(EXPECTED | {"log_loss": np.nan})


def test_score_columns_go_by_their_names(p):
    test = people(labels=("ant", "bee", "cat"))
    model = pipeline(test)
    scores = pd.DataFrame(model.predict_proba(test), columns=model.classes_)[["cat", "ant", "bee"]]
    wide = test.join(scores.add_prefix("p_"))
    forms = {"frame": scores, "names": ["p_cat", "p_ant", "p_bee"], "labels": {c: f"p_{c}" for c in scores}}
    for name, given in forms.items():
        p.register_predictions(wide, "y", name=name, scores=given)
        assert figures(p, name) == agree(reference.of_model(model, test, test["y"]))
    with pytest.raises(jt.TrackerError, match="highest score is not the predicted"):
        p.register_predictions(test, "y", name="m", predictions=model.predict(test), scores=scores.to_numpy())


@pytest.mark.parametrize("from_file", [False, True])
def test_score_columns_of_digit_labels_are_not_guessed(p, from_file):
    test = people(labels=[str(n) for n in range(12)])
    model = pipeline(test)
    test.to_csv("test.csv", index=False)
    data, scores = "test.csv" if from_file else test, model.predict_proba(test)
    with pytest.raises(jt.TrackerError, match="classes="):
        p.register_predictions(data, "y", name="m", scores=scores)
    p.register_predictions(data, "y", name="m", scores=scores, predictions=model.predict(test))
    p.register_predictions(data, "y", name="named", scores=scores, classes=model.classes_)
    assert [figures(p), figures(p, "named")] == [agree(reference.of_model(model, test, test["y"]))] * 2


def test_a_label_that_the_dataset_lacks_is_wrong_and_leaves_the_task_binary(p):
    frame = pd.DataFrame({"y": ["yes", "no", "yes", "no"], "said": [" Yes.", "no", "cannot say", "cannot say"]})
    assert "2 predictions are labels that the dataset lacks" in repr(
        p.register_predictions(frame, "y", name="m", predictions="said")
    )
    assert [figures(p)[metric] for metric in ("accuracy", "precision", "recall")] == [0.5, 1, 0.5]


def test_shuffled_series_are_aligned_by_their_index(p):
    def shuffled(values):
        return pd.Series(values, TEST.index).sample(frac=1, random_state=1)

    p.register_predictions(features(TEST), shuffled(TEST["y"]), name="m", scores=shuffled(SCORE))
    p.register(MODEL, TEST, "y", name="inputs", inputs=features(TEST).sort_index())
    assert [figures(p), figures(p, "inputs")] == [agree(EXPECTED)] * 2


def test_a_duplicate_index_is_fine_where_both_sides_have_it(p):
    twice = pd.concat([TEST, TEST])
    p.register(MODEL, features(twice), twice["y"], name="m")
    assert figures(p) == agree(EXPECTED)
    with pytest.raises(jt.TrackerError, match="duplicates"):
        p.register(MODEL, features(twice), twice["y"][::-1], name="m")


@pytest.mark.parametrize(
    "data",
    [
        pa.Table.from_pandas(TEST),
        TEST.convert_dtypes(dtype_backend="pyarrow"),
        TEST.convert_dtypes(),
        TEST.to_dict("list"),
    ],
    ids=["arrow", "arrow dtypes", "nullable", "dict"],
)
def test_other_kinds_of_table(p, data):
    p.register(MODEL, data, "y", name="m")
    assert figures(p) == agree(EXPECTED)
    assert p.cohort("c", "plan == 'Plus' and age > 50").to_frame()["n"].item() == len(
        TEST.query("plan == 'Plus' and age > 50")
    )


def test_odd_column_names_and_contents(p):
    frame = pd.DataFrame(
        [[0, 1, 5, "a", {"k": 1}], [1, 1, 6, 2, {}], [1, 0, 7, None, None]], columns=[0, "x", "x", 2.5, "a.b"]
    )
    frame["bin"], frame[("t", "u")] = pd.cut([1, 2, 3], 2), pd.period_range("2024-01", periods=3, freq="M")
    p.register_predictions(frame.set_index([frame[0], frame["bin"]]), 0, name="m", predictions=[0, 1, 0])
    rule = "`0` == 1 and x.1 > 5 and `2.5` == '2' and a.b is not missing and `t u` == '2024-02' and bin contains '2'"
    assert p.cohort("c", rule).to_frame()["n"].item() == 1
    with pytest.raises(jt.TrackerError, match="several columns named 'x'"):
        p.register_predictions(frame, "x", name="m", predictions=[0, 1, 0])


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "predictions=, scores= or both"),
        ({"scores": pd.Series(SCORE)}, "unclear which rows belong together"),
        ({"scores": pd.Series(SCORE, TEST.index + 500)}, "lacks 200 of the table's 200 rows"),
        ({"scores": SCORE[:-1]}, "there are 199 in the scores"),
        ({"predictions": SCORE}, "give them as scores="),
        ({"predictions": np.where(SCORE > 0.9, 1, SCORE)}, "give them as scores="),
        ({"predictions": np.where(SCORE > 0.5, "yes", "no")}, "share none"),
        ({"predictions": np.where(SCORE > 0.5, 1, -1)}, "codes"),
        ({"predictions": np.where(SCORE > 0.5, 1, None)}, "missing, NaN or infinite"),
        ({"predictions": "y", "threshold": 0.3}, "scores alone"),
        ({"scores": "plan"}, "must be numbers"),
        ({"scores": SCORE, "weights": SCORE - 0.5}, "zero or more"),
        ({"scores": SCORE, "weights": SCORE * 0}, "Every weight is zero"),
        ({"scores": SCORE, "task": "ranking"}, "task="),
    ],
)
def test_refusals_name_the_cause(p, given, words):
    with pytest.raises(jt.TrackerError, match=words):
        p.register_predictions(TEST, "y", name="m", **given)


@pytest.mark.parametrize(
    ("target", "options", "words"),
    [
        (range(50), {}, "classes or quantities"),
        (range(1_001), {"task": "classification"}, "limit is 1,000 classes"),
        (["Yes", "yes", "no"], {}, "spelled in different ways"),
        (["a", "a"], {}, "nothing names the other class"),
        ([None, None], {}, "No row has a target"),
        ([1.5, np.inf], {}, "finite numbers"),
    ],
)
def test_unclear_targets_are_refused(p, target, options, words):
    with pytest.raises(jt.TrackerError, match=words):
        p.register_predictions(pd.DataFrame({"y": target}), "y", name="m", predictions="y", **options)
