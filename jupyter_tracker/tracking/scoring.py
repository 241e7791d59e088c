"""The three ways in: a model, predictions that exist already, and a stored model on further data."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
import pandas as pd

from jupyter_tracker.errors import DamagedFileError, TrackerError
from jupyter_tracker.inputs.labels import family_named
from jupyter_tracker.inputs.models.answer import Answer
from jupyter_tracker.inputs.models.expectations import feature_names
from jupyter_tracker.inputs.models.feeding import score
from jupyter_tracker.inputs.models.files import deserialize, load_model_file, serialize
from jupyter_tracker.inputs.models.folds import out_of_fold
from jupyter_tracker.inputs.models.libraries import classes_of, default_params
from jupyter_tracker.inputs.models.parameters import parameters_of, plain
from jupyter_tracker.inputs.outputs import given_answer
from jupyter_tracker.inputs.sample import Sample, is_name, load_sample
from jupyter_tracker.store.queries import version_params
from jupyter_tracker.store.records import Version, checked_name
from jupyter_tracker.tracking.card import registration_result
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.tracking.identity import Probe, answers_as, remember
from jupyter_tracker.tracking.notebooks import follow_notebooks
from jupyter_tracker.tracking.origin import find_origin
from jupyter_tracker.tracking.registration import SCORING, Request, record
from jupyter_tracker.tracking.training import count_leaks
from jupyter_tracker.views.output import Progress, Report, reporting
from jupyter_tracker.views.results import Registration

_VALUES = {"values": "one per row"}


class DataOptions(TypedDict, total=False):
    dataset: str | None
    positive: Any
    task: str | None
    classes: Sequence[Any] | None
    threshold: float | None
    weights: Any
    train: Any
    read_options: Mapping[str, Any] | None
    quiet: bool
    progress: Progress | None


class VersionOptions(DataOptions, total=False):
    notebook: str | os.PathLike[str] | None
    params: Mapping[str, Any] | None
    tags: Sequence[str] | Mapping[str, Any] | None
    family: str | None
    sweep: str | None


def register_model(
    handle: Handle,
    model: Any,
    data: Any,
    target: Any,
    name: str,
    inputs: Any,
    predict_params: Any,
    options: VersionOptions,
) -> Registration:
    request = _request(handle, name, options, VersionOptions)
    with reporting(f"Registering {request.name}", options.get("quiet", False), options.get("progress")) as report:
        if isinstance(model, str | os.PathLike):
            report.step("Loading the model", 0.1)
            model = load_model_file(Path(model).expanduser())
        predict_params = default_params(model) | _mapping(predict_params, "predict_params")
        sample, answer, probe = _score(model, data, target, inputs, predict_params, options, report)
        report.step("Saving", 0.7)
        saved, rows = serialize(model), len(sample.given_index)
        if isinstance(saved, str):
            answer.notes.append(
                f"The model cannot be pickled ({saved}), so it cannot be reloaded. Its predictions are kept."
            )
        how = {
            "inputs": None if inputs is None else _recorded(inputs, rows),
            "predict_params": {key: _recorded(value, rows) for key, value in predict_params.items()} or None,
        }
        params = _with_scoring(parameters_of(model) | dict(request.params), options, how)
        request = replace(request, params=params, model=saved, answers_as=partial(answers_as, model))
        return _finish(handle, sample, answer, request, options, report, probe, _features(model, sample, inputs))


def register_outputs(
    handle: Handle, data: Any, target: Any, name: str, predictions: Any, scores: Any, options: VersionOptions
) -> Registration:
    request = _request(handle, name, options, VersionOptions)
    if predictions is None and scores is None:
        raise TrackerError("Give predictions=, scores= or both: a column's name, or one value per row.")
    with reporting(f"Registering {request.name}", options.get("quiet", False), options.get("progress")) as report:
        report.step("Reading the test data", 0.2)
        sample = load_sample(data, target, weights=options.get("weights"), read_options=options.get("read_options"))
        report.step("Saving", 0.7)
        request = replace(request, params=_with_scoring(request.params, options, {}))
        return _finish(handle, sample, given_answer(sample, predictions, scores), request, options, report)


def evaluate(
    handle: Handle, reference: str, data: Any, target: Any, inputs: Any, predict_params: Any, options: DataOptions
) -> Registration:
    version = handle.read().version(reference)
    with handle.store.read() as connection:
        assert connection is not None
        how = version_params(connection, version.id).get(SCORING, {})
    inputs = how.get("inputs") if inputs is None else inputs
    predict_params = how.get("predict_params", {}) | _mapping(predict_params, "predict_params")
    for what, value in {
        "inputs": inputs,
        **{f"predict_params[{key!r}]": each for key, each in predict_params.items()},
    }.items():
        if isinstance(value, dict) and value.keys() == _VALUES.keys():
            raise TrackerError(
                f"{version.pinned} was scored with values of its own as {what}. Pass those for this table."
            )
    for key in ("classes", "threshold"):
        if options.get(key) is None:
            options[key] = how.get(key)
    request = replace(_request(handle, version.name, options, DataOptions), onto=version)
    with reporting(f"Scoring {version.pinned}", options.get("quiet", False), options.get("progress")) as report:
        report.step("Loading the model", 0.1)
        model = load_model(handle, version)
        sample, answer, probe = _score(model, data, target, inputs, predict_params, options, report)
        report.step("Saving", 0.7)
        return _finish(handle, sample, answer, request, options, report, probe, _features(model, sample, inputs))


def cross_validate(
    handle: Handle,
    model: Any,
    data: Any,
    target: Any,
    name: str,
    cv: Any,
    groups: Any,
    inputs: Any,
    options: VersionOptions,
) -> Registration:
    request = _request(handle, name, options, VersionOptions)
    if options.get("train") is not None:
        raise TrackerError("Cross-validation trains on the table itself. Leave train= out.")
    with reporting(f"Cross-validating {request.name}", options.get("quiet", False), options.get("progress")) as report:
        sample = load_sample(data, target, weights=options.get("weights"), read_options=options.get("read_options"))
        model = load_model_file(Path(model).expanduser()) if isinstance(model, str | os.PathLike) else model
        answer, folds = out_of_fold(model, sample, inputs, cv, groups, report.step)
        report.step("Saving", 0.7)
        params = _with_scoring(parameters_of(model) | dict(request.params), options, {})
        return _finish(handle, sample, answer, replace(request, params=params, folds=folds), options, report)


def load_model(handle: Handle, version: Version) -> Any:
    if version.model_file is None:
        raise TrackerError(
            f"{version.pinned} cannot be reloaded: it was registered as predictions alone, or could not be pickled. "
            "Run the code that made it, and register it again."
        )
    if fault := handle.store.objects.fault(version.model_file):
        raise DamagedFileError(f"The stored file of {version.pinned} {fault}. Register the model again to repair it.")
    with handle.store.objects.path(version.model_file).open("rb") as file:
        return deserialize(file, version.pinned)


def _request(handle: Handle, name: str, options: Any, allowed: Any) -> Request:
    """Checks what can be checked before the slow part."""
    if unknown := options.keys() - allowed.__annotations__.keys():
        raise TypeError(f"Unknown keyword {unknown.pop()!r}. The options are {', '.join(allowed.__annotations__)}.")
    family_named(options.get("task"))
    tags, kinds = options.get("tags"), ("dataset", "family", "sweep")
    names: dict[str, Any] = {key: checked_name(options[key], key) for key in kinds if options.get(key) is not None}
    return Request(
        name=checked_name(name, "model"),
        **names,
        tags=plain([tags] if isinstance(tags, str) else tags),
        params=plain(_mapping(options.get("params"), "params")),
        origin=find_origin(options.get("notebook"), handle.store.path.parent) if allowed is VersionOptions else None,
        **{key: options.get(key) for key in ("positive", "task", "classes", "threshold")},
    )


def _mapping(given: Any, what: str) -> dict[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise TrackerError(f"{what}= is a dictionary, not a {type(given).__name__}.")
    return dict(given or {})


def _score(
    model: Any,
    data: Any,
    target: Any,
    inputs: Any,
    predict_params: Mapping[str, Any],
    options: DataOptions,
    report: Report,
) -> tuple[Sample, Answer, Probe]:
    report.step("Reading the test data", 0.2)
    classes = options.get("classes")
    sample = load_sample(
        data,
        target,
        weights=options.get("weights"),
        read_options=options.get("read_options"),
        features=feature_names(model) or (),
        known_labels=list(classes) if isinstance(classes, Iterable) else classes_of(model),
    )
    report.step(f"Scoring {len(sample.target):,} rows", 0.4)
    answer, ask_again, rows = score(model, sample, inputs, predict_params)
    return sample, answer, Probe(ask_again, [np.atleast_1d(array)[:rows].copy() for array in answer.arrays()])


def _features(model: Any, sample: Sample, inputs: Any) -> Sequence[str]:
    """The table's columns that the model reads, where those are known."""
    named = [inputs] if is_name(inputs) else inputs if sample.lists_columns(inputs) else None
    return (feature_names(model) or ()) if inputs is None else [*map(str, () if named is None else named)]


