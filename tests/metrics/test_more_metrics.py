import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

import jupyter_tracker as jt

from reference import agree
from samples import people, pipeline


def table(project, metrics, **options):
    return project.compare(["m"], "older", metrics, **options).to_frame().set_index("metric")


def classified(project, labels, weighted=False, **options):
    """Registers a baseline and a model, and returns the cohort's labels, predictions, scores and weights."""
    test = people(600, labels=labels)
    for name, rows in (("base", 30), ("m", 300)):
        model = pipeline(people(seed=1, labels=labels)[:rows])
        scores = model.predict_proba(test)
        weights = test["age"] ** 2 if weighted else None
        project.register_predictions(
            test, "y", name=name, predictions=model.predict(test), scores=scores, weights=weights, **options
        )
    project.cohort("older", "age > 30")
    older = (test["age"] > 30).to_numpy()
    return (
        test["y"][older].to_numpy(),
        model.predict(test)[older],
        scores[older],
        weights[older].to_numpy() if weighted else None,
    )


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("labels", [("no", "yes"), ("a", "b", "c")], ids=str)
def test_classification(p, labels, weighted):
    y, predicted, scores, weights = classified(p, labels, weighted)
    w, binary = {"sample_weight": weights}, len(labels) == 2
    scored = [1] if binary else [0, 1, 2]
    (tn, fp), (fn, tp) = sk.multilabel_confusion_matrix(y, predicted, **w)[scored].transpose(1, 2, 0)
    expected = {
        "balanced_accuracy": sk.balanced_accuracy_score(y, predicted, **w),
        "average_precision": np.mean([sk.average_precision_score(y == labels[k], scores[:, k], **w) for k in scored]),
        "brier": sum(sk.brier_score_loss(y == labels[k], scores[:, k], **w) for k in scored),
        "mcc": sk.matthews_corrcoef(y, predicted, **w),
        "specificity": np.mean(tn / (tn + fp)),
        "false_positive_rate": np.mean(fp / (tn + fp)),
        "false_negative_rate": np.mean(fn / (tp + fn)),
        **({"selection_rate": np.average(predicted == "yes", weights=weights)} if binary else {}),
    }
    for name in ("precision", "recall", "f1"):
        function = getattr(sk, f"{name}_score")
        expected |= {f"{name}_{how}": function(y, predicted, average=how, **w) for how in ("macro", "weighted")}
        expected[f"{name}[{labels[0]}]"] = function(y, predicted, average=None, **w)[0]
    ours = table(p, list(expected))
    assert ours["value"].to_dict() == agree(expected)
    closed = ours.drop("average_precision")
    assert ((closed["low"] < closed["value"]) & (closed["value"] < closed["high"]) & closed["p"].notna()).all()


def test_calibration_error(p):
    y, _, scores, _ = classified(p, (0, 1))
    observed, claimed = calibration_curve(y, scores[:, 1], n_bins=10)
    sizes = np.histogram(scores[:, 1], np.linspace(0, 1, 11))[0]
    assert table(p, "calibration_error")["value"].item() == agree(
        np.average(abs(observed - claimed), weights=sizes[sizes > 0])
    )


@pytest.mark.parametrize("weighted", [False, True])
def test_regression(p, weighted):
    test = people(labels=None)
    said, weights = test["y"] * 0.9 + np.sin(test["spend"]), test["age"] if weighted else None
    p.register_predictions(test, "y", name="m", predictions=said, weights=weights)
    p.cohort("older", "age > 0")
    expected = {
        "mape": sk.mean_absolute_percentage_error(test["y"], said, sample_weight=weights),
        "median_absolute_error": sk.median_absolute_error(test["y"], said, sample_weight=weights),
        "bias": np.average(said - test["y"], weights=weights),
    }
    assert table(p, list(expected))["value"].to_dict() == agree(expected)


def test_mape_is_undefined_where_a_target_is_zero(p):
    p.register_predictions(pd.DataFrame({"y": [0, 1.5, 2]}), "y", name="m", predictions=[1, 3, 2])
    p.cohort("older", "y > 0")
    frame = p.compare(metrics="mape").to_frame()
    assert frame["value"].tolist() == agree([np.nan, 0.5])
    assert frame["note"][0] == "a target in the cohort is 0"


