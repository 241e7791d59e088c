"""The library's facade."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.store.changes import Removable
from jupyter_tracker.store.database import Store
from jupyter_tracker.store.location import locate
from jupyter_tracker.tracking import cohorts as cohorting
from jupyter_tracker.tracking import comparing, datasets, gating, listing, scoring
from jupyter_tracker.tracking.comparing import Metrics, Names
from jupyter_tracker.tracking.detail import class_place, detail_of
from jupyter_tracker.tracking.gating import FilePath, WrittenRules
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.tracking.pairing import Pairing
from jupyter_tracker.tracking.rows import row_set
from jupyter_tracker.tracking.scoring import DataOptions, VersionOptions
from jupyter_tracker.tracking.shelves import shelf_of
from jupyter_tracker.tracking.thresholds import Tuner
from jupyter_tracker.views.code import DEFAULT_PROJECT
from jupyter_tracker.views.detail import Detail
from jupyter_tracker.views.gate import CheckResult
from jupyter_tracker.views.results import Cohorts, ComparisonResult, Registration
from jupyter_tracker.views.shapes.detail import RowOutcome, Theme


class Project:
    """Datasets, cohorts, models and a baseline. It and its store are created by the first write."""

    def __init__(self, name: str = DEFAULT_PROJECT, store: str | os.PathLike[str] | Store | None = None) -> None:
        if not isinstance(store, Store):
            store = Store(locate(Path.cwd()) if store is None else Path(store).expanduser().resolve())
        self.handle = Handle(store, name)

    @property
    def name(self) -> str:
        return self.handle.name

    @property
    def store(self) -> Path:
        """The store's folder."""
        return self.handle.store.path

    def __repr__(self) -> str:
        return f"Project({self.name!r}, store={str(self.store)!r})"

    def register(
        self,
        model: Any,
        data: Any,
        target: Any,
        *,
        name: str,
        inputs: Any = None,
        predict_params: Mapping[str, Any] | None = None,
        **options: Unpack[VersionOptions],
    ) -> Registration:
        """Scores a model on a test table, and stores the predictions, the model and the link to this cell.

        model: a fitted model, a function, or the path of a model file.
        data: a file's path, a frame or an array.
        target: a column's name, or one value per row.
        inputs: what the model takes, if not the table's columns: column names, or values row for row.
        predict_params: keywords for the model's predict. `sensitive_features` may name a column.
        positive: the positive class. By default the dataset's, which starts as the last in sorted order.
        dataset: the dataset to join or make. By default it is found from the rows.
        weights: a column's name, or one weight per row.
        task: "classification" or "regression", for a model that does not say.
        classes: the labels that the model's outputs stand for, in their order.
        threshold: the score from which a row is positive, for a model that gives scores alone.
        read_options: keywords of pandas' reader, which overrule what is detected in a file.
        notebook: the notebook to link to. By default the running one.
        train: the training table, to check that the test rows are not in it.
        family: the recipe that it is one training of. sweep: the tuning loop that it is a trial of.
        params, tags: recorded with the version.
        quiet: show no card. progress: a function that is told each step and the share done.
        """
        return scoring.register_model(self.handle, model, data, target, name, inputs, predict_params, options)

    def register_predictions(
        self,
        data: Any,
        target: Any,
        *,
        name: str,
        predictions: Any = None,
        scores: Any = None,
        **options: Unpack[VersionOptions],
    ) -> Registration:
        """Stores outputs that were made elsewhere. The other keywords are those of `register`.

        predictions: a column's name, or one label or value per row.
        scores: the same for the positive class's score; or a matrix, a list of column names or a
            dictionary by label, with a score for each class.
        """
        return scoring.register_outputs(self.handle, data, target, name, predictions, scores, options)

    def cross_validate(
        self,
        model: Any,
        data: Any,
        target: Any,
        *,
        name: str,
        cv: Any = 5,
        groups: Any = None,
        inputs: Any = None,
        **options: Unpack[VersionOptions],
    ) -> Registration:
        """Stores each row's prediction from a clone of the estimator that was fitted without it.

        cv: a number of folds, or a scikit-learn splitter that tests every row once.
        groups: a column's name or one value per row, for a splitter such as GroupKFold.
        """
        return scoring.cross_validate(self.handle, model, data, target, name, cv, groups, inputs, options)

    def evaluate(
        self,
        model: str,
        data: Any,
        target: Any,
        *,
        inputs: Any = None,
        predict_params: Mapping[str, Any] | None = None,
        **options: Unpack[DataOptions],
    ) -> Registration:
        """Loads a stored version, which runs its code, and scores it on a further table."""
        return scoring.evaluate(self.handle, model, data, target, inputs, predict_params, options)

    def load_model(self, model: str) -> Any:
        """The stored model `name` or `name@2`. Loading a pickle runs its code."""
        return scoring.load_model(self.handle, self.handle.read().version(model))

    def add_columns(
        self,
        frame: Any,
        dataset: str | None = None,
        *,
        replace: bool = False,
        read_options: Mapping[str, Any] | None = None,
    ) -> list[str]:
        """Adds columns for cohorts to use, such as one that the models never saw. Returns their names."""
        return datasets.add_columns(self.handle, frame, dataset, replace, read_options)

    def set_positive(self, label: Any, dataset: str | None = None) -> None:
        """Changes a binary dataset's positive class, without scoring again."""
        datasets.set_positive(self.handle, label, dataset)

    def cohort(self, name: str, rule: str) -> Cohorts:
        """Creates or redefines a cohort, such as `cohort("Older", "age >= 60")`."""
        result = cohorting.define(self.handle, name, rule, replaces=name)
        if result.notes:
            result.announce()
        return result

    def cohorts_by(self, *columns: str, bins: int | None = None, dataset: str | None = None) -> Cohorts:
        """One cohort per combination of values. Missing is a value, and numbers go into quantile bins."""
        return cohorting.save_parts(
            self.handle, cohorting.split_parts(self.handle, [*map(str, columns)], bins, dataset)
        )

    def set_baseline(self, model: str) -> None:
        """Fixes the baseline at that version. Registering the model again does not move it."""
        self.handle.read().version(model)
        with self.handle.write() as changes:
            changes.set_baseline(changes.state().version(model).id)

    def compare(
        self,
        models: Names = None,
        cohorts: Names = None,
        metrics: Metrics = None,
        baseline: str | None = None,
        intervals: bool = True,
        *,
        bootstrap: int | bool = 0,
        seed: int = 0,
        families: bool = False,
        trials: bool = False,
    ) -> ComparisonResult:
        """Each model's metrics on each cohort, its changes from the baseline, and which of those are real.

        metrics: ids such as "f1" or "recall[cat]", and functions of (y_true, y_pred); see `jt.metric`.
        intervals: compute intervals and verdicts.
        bootstrap: the draws, or True for 1,000, for the metrics that have no interval otherwise.
        families: fold the models of each family into their mean and spread.
        trials: list every trial of a sweep, not only the best.
        """
        choices = models, cohorts, metrics, baseline, intervals
        return ComparisonResult(comparing.compare(self.handle, *choices, bootstrap, seed, families, trials))

    def detail(
        self,
        model: str,
        cohort: str = ALL,
        metric: str | None = None,
        *,
        baseline: str | None = None,
        dataset: str | None = None,
        focus: Any = None,
        theme: Theme | None = None,
        bootstrap: bool = False,
    ) -> Detail:
        """The model beside the baseline on one cohort: charts, and the rows that it fixed and broke.

        metric: the one to plot over all cohorts. By default accuracy, or RMSE for a regression.
        focus: the class to draw curves for. By default the positive one, or the one with the most mistakes.
        theme: "light" or "dark". By default the charts suit both.
        bootstrap: resample, for a metric that has no interval otherwise.
        """
        pairing = Pairing.find(self.handle, model, cohort, baseline, dataset)
        place = None if focus is None else class_place(pairing.dataset, focus)
        return detail_of(pairing, metric, place, theme, bootstrap)

    def rows(
        self,
        model: str,
        cohort: str = ALL,
        outcome: RowOutcome | None = None,
        baseline: str | None = None,
        dataset: str | None = None,
    ) -> pd.DataFrame:
        """A cohort's rows under your own index, with both models' predictions and scores.

        outcome: "wrong" or "right"; "broken" where only the baseline is right, "fixed" where only the model is.
            A regression's row is "broken" or "fixed" where its absolute error grew or shrank.
        """
        return row_set(Pairing.find(self.handle, model, cohort, baseline, dataset), outcome).to_frame()

    def save_threshold(
        self, model: str, threshold: float, *, name: str | None = None, dataset: str | None = None
    ) -> Registration:
        """Saves a new model that predicts the positive class where this one's score is at least the threshold.

        It is marked as tuned on the test rows, so it gets no verdict and passes no gate.
        """
        return Tuner(Pairing.find(self.handle, model, dataset=dataset)).save(threshold, name)

    def check(
        self,
        model: str,
        metric: str | None = None,
        max_drop: float | None = None,
        cohorts: Names = None,
        baseline: str | None = None,
        dataset: str | None = None,
        *,
        floor: float | None = None,
        ceiling: float | None = None,
        rules: FilePath | WrittenRules | None = None,
    ) -> CheckResult:
        """Gates a model, cohort by cohort. The result's `status` is "pass", "fail" or "inconclusive".

        metric: by default accuracy.
        max_drop: how much worse than the baseline it may be, in the metric's units. With no other limit, 0.01.
        floor, ceiling: limits on the model's own value.
        rules: several rules instead, as dictionaries of those four keys and `cohorts`; or a gate file's path.
        cohorts: by default All and each of the project's, or of the file's.
        dataset: by default every one that both models were scored on.
        """
        single = {"metric": metric, "max_drop": max_drop, "floor": floor, "ceiling": ceiling}
        return CheckResult(gating.check(self.handle, model, single, rules, cohorts, baseline, dataset))

    def save_gate(self, path: FilePath, rules: WrittenRules | None = None, cohorts: Names = None) -> Cohorts:
        """Writes cohorts and rules to a TOML file for git. Without `rules`, those in the file are kept."""
        return gating.save_gate(self.handle, path, rules, cohorts)

    def load_cohorts(self, path: FilePath) -> Cohorts:
        """Creates or redefines the cohorts that a gate file holds."""
        return gating.load_cohorts(self.handle, path)

    def models(self) -> pd.DataFrame:
        """One row per version and dataset."""
        return listing.models_frame(self.handle)

    def datasets(self) -> pd.DataFrame:
        """One row per dataset that a model was scored on."""
        return listing.datasets_frame(self.handle)

    def cohorts(self) -> Cohorts:
        """Every cohort, with its size in each dataset."""
        return Cohorts(cohorting.cohort_entries(self.handle, self.handle.read()))

    def rename(self, kind: Removable, name: str, new_name: str) -> None:
        """Renames a model with all its versions, a cohort, or any project of this store."""
        with shelf_of(self.handle, kind, name) as shelf:
            shelf.rename(name, new_name)

    def remove(self, kind: Removable, name: str) -> None:
        """Hides it. `restore` brings it back until `jupyter-tracker doctor --purge`."""
        with shelf_of(self.handle, kind, name) as shelf:
            shelf.remove(name)

    def restore(self, kind: Removable, name: str) -> None:
        """Undoes `remove`."""
        with shelf_of(self.handle, kind, name) as shelf:
            shelf.restore(name)
