import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, cross_val_predict, cross_val_score

import jupyter_tracker as jt
from jupyter_tracker.tracking import measuring

import reference
from reference import agree, figures
from samples import features, people, pipeline

TEST = people(1_000)


def right_in(share, seed):
    return TEST["y"] ^ (np.random.default_rng(seed).random(len(TEST)) > share)


def accuracy(project, **options):
    return project.compare(metrics="accuracy", **options).to_frame().set_index("model")


def test_a_family_folds_into_its_mean_and_spread(p):
    p.register_predictions(TEST, "y", name="base", predictions=right_in(0.7, 9))
    for seed in range(4):
        p.register_predictions(TEST, "y", name=f"seed {seed}", predictions=right_in(0.8, seed), family="forest")
    members = [(right_in(0.8, seed) == TEST["y"]).mean() for seed in range(4)]
    folded = accuracy(p, families=True)
    assert list(folded.index) == ["base", "forest"]
    expected = [np.mean(members), np.std(members, ddof=1), np.mean(members) - folded.loc["base", "value"]]
    assert folded.loc["forest", ["value", "spread", "delta"]].tolist() == agree(expected)
    assert f"{expected[0]:.3f} ± {expected[1]:.3f}" in p.compare(families=True).to_html()
    assert "4 of its 4 members are worse" not in repr(p.compare(families=True))
    p.register_predictions(TEST, "y", name="perfect", predictions="y")
    assert "4 of its 4 members are worse in accuracy" in repr(p.compare(families=True, baseline="perfect"))
    assert "forest (mean of 4)" in repr(p.compare(families=True))


@pytest.mark.parametrize("one_name", [False, True])
def test_a_sweep_folds_into_its_best_whose_verdict_allows_for_the_choice(p, one_name):
    p.register_predictions(TEST, "y", name="base", predictions=right_in(0.8, 10))
    trials = [right_in(0.8, seed) for seed in range(11, 41)]
    for number, said in enumerate(trials):
        p.register_predictions(
            TEST, "y", name="trial" if one_name else f"t{number}", predictions=said, sweep="search", quiet=True
        )
    best = int(np.argmax([(said == TEST["y"]).mean() for said in trials]))
    p.register_predictions(TEST, "y", name="alone", predictions=trials[best])
    table = accuracy(p)
    assert list(table.index) == ["base", f"trial@{best + 1}" if one_name else f"t{best}", "alone"]
    chosen, alone = table.iloc[1], table.iloc[2]
    assert chosen["note"] == "best of 30 on these rows"
    assert chosen["p"] == agree(min(1, 30 * alone["p"]))
    assert chosen["delta_low"] < alone["delta_low"] - 0.01
    assert len(accuracy(p, trials=True)) == 32
    p.remove("sweep", "search")
    assert list(accuracy(p).index) == ["base", "alone"]
    p.restore("sweep", "search")
    assert accuracy(p).equals(table)


def test_removing_a_sweep_takes_nothing_else(p):
    p.register_predictions(TEST, "y", name="m", predictions=right_in(0.8, 0))
    p.register_predictions(TEST, "y", name="m", predictions=right_in(0.8, 1), sweep="search")
    with pytest.raises(jt.TrackerError, match="m@1 is no trial"):
        p.remove("sweep", "search")


@pytest.mark.parametrize("labels", [("a", "b", "c"), None], ids=str)
def test_cross_validation_has_scikit_learns_predictions_and_spread(p, labels):
    data, cv = people(labels=labels), KFold(4, shuffle=True, random_state=0)
    model, X, y = clone(pipeline(data, None if labels else Ridge())), features(data), data["y"]
    card = p.cross_validate(model, data, "y", name="m", cv=cv)
    said = cross_val_predict(model, X, y, cv=cv)
    if labels:
        expected = reference.classification(y, said, cross_val_predict(model, X, y, cv=cv, method="predict_proba"))
    assert figures(p) == agree(expected if labels else reference.regression(y, said))
    spread = p.compare(metrics="accuracy" if labels else "r2").to_frame()["spread"].item()
    assert spread == agree(cross_val_score(model, X, y, cv=cv).std(ddof=1))
    assert "±" in repr(card)
    assert p.cross_validate(model, data, "y", name="m", cv=cv).card.status == "unchanged"


def test_groups_are_kept_apart_and_every_row_is_tested_once(p):
    data = people()
    model = clone(pipeline(data.drop(columns="region")))
    p.cross_validate(model, data, "y", name="m", cv=GroupKFold(4), groups="region")
    said = cross_val_predict(model, data, data["y"], cv=GroupKFold(4), groups=data["region"])
    assert figures(p)["accuracy"] == agree((said == data["y"]).mean())
    with pytest.raises(jt.TrackerError, match="would split the groups"):
        p.cross_validate(model, data, "y", name="m", groups="region")
    with pytest.raises(jt.TrackerError, match="every row exactly once"):
        p.cross_validate(model, data, "y", name="m", cv=ShuffleSplit(random_state=0))


TRAIN = people(3_000, seed=1)
COARSE = ["plan", "region", "y"]


