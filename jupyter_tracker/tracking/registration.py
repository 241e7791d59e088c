"""Records a model's answers: the dataset, the version and the evaluation, in one transaction."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from jupyter_tracker.analysis.measurement import headline_value
from jupyter_tracker.errors import DamagedFileError, TrackerError
from jupyter_tracker.inputs.labels import (
    classification_truth,
    family_named,
    infer_family,
    positive_place,
    regression_truth,
)
from jupyter_tracker.inputs.models.answer import Answer
from jupyter_tracker.inputs.sample import Sample
from jupyter_tracker.inputs.scoring import Scored, check_shapes, score_classification, score_regression, settle_output
from jupyter_tracker.metrics.catalog import headline
from jupyter_tracker.metrics.task import Truth
from jupyter_tracker.store.changes import Changes
from jupyter_tracker.store.objects import Staging
from jupyter_tracker.store.predictions import put_predictions, same_predictions
from jupyter_tracker.store.records import Dataset, Evaluation, ProjectState, Version, refuse_version_lookalike
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.tracking.notebook_files import inode_of
from jupyter_tracker.tracking.origin import Origin
from jupyter_tracker.tracking.placement import Arrival, Match


@dataclass(frozen=True)
class Request:
    """What the user asked for, beside the data and the model."""

    name: str
    dataset: str | None = None
    positive: Any = None
    task: str | None = None
    classes: Sequence[Any] | None = None
    threshold: float | None = None
    params: Mapping[str, Any] = field(default_factory=dict)
    tags: Any = None
    family: str | None = None
    sweep: str | None = None
    origin: Origin | None = None
    model: bytes | str | None = None
    """Its bytes, why it has none, or None for bare predictions."""
    onto: Version | None = None
    """The version that was loaded from the store and scored."""
    answers_as: Callable[[Version], bool] = lambda _: False
    """Whether this model is known to give that version's answers."""
    leaked_rows: int | None = None
    folds: Any = None


@dataclass(frozen=True)
class Outcome:
    version_id: int
    dataset_id: int
    status: str
    notes: list[str]
    predictions: str = ""
    """The evaluation's file."""


SCORING = "(scored with)"
"""The parameter under which a version keeps how it was scored, to be scored the same way on other data."""


class _Overtaken(Exception):
    """Another process changed what this registration was planned on."""


def record(handle: Handle, sample: Sample, answer: Answer, request: Request) -> Outcome:
    """Plans and writes its files without the write lock, and starts over if the plan has gone stale by then."""
    arrival = Arrival(handle, sample, request.dataset)
    answer = check_shapes(answer, len(sample.target))
    may_repair = True
    while True:
        try:
            return _Attempt(handle, arrival, answer, request).run(may_repair)
        except _Overtaken:
            may_repair = may_repair and not arrival.met_damage
            arrival.met_damage = False


