import numpy as np
import pytest
from scipy.special import expit

import jupyter_tracker as jt
from jupyter_tracker.store.queries import version_params
from jupyter_tracker.tracking.pairing import Pairing
from jupyter_tracker.tracking.thresholds import Tuner

import reference
from reference import agree, figures
from samples import people, pipeline

TEST = people(2000).assign(w=lambda table: table["age"] % 5)
SCORES = expit((TEST["age"] - 50) / 10).round(2).to_numpy()
BOTH = np.column_stack([1 - SCORES, SCORES])


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("positive", [1, 0])
def test_the_slider_and_the_saved_model_agree_with_scikit_learn(p, weights, positive):
    p.register_predictions(TEST, "y", name="m", scores=SCORES, weights=weights)
    p.set_positive(positive)
    p.cohort("Plus", "plan == 'Plus'")
    plus, threshold = (TEST["plan"] == "Plus").to_numpy(), float(BOTH[0, positive])
    predicted = np.where(BOTH[:, positive] >= threshold, positive, 1 - positive)
    expected = reference.classification(
        TEST["y"][plus], predicted[plus], BOTH[plus], positive=positive, weights=weights and TEST["w"][plus]
    )
    cells = Tuner(Pairing.find(p.handle, "m")).table(threshold, "").rows[1].cells
    assert [cell.text for cell in cells[:4]] == [f"{value:.3f}" for value in list(expected.values())[:4]]
    p.save_threshold("m", threshold, name="moved")
    assert figures(p, "moved", "Plus") == agree(expected)


def test_a_saved_threshold_records_its_source_and_gets_no_verdict(p):
    p.register_predictions(TEST, "y", name="m", scores=SCORES)
    saved = p.save_threshold("m", 0.99)
    version = p.handle.read().version("m at 0.99")
    with p.handle.store.read() as connection:
        assert version_params(connection, version.id) == {"source": "m@1", "threshold": 0.99, "positive": 1}
    assert [evaluation.tuned for evaluation in version.evaluations.values()] == [True]
    row = p.compare(saved.name, metrics="accuracy").to_frame().iloc[-1]
    assert row["delta"] < -0.1
    assert row["verdict"] not in ("better", "worse")


def test_saving_never_overwrites(p):
    p.register_predictions(TEST, "y", name="m", scores=SCORES)
    p.save_threshold("m", 0.3, name="low")
    assert p.save_threshold("m", 0.3, name="low").card.status == "unchanged"
    for threshold, name in ((0.4, "low"), (0.5, "m"), (0.5, "m@1")):
        with pytest.raises(jt.TrackerError, match="Choose another name"):
            p.save_threshold("m", threshold, name=name)
    assert len(p.models()) == 2


@pytest.mark.parametrize("threshold", [float("nan"), "0.5", True, 30])
def test_a_threshold_that_cannot_be_meant_is_refused(p, threshold):
    p.register_predictions(TEST, "y", name="m", scores=SCORES)
    with pytest.raises(jt.TrackerError, match="threshold must be"):
        p.save_threshold("m", threshold)


def test_only_a_binary_model_with_scores_has_a_threshold(p):
    p.register_predictions(TEST, "y", name="labels", predictions="y")
    p.register_predictions(people(labels=(0, 1, 2)), "y", name="three", predictions="y")
    for name, reason in (("labels", "no scores"), ("three", "two classes only")):
        with pytest.raises(jt.TrackerError, match=reason):
            p.save_threshold(name, 0.5)


@pytest.mark.parametrize(
    ("scores", "cut"), [(SCORES, 0.5), (SCORES, 0.8), (SCORES / 1000, 0.0003), (SCORES * 90 - 40, 0)]
)
def test_the_slider_spans_the_scores_and_starts_at_the_models_own_predictions(p, scores, cut):
    p.register_predictions(TEST, "y", name="m", scores=scores, predictions=(scores >= cut).astype(int))
    slider = p.detail("m").view.slider
    assert ((scores >= slider.start) == (scores >= cut)).all()
    assert slider.low <= scores.min() < scores.max() <= slider.high
    assert 100 <= (slider.high - slider.low) / slider.step <= 1002


def test_a_saved_threshold_keeps_the_folds_of_its_source(p):
    p.cross_validate(pipeline(TEST), TEST, "y", name="m", cv=4)
    p.save_threshold("m", 0.5, name="same")
    spreads = p.compare(metrics="accuracy").to_frame()["spread"]
    assert spreads[0] == spreads[1] > 0