def _recorded(value: Any, rows: int) -> Any:
    """Settings and column names as they are, and a mark in place of what has a value for each row."""
    settings = not hasattr(value, "__len__") and not hasattr(value, "shape")
    names = isinstance(value, str) or (isinstance(value, list | tuple | pd.Index) and len(value) != rows)
    return plain(value) if settings or names or is_name(value) or isinstance(value, np.generic) else _VALUES


def _with_scoring(params: Mapping[str, Any], options: DataOptions, how: dict[str, Any]) -> dict[str, Any]:
    how = how | {"classes": plain(options.get("classes")), "threshold": plain(options.get("threshold"))}
    given = {key: value for key, value in how.items() if value is not None}
    return {**params, SCORING: given} if given else dict(params)


def _finish(
    handle: Handle,
    sample: Sample,
    answer: Answer,
    request: Request,
    options: DataOptions,
    report: Report,
    probe: Probe | None = None,
    features: Sequence[str] = (),
) -> Registration:
    if options.get("train") is not None:
        request = replace(request, leaked_rows=count_leaks(sample, options["train"], features))
    new_store = not handle.store.exists
    if request.origin:
        follow_notebooks(handle)
    outcome = record(handle, sample, answer, request)
    if probe:
        remember(request.name, outcome.predictions, probe)
    if new_store:
        outcome.notes.append(handle.created_note())
    report.step("Computing metrics", 0.9)
    result = registration_result(handle, outcome)
    report.finish(result)
    return result