def test_a_users_functions(p):
    y, predicted, scores, weights = classified(p, ("bad", "good"), weighted=True, positive="bad")

    def cost(y_true, y_pred, sample_weight):
        return np.average((y_true == "bad") & (y_pred == "good"), weights=sample_weight)

    given = [sk.jaccard_score, sk.roc_auc_score, sk.make_scorer(sk.fbeta_score, beta=2), cost]
    ours = table(p, [*given, jt.metric(cost, name="misses", better="lower")], bootstrap=100)
    expected = [
        sk.jaccard_score(y, predicted, pos_label="bad", sample_weight=weights),
        sk.roc_auc_score(y, scores[:, 1], sample_weight=weights),
        sk.fbeta_score(y, predicted, beta=2, pos_label="bad", sample_weight=weights),
        *[cost(y, predicted, weights)] * 2,
    ]
    assert ours["value"].tolist() == agree(expected)
    assert ours["verdict"].isna().tolist() == [False, False, False, True, False]
    assert "neither direction" in ours.loc["cost", "note"]
    with pytest.raises(jt.TrackerError, match="takes no sample_weight"):
        table(p, lambda y_true, y_pred: 0)
    with pytest.raises(jt.TrackerError, match=r"fails everywhere.*ZeroDivisionError"):
        table(p, lambda y_true, y_pred, sample_weight: 1 / 0)


def test_the_bootstrap_is_seeded_paired_and_close_to_the_closed_form(p):
    classified(p, (0, 1))

    def own_score(y_true, y_pred):
        return np.mean(y_true == y_pred)

    assert table(p, own_score)[["low", "p", "verdict"]].isna().all(axis=None)
    closed, resampled = (row for _, row in table(p, ["accuracy", own_score], bootstrap=True).iterrows())
    ends = ["low", "high", "delta_low", "delta_high"]
    assert resampled[ends].tolist() == pytest.approx(closed[ends].tolist(), abs=0.005)
    again, other = (table(p, own_score, bootstrap=True, seed=seed)["delta_low"].item() for seed in (0, 1))
    assert again == resampled["delta_low"] != other


def test_scorers_give_what_they_give_in_scikit_learn(p):
    test = people(labels=(0, 1, 2))
    model = pipeline(test.query("y != 1"))
    p.register(model, test, "y", name="m")
    expected = sk.precision_score(test["y"], model.predict(test), average="macro", zero_division=0)
    assert p.compare(metrics=sk.get_scorer("precision_macro")).to_frame()["value"].item() == agree(expected)
    binary, scorer = people(), sk.make_scorer(sk.average_precision_score, response_method="predict_proba", pos_label=0)
    p.register(pipeline(binary), binary, "y", name="binary")
    assert p.compare("binary", metrics=scorer).to_frame()["value"].item() == agree(
        scorer(pipeline(binary), binary, binary["y"])
    )


def test_mcc_with_a_label_that_the_dataset_lacks(p):
    y, said = [0, 0, 0, 0, 1, 1, 1], [0, 0, 2, 2, 1, 1, 0]
    p.register_predictions({"y": y}, "y", name="m", predictions=said)
    assert p.compare(metrics="mcc").to_frame()["value"].item() == agree(sk.matthews_corrcoef(y, said))


def test_resampling_neither_trusts_a_lucky_ranking_nor_blames_a_calibrated_model(p):
    p.register_predictions({"y": [0] * 30 + [1] * 10}, "y", name="lucky", scores=np.linspace(0, 1, 40))
    assert p.check("lucky", "average_precision", floor=0.95).status == "inconclusive"
    for seed in range(5):
        chance, draw = np.random.default_rng(seed).random((2, 300))
        p.register_predictions({"y": draw < chance}, "y", name=str(seed), scores=chance)
        assert p.check(str(seed), "calibration_error", ceiling=0.01).status == "inconclusive"
