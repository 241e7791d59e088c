"""An evaluation's file: each row's prediction and scores, and what spares a comparison from sorting them."""

from collections.abc import Collection
from typing import Any

import numpy as np

from jupyter_tracker.analysis.threads import threaded
from jupyter_tracker.inputs.scoring import Scored
from jupyter_tracker.metrics.ranking import rank
from jupyter_tracker.metrics.tally import Need, Outputs, row_log_loss
from jupyter_tracker.metrics.task import Ranking, Truth
from jupyter_tracker.store.objects import Objects, Staging
from jupyter_tracker.store.parquet import StoredTable, put_table
from jupyter_tracker.store.records import Dataset, Evaluation


def put_predictions(staging: Staging, scored: Scored, truth: Truth, folds: Any = None) -> tuple[str, Outputs]:
    columns: dict[str, Any] = {"prediction": scored.prediction} | ({} if folds is None else {"fold": folds})
    columns |= {f"score_{place}": scores for place, scores in scored.scores.items()}
    rankings, loss = None, None
    if scored.scores:

        def ranking(place: int) -> Ranking:
            # 1 - p would tie the scores that are too small for it to tell apart.
            mirrored = scored.scored_class is not None and place != scored.scored_class and len(scored.scores) == 2
            return rank(-scored.scores[1 - place] if mirrored else scored.scores[place], truth.target == place)

        # Every class is ranked, so that the positive class can change without scoring again.
        with threaded(len(truth.target)) as each:
            every = list(each(ranking, range(len(truth.classes))))
        for place, ranked in enumerate(every):
            columns |= {f"order_{place}": ranked.order, f"tied_{place}": ranked.tied}
        rankings = [every[place] for place in truth.scored_classes]
    if scored.probabilities:
        of_target = np.zeros(len(truth.target))
        for place in range(len(truth.classes)):
            np.putmask(of_target, truth.target == place, scored.scores[place])
        loss = columns["loss"] = row_log_loss(of_target)
    about = {"labels": scored.labels, "scores": sorted(scored.scores), "threshold": scored.threshold}
    return put_table(staging, columns, about), Outputs(scored.prediction, loss, rankings)


def read_outputs(objects: Objects, evaluation: Evaluation, truth: Truth, needs: Collection[Need]) -> Outputs:
    ranked = truth.scored_classes if evaluation.has_scores and "rankings" in needs else []
    scored = range(len(truth.classes)) if evaluation.has_scores and {"scores", "probabilities"} & {*needs} else ()
    fields = ["prediction", *["loss"] * (evaluation.has_probabilities and "loss" in needs)]
    fields += [*(f"{part}_{at}" for at in ranked for part in ("order", "tied")), *(f"score_{at}" for at in scored)]
    arrays = dict(zip(fields, StoredTable(objects, evaluation.file, len(truth.target)).arrays(fields), strict=True))
    return Outputs(
        arrays["prediction"],
        arrays.get("loss"),
        [Ranking(arrays[f"order_{at}"], arrays[f"tied_{at}"]) for at in ranked] or None,
        [arrays[f"score_{at}"] for at in scored] or None,
        evaluation.has_probabilities,
    )


def read_folds(objects: Objects, evaluation: Evaluation, dataset: Dataset) -> Any:
    """Each row's fold, for predictions from cross-validation."""
    return StoredTable(objects, evaluation.file, dataset.rows).arrays(["fold"])[0]


def same_predictions(objects: Objects, evaluation: Evaluation, dataset: Dataset, scored: Scored) -> bool:
    """Up to the last digits, which differ from run to run where a model adds up its parts in threads."""
    stored = StoredTable(objects, evaluation.file, dataset.rows)
    about, places = stored.about(), sorted(scored.scores)
    if (about["labels"], about["scores"], evaluation.has_probabilities) != (
        scored.labels,
        places,
        scored.probabilities,
    ):
        return False
    before = stored.arrays(["prediction", *(f"score_{place}" for place in places)])
    now = [scored.prediction, *(scored.scores[place] for place in places)]
    return all(np.allclose(old, new, rtol=1e-13, atol=0) for old, new in zip(before, now, strict=True))