class _Attempt:
    def __init__(self, handle: Handle, arrival: Arrival, answer: Answer, request: Request) -> None:
        self.handle, self.arrival, self.request = handle, arrival, request
        self.state = handle.read()
        self.previous = self._previous(self.state)
        family = family_named(request.task) or answer.family
        self.match = arrival.match(self.state, family)
        family = family or (self.match.family if self.match else infer_family(arrival.sample.target, answer))
        answer = settle_output(answer, family, request.classes)
        self.notes = [*arrival.sample.notes, *answer.notes]
        if self.match and self.match.snapshot.dataset not in self.state.datasets:
            # No model is left on it, so it must not pass on classes that a mistaken one gave it.
            old, new = self.match.snapshot.truth, self._truth(None, answer, family)
            self.match = self.match if (old.classes, old.positive) == (new.classes, new.positive) else None
        self.truth = self._truth(self.match, answer, family)
        self.existing = (
            self.previous.evaluations.get(self.match.snapshot.dataset.id) if self.previous and self.match else None
        )
        self.scored = self._score(answer)
        stored = self.previous.model_file if self.previous and self.existing else None
        self._model_is_intact = stored is not None and handle.store.objects.fault(stored) is None

    def _previous(self, state: ProjectState) -> Version | None:
        onto = self.request.onto
        return state.version(onto.pinned) if onto else state.latest.get(self.request.name)

    def _truth(self, match: Match | None, answer: Answer, family: str) -> Truth:
        sample, request = self.arrival.sample, self.request
        if match:
            truth = match.snapshot.truth
        elif family == "regression":
            truth = regression_truth(sample.target, sample.weights)
        else:
            truth = classification_truth(sample, answer, request.task, request.positive)
        if request.positive is None:
            inherited = self._label_of_source(lambda dataset, _: dataset.positive)
            usable = not match and truth.task == "binary" and inherited in truth.classes
            return replace(truth, positive=truth.classes.index(inherited)) if usable else truth
        positive = positive_place(request.positive, truth.task, truth.classes)
        if match and positive != truth.positive:
            self.notes.append(
                f"The positive class is now {truth.classes[positive]!r}, for every model on this dataset."
            )
        return replace(truth, positive=positive)

    def _label_of_source(self, choose: Callable[[Dataset, Evaluation], int | None]) -> Any:
        """A class of the first dataset that the stored model was scored on."""
        if self.request.onto is None:
            return None
        evaluation = next(iter(self.request.onto.evaluations.values()))
        dataset = next(each for each in self.state.all_datasets if each.id == evaluation.dataset_id)
        return None if (place := choose(dataset, evaluation)) is None else dataset.classes[place]

    def _score(self, answer: Answer) -> Scored:
        if self.truth.task == "regression":
            return score_regression(answer)
        if self.request.onto:
            answer = replace(answer, scored_label=self._label_of_source(lambda _, evaluation: evaluation.scored_class))
        # Running a cell again must not turn its scores around because the positive class was changed since.
        before = self.existing.scored_class if self.existing and self.request.positive is None else None
        truth = self.truth if before is None or answer.coded else replace(self.truth, positive=before)
        return score_classification(answer, truth, self.request.threshold)

    def run(self, may_repair: bool) -> Outcome:
        arrival, scored, handle = self.arrival, self.scored, self.handle
        with handle.store.staging() as staging:
            dataset, notes = (
                arrival.join(self.match, staging) if self.match else arrival.found(self.state, self.truth, staging)
            )
            dataset = replace(dataset, positive=self.truth.positive)
            files = dataset.files
            if arrival.met_damage and may_repair and not self.match:
                # The same table gives the same files, so putting them in place may mend that dataset.
                with handle.store.write():
                    staging.keep(*files & {file for each in self.state.all_datasets for file in each.files})
                raise _Overtaken
            file, outputs = put_predictions(staging, scored, self.truth, self.request.folds)
            value = headline_value(headline(dataset.task), self.truth, outputs)
            evaluation = Evaluation(
                dataset.id, file, bool(scored.scores), scored.probabilities, scored.scored_class, value
            )
            folds = None if self.request.folds is None else int(self.request.folds.max()) + 1
            evaluation = replace(evaluation, leaked_rows=self.request.leaked_rows, folds=folds)
            model_file = staging.put(self.request.model, "pkl") if isinstance(self.request.model, bytes) else None
            same = self._same_predictions(evaluation, dataset) if self.existing else self._same_model(model_file)
            with handle.write() as changes:
                now = changes.state()
                if arrival.rivals(now) != arrival.rivals(self.state) or self._previous(now) != self.previous:
                    raise _Overtaken
                evaluation = replace(evaluation, dataset_id=changes.save_dataset(dataset))
                version_id, status, evaluation = self._version(changes, now, evaluation, same, model_file, staging)
                staging.keep(*files)
                if now.chosen_baseline is None:
                    changes.set_baseline(version_id)
        return Outcome(version_id, evaluation.dataset_id, status, [*notes, *self.notes, *scored.notes], evaluation.file)

    def _same_predictions(self, evaluation: Evaluation, dataset: Dataset) -> bool:
        if self.existing is None or self.existing.file == evaluation.file:
            return self.existing is not None
        try:
            return same_predictions(self.handle.store.objects, self.existing, dataset, self.scored)
        except DamagedFileError:
            return False

    def _same_model(self, model_file: str | None) -> bool:
        """On other data, predictions cannot tell whether it is the same model; only the model itself can."""
        if self.previous is None or self.request.onto:
            return self.previous is not None
        stored_alike = not isinstance(self.request.model, str) and model_file == self.previous.model_file
        return stored_alike or self.request.answers_as(self.previous)

    def _version(
        self,
        changes: Changes,
        now: ProjectState,
        evaluation: Evaluation,
        same: bool,
        model_file: str | None,
        staging: Staging,
    ) -> tuple[int, str, Evaluation]:
        request, previous, existing = self.request, self.previous, self.existing
        if request.onto and existing and not same:
            raise TrackerError(
                f"{request.onto.pinned} has other predictions on this dataset already, and a record is never "
                "overwritten. Register the model again to make a new version."
            )
        unscored = {SCORING: None}
        if (
            previous
            and same
            and (request.onto or changes.params_of(previous) | unscored == {**request.params, **unscored})
        ):
            version_id, status = previous.id, "unchanged" if existing else "scored on another dataset"
            # On new data, the model at hand is the one that is known to answer as recorded everywhere.
            stored_model = previous.model_file if existing and self._model_is_intact else model_file
        else:
            refuse_version_lookalike(request.name, now.latest)
            version_id = changes.add_version(request.name, previous, dict(request.params))
            status, stored_model = "new version" if previous else "registered", model_file
        if existing and same:
            # The same predictions rest on the same training data, whether or not it is named again.
            leaked = existing.leaked_rows if request.leaked_rows is None else request.leaked_rows
            evaluation = replace(existing if status == "unchanged" else evaluation, leaked_rows=leaked)
        changes.save_evaluation(version_id, evaluation)
        staging.keep(evaluation.file, stored_model)
        origin = request.origin
        changes.describe_version(
            version_id,
            tags=request.tags,
            family=request.family,
            model_file=stored_model,
            sweep=request.sweep,
            notebook_id=origin
            and changes.save_notebook(self.handle.relative(origin.notebook), inode_of(origin.notebook)),
            cell_id=origin and origin.cell_id,
        )
        return version_id, status, evaluation