@pytest.mark.parametrize(
    ("train", "columns", "leaked"),
    [
        (TRAIN, list(TEST), False),
        (TRAIN.sample(9_000, replace=True, random_state=0), list(TEST), False),
        (TRAIN, COARSE, False),
        (TRAIN[["age", *COARSE]].drop_duplicates(), ["age", *COARSE], False),
        (pd.concat([TRAIN, TEST[:50]], ignore_index=True).sample(frac=1, random_state=0), list(TEST), True),
        (
            pd.concat([TRAIN, TEST[:300]]).sample(9_000, replace=True, random_state=0).astype({"spend": "float32"}),
            list(TEST),
            True,
        ),
        (TEST, COARSE, True),
        (
            pd.concat([TRAIN, TEST[:20], TRAIN.sample(9_000, replace=True, random_state=0)]).reset_index(),
            list(TEST),
            True,
        ),
        (TRAIN, ["age", "y"], False),
    ],
    ids=[
        "apart",
        "oversampled",
        "all duplicates",
        "deduplicated",
        "some",
        "some, oversampled",
        "same index",
        "few, oversampled",
        "one column",
    ],
)
def test_a_leak_is_told_from_chance_duplicates(p, train, columns, leaked):
    p.register_predictions(TEST, "y", name="base", predictions=right_in(0.7, 0))
    card = p.register_predictions(TEST[columns], "y", name="m", predictions=right_in(0.9, 1), train=train)
    assert ("also occur in the training data" in repr(card)) == ("overlaps" in repr(p.compare())) == leaked
    assert (p.check("m").status == "pass") != leaked


def test_oversampling_before_the_split_is_a_leak_that_ids_and_rounding_do_not_hide(p):
    balanced = pd.concat([TRAIN, TRAIN[:300].sample(3_000, replace=True, random_state=0)]).sample(
        frac=1, random_state=0
    )
    balanced = balanced.assign(id=range(6_000), spend=balanced["spend"] / 7)
    balanced[:4_500].assign(said=0).to_csv("train.csv", index=False, float_format="%.6f")
    test = balanced[4_500:].assign(said=balanced["y"][4_500:].to_numpy())
    assert "also occur" in repr(p.register_predictions(test, "y", name="m", predictions="said", train="train.csv"))
    p.register_predictions(test, "y", name="m", predictions="said", params={"again": True})
    assert p.check("m@2", floor=0.5).status != "pass"


def test_one_hot_columns_match_often_by_chance(p):
    test, train = (pd.get_dummies(frame[COARSE]) for frame in (TEST, TRAIN))
    for given in (train, train.drop_duplicates(ignore_index=True)):
        assert "also occur" not in repr(p.register_predictions(test, "y", name="m", predictions="y", train=given))


def test_texts_alone_can_leak(p):
    texts = pd.DataFrame({"text": [f"review {number}" for number in range(2_000)], "y": [0, 1] * 1_000})
    cards = [
        p.register_predictions(texts[1_500:], "y", name="m", predictions="y", train=texts[:end])
        for end in (1_500, 1_520)
    ]
    assert ["20 rows" in repr(card) for card in cards] == [False, True]


@pytest.mark.parametrize("rows", [100, 1_000, 16_281])
def test_adult_without_its_near_unique_column_has_only_chance_duplicates(p, real_data, rows):
    train, test = (
        pd.read_csv(real_data / f"adult/adult-{part}.csv").drop(columns="fnlwgt") for part in ("train", "test")
    )
    for given in (train, train.drop_duplicates()):
        assert "also occur" not in repr(
            p.register_predictions(test[:rows], "income", name="m", predictions="income", train=given)
        )


def test_a_sweep_stays_listed_when_its_name_is_reused_and_a_winning_baseline_is_corrected(p):
    for seed in range(3):
        p.register_predictions(TEST, "y", name="m", predictions=right_in(0.8, seed + 1), sweep="search")
    p.register_predictions(TEST, "y", name="m", predictions=right_in(0.76, 9))
    assert set(accuracy(p, trials=True).index) == {"m@1", "m@2", "m@3", "m"}
    best = accuracy(p, trials=True)["value"].idxmax()
    assert accuracy(p, baseline=best).loc["m", "p"] == agree(accuracy(p, baseline="m").loc[best, "p"])


def test_adults_own_duplicates_are_no_leak_but_its_test_file_is(p, real_data):
    sample, options = real_data / "adult/adult-test-sample.csv", {"name": "m", "predictions": "income"}
    assert "also occur" not in repr(
        p.register_predictions(sample, "income", train=real_data / "adult/adult-train.csv", **options)
    )
    assert (
        "5,000 rows"
        in p.register_predictions(sample, "income", train=real_data / "adult/adult-test.csv", **options).card.notes[0]
    )


def test_two_names_with_identical_predictions_are_pointed_out(p):
    for name, seed in (("a", 0), ("b", 1), ("c", 0)):
        p.register_predictions(TEST, "y", name=name, predictions=right_in(0.8, seed))
    assert [notice.text for notice in p.compare().table.notices] == ["'a', 'c' have identical predictions on test."]


def test_a_further_cohort_or_model_computes_only_its_own_cells(p, monkeypatch):
    computed, measure = [], measuring.measure

    def counting(truth, table, rules, models, *rest):
        computed.append((len(models), len(rules)))
        return measure(truth, table, rules, models, *rest)

    def cells_computed():
        computed.clear()
        kept = p.compare().to_frame()
        counts = list(computed)
        pd.testing.assert_frame_equal(kept, jt.project("test").compare().to_frame(), rtol=1e-12)
        return counts

    for seed in range(3):
        p.register_predictions(TEST, "y", name=str(seed), predictions=right_in(0.8, seed))
    p.cohorts_by("region")
    monkeypatch.setattr(measuring, "measure", counting)
    assert [cells_computed(), cells_computed()] == [[(3, 5)], []]
    p.cohort("older", "age > 50")
    assert cells_computed() == [(3, 1)]
    p.register_predictions(TEST.assign(extra=1), "y", name="new", predictions=right_in(0.9, 5))
    assert cells_computed() == [(1, 6)]
    for change in (
        lambda: p.add_columns(TEST[["age"]] - 10, replace=True),
        lambda: p.set_positive(0),
        lambda: p.set_baseline("new"),
    ):
        change()
        assert cells_computed() == [(4, 6)]
