"""Lists what a project holds."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from jupyter_tracker.metrics.catalog import Metric, headline, metrics_for, offered
from jupyter_tracker.store.records import Notebook, ProjectState, Version
from jupyter_tracker.tracking.cohorts import cohort_entries
from jupyter_tracker.tracking.handle import Handle, facts
from jupyter_tracker.tracking.notebooks import follow_notebooks
from jupyter_tracker.tracking.sweeps import listed_versions
from jupyter_tracker.views.code import starter
from jupyter_tracker.views.numbers import figure
from jupyter_tracker.views.shapes.overview import (
    DatasetEntry,
    Headline,
    MetricEntry,
    ModelEntry,
    NotebookEntry,
    Overview,
    Sweep,
)

_MODEL_COLUMNS = [
    "model", "version", "dataset", "notebook", "cell", "baseline", "latest", "metric", "value",
    "family", "sweep", "tags", "reloadable", "created",
]  # fmt: skip
_DATASET_COLUMNS = ["dataset", "task", "target", "classes", "positive", "rows", "left_out", "weighted", "columns"]


def models_frame(handle: Handle) -> pd.DataFrame:
    state = follow_notebooks(handle)
    notebooks = {notebook.id: notebook.path for notebook in state.notebooks}
    datasets = {dataset.id: dataset for dataset in state.datasets}
    rows = [
        [
            version.name, version.number, datasets[at].name, notebooks.get(version.notebook_id or 0), version.cell_id,
            version == state.baseline, version.latest, headline(datasets[at].task).id, evaluation.headline,
            version.family, version.sweep, version.tags, version.model_file is not None, version.created,
        ]
        for version in state.versions
        for at, evaluation in version.evaluations.items()
    ]  # fmt: skip
    return pd.DataFrame(rows, columns=_MODEL_COLUMNS)


def datasets_frame(handle: Handle) -> pd.DataFrame:
    rows = [[*vars(facts(dataset)).values(), list(dataset.columns)] for dataset in handle.read().datasets]
    return pd.DataFrame(rows, columns=_DATASET_COLUMNS)


def overview(handle: Handle, projects: list[str], root: Path) -> Overview:
    """Paths are relative to `root`, and nothing outside it is looked at."""
    state = follow_notebooks(handle, root)
    models = defaultdict(list)
    for version in listed_versions(state):
        models[version.notebook_id].append(_model_entry(state, version))
    notebooks = [_notebook_entry(handle, notebook, models[notebook.id], root) for notebook in state.notebooks]
    store, defaults = handle.store.path, metrics_for([dataset.task for dataset in state.datasets])
    return Overview(
        store=(store.relative_to(root) if store.is_relative_to(root) else store).as_posix(),
        projects=sorted({*projects, state.name}, key=str.casefold),
        project=state.name,
        revision=f"{store}:{state.id}:{state.revision}",
        baseline=state.baseline.pinned if state.baseline else None,
        notebooks=[entry for entry in notebooks if entry.path or entry.models],
        other_models=models[None],
        cohorts=cohort_entries(handle, state),
        datasets=[
            DatasetEntry(
                name=dataset.name,
                rows=dataset.rows,
                task=dataset.task,
                target=dataset.target,
                classes=[str(label) for label in dataset.classes],
                positive=None if dataset.positive is None else str(dataset.classes[dataset.positive]),
            )
            for dataset in state.datasets
        ],
        metrics=[
            MetricEntry(id=each.id, label=each.label, default=each in defaults) for each in offered_metrics(state)
        ],
        snippet=starter(state.name),
    )


def offered_metrics(state: ProjectState) -> list[Metric]:
    metrics = {metric.id: metric for dataset in state.datasets for metric in offered(dataset.task, dataset.classes)}
    defaults = metrics_for([dataset.task for dataset in state.datasets])
    return [*defaults, *(metric for metric in metrics.values() if metric not in defaults)]


def _model_entry(state: ProjectState, version: Version) -> ModelEntry:
    dataset = next(each for each in state.datasets if each.id in version.evaluations)
    value, baseline = version.evaluations[dataset.id].headline, state.baseline
    return ModelEntry(
        name=version.name,
        version=version.number,
        baseline_version=baseline.number if baseline and baseline.model_id == version.model_id else None,
        family=version.family,
        sweep=Sweep(name=version.sweep, trials=[each.pinned for each in state.sweeps[version.sweep]])
        if version.sweep
        else None,
        cell_id=version.cell_id,
        headline=Headline(label=headline(dataset.task).label, text=figure(value), dataset=dataset.name),
    )


def _notebook_entry(handle: Handle, notebook: Notebook, models: list[ModelEntry], root: Path) -> NotebookEntry:
    path = handle.absolute(notebook.path)
    opens = path.is_relative_to(root) and path.resolve().is_relative_to(root) and path.is_file()
    return NotebookEntry(
        id=notebook.id, name=path.name, path=path.relative_to(root).as_posix() if opens else None, models=models
    )
