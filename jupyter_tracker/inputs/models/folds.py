"""Out-of-fold answers from cross-validation."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.inputs.labels import factorize
from jupyter_tracker.inputs.models.answer import Answer
from jupyter_tracker.inputs.models.libraries import ask
from jupyter_tracker.inputs.sample import Sample, is_name
from jupyter_tracker.inputs.tables.table import take_rows


def out_of_fold(
    model: Any, sample: Sample, inputs: Any, cv: Any, groups: Any, progress: Callable[[str, float], None]
) -> tuple[Answer, NDArray[np.int32]]:
    """Each row's answer from a clone that was fitted without it, and each row's fold."""
    from sklearn.base import clone, is_classifier
    from sklearn.model_selection import check_cv

    features = _features(sample, inputs, groups)
    target = sample.target
    if is_classifier(model):
        codes, labels = factorize(target)
        target = type(target)(np.array(labels)[codes], target.index)
    members = None if groups is None else sample.series(groups, "the groups").to_numpy()
    try:
        splitter = check_cv(cv, target, classifier=is_classifier(model))
        if (
            members is not None
            and "Group" not in type(splitter).__name__
            and type(splitter).__module__.startswith("sklearn")
        ):
            raise TrackerError(
                f"{type(splitter).__name__} would split the groups. Pass a splitter such as GroupKFold as cv=."
            )
        splits = [(np.asarray(fit), np.asarray(test)) for fit, test in splitter.split(features, target, members)]
        folds = _partition(splits, len(target))
        answers = []
        for number, (fit, test) in enumerate(splits):
            progress(f"Fitting fold {number + 1} of {len(splits)}", 0.2 + 0.5 * number / len(splits))
            fitted = clone(model).fit(take_rows(features, fit), target.iloc[fit])
            answers.append(ask(fitted, take_rows(features, test), {}))
    except TrackerError:
        raise
    except Exception as error:  # A model or a splitter can raise anything.
        raise TrackerError(f"Cross-validation failed. {type(error).__name__}: {str(error).strip()[:500]}") from error
    return _joined(answers, np.argsort(np.concatenate([test for _, test in splits]))), folds


def _features(sample: Sample, inputs: Any, groups: Any) -> Any:
    table = sample.table
    if is_name(inputs):
        return table.column(inputs)
    if sample.lists_columns(inputs):
        return table.frame[[table.column(name).name for name in inputs]]
    if inputs is not None:
        return sample.beside(inputs, "inputs")
    if not table.labeled:
        return table.native
    apart = [*sample.reserved, *([table.label(groups)] if is_name(groups) else [])]
    return table.frame[[table.column(label).name for label in table.frame.columns if label not in apart]]


def _partition(splits: list[tuple[Any, Any]], rows: int) -> NDArray[np.int32]:
    folds, tested = np.zeros(rows, np.int32), np.zeros(rows, int)
    for number, (fit, test) in enumerate(splits):
        if np.isin(test, fit).any():
            raise TrackerError(f"Split {number + 1} is tested on rows that it is fitted on. Keep the two apart.")
        folds[test] = number
        np.add.at(tested, test, 1)
    if (tested != 1).any():
        raise TrackerError(
            f"The splitter must test every row exactly once, but it tests {(tested == 0).sum():,} never and "
            f"{(tested > 1).sum():,} more than once. Use one such as KFold; register repeats as one family."
        )
    return folds


def _joined(answers: list[Answer], order: NDArray[np.intp]) -> Answer:
    """A fold's model may lack a rare class, and then gives it probability 0."""
    first, classes = answers[0], sorted({label for answer in answers for label in answer.classes or ()})
    whole = all(answer.classes == first.classes for answer in answers)

    def in_order(parts: list[Any]) -> Any:
        return None if any(part is None for part in parts) else np.concatenate(parts)[order]

    def widened(answer: Answer) -> Any:
        if whole or answer.scores is None or answer.scale != "probability":
            return answer.scores if whole else None
        scores = np.zeros((len(answer.scores), len(classes)))
        scores[:, [classes.index(label) for label in answer.classes or ()]] = answer.scores
        return scores

    return replace(
        first,
        predictions=in_order([answer.predictions for answer in answers]),
        output=in_order([answer.output for answer in answers]),
        scores=in_order([*map(widened, answers)]),
        classes=first.classes if whole else classes,
    )
