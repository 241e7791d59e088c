"""Gathers a cell's detail: the model beside the baseline, on one cohort."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.analysis.changes import cohort_changes
from jupyter_tracker.analysis.evidence import Evidence, Side
from jupyter_tracker.analysis.mistakes import Compatibility
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.spelling import Spellings
from jupyter_tracker.metrics.catalog import Metric, headline
from jupyter_tracker.metrics.tally import Bootstrap
from jupyter_tracker.metrics.task import Floats
from jupyter_tracker.store.records import Dataset
from jupyter_tracker.tracking.comparing import compare_versions
from jupyter_tracker.tracking.pairing import Pairing, fitting_metric
from jupyter_tracker.tracking.thresholds import Tuner, no_threshold
from jupyter_tracker.views.charts.confusion import confusion_drawing
from jupyter_tracker.views.charts.drawing import INKS, Drawing, Inks
from jupyter_tracker.views.charts.forest import forest_drawing
from jupyter_tracker.views.charts.residuals import residual_drawings
from jupyter_tracker.views.charts.scores import score_drawings
from jupyter_tracker.views.detail import Detail, figures, outcome_choices
from jupyter_tracker.views.numbers import counted
from jupyter_tracker.views.output import progress_line
from jupyter_tracker.views.shapes.detail import DetailView, Theme
from jupyter_tracker.views.shapes.table import RowKey


def class_place(dataset: Dataset, label: Any) -> int:
    if dataset.task == "regression":
        raise TrackerError(f"{dataset.name} is a regression, which has no classes. Leave the class out.")
    if (place := Spellings(dataset.classes).place(label)) is None:
        raise TrackerError(f"{label!r} is not a class of {dataset.name}. Choose from {listing(dataset.classes)}.")
    return place


def detail_of(
    pairing: Pairing, metric_id: str | None, focus: int | None, theme: Theme | None, bootstrap: bool
) -> Detail:
    """`focus` is a position in the dataset's classes."""
    dataset, state, version = pairing.dataset, pairing.state, pairing.version
    if theme not in INKS:
        raise TrackerError(f"The theme must be 'light' or 'dark', not {theme!r}.")
    if focus is not None and focus >= len(dataset.classes):
        raise TrackerError(f"{dataset.name} has {len(dataset.classes)} classes, so there is none at position {focus}.")
    metric, inks = headline(dataset.task) if metric_id is None else fitting_metric(dataset, metric_id), INKS[theme]
    # Over all cohorts, so that the verdicts are those of the table.
    cohorts = [ALL, *state.cohorts]
    with progress_line("Resampling") as progress:
        resampling = Bootstrap(progress=progress) if bootstrap else None
        comparison = compare_versions(
            pairing.handle, state, [version], pairing.baseline, cohorts, [metric], True, [dataset], resampling
        )
    changes = cohort_changes(comparison, version.pinned, metric.id)
    cell = changes.iloc[cohorts.index(pairing.cohort)]

    members, fault = pairing.members
    rows, weights = _weighted(pairing, members)
    evidence = _evidence(pairing, rows, weights, focus) if len(rows) else None
    drawings = [*_drawings(evidence, inks), forest_drawing(changes, metric, pairing.cohort, pairing.unpaired, inks)]
    counts = {outcome: int(selection[members].sum()) for outcome, selection in pairing.outcomes.items()}
    choices = [] if fault else outcome_choices(len(members), counts, dataset.task == "regression")
    compatibility = None
    if evidence and pairing.baseline and dataset.task != "regression":
        compatibility = Compatibility.of({name: each[rows] for name, each in pairing.outcomes.items()}, weights)
    shown = list(figures(metric, cell, pairing.baseline is not None, choices, compatibility))

    choosable = evidence if evidence and evidence.sweeps and dataset.task == "multiclass" else None
    no_slider = no_threshold(pairing)
    size = counted(len(members), "weighted row" if dataset.weighted else "row")
    against = f", against {pairing.baseline.label}" if pairing.baseline else ""
    view = DetailView(
        row=RowKey(model=version.pinned, dataset=dataset.name, cohort=pairing.cohort),
        metric=metric.id,
        title=f"{version.label} on {pairing.cohort}",
        description=f"{size} of {dataset.name}{against}",
        notes=_notes(pairing, evidence, metric, cell, comparison.blocks[0].standings[-1].badges),
        facts=[fact for fact, _ in shown],
        classes=[*map(str, dataset.classes)] if choosable else [],
        focus=choosable.focus if choosable else None,
        charts=[drawing.chart(inks) for drawing in drawings],
        outcomes=choices,
        slider=None if no_slider else Tuner(pairing).slider(),
        no_slider=no_slider,
    )
    return Detail(view, {fact.id: float(value) for fact, value in shown}, drawings, inks)


def _weighted(pairing: Pairing, members: NDArray[Any]) -> tuple[NDArray[Any], Floats]:
    """The cohort's rows that count, and weights for them that add up to its size."""
    weights = pairing.snapshot.truth.weights
    if weights is None:
        return members, np.ones(len(members))
    rows = members[weights[members] > 0]
    return rows, weights[rows] / weights[rows].sum() * len(members)


def _evidence(pairing: Pairing, rows: NDArray[Any], weights: Floats, focus: int | None) -> Evidence:
    truth = pairing.snapshot.truth
    target, labels = truth.target[rows], list(truth.classes)
    if focus is None and truth.task == "multiclass":
        wrong = pairing.outcomes["wrong"][rows]
        focus = int(np.bincount(target, weights * wrong if wrong.any() else weights).argmax())
    focus = (truth.positive or 0) if focus is None else focus
    sides = []
    for version, answers in zip(pairing.versions, pairing.answers, strict=True):
        prediction, evaluation = answers.prediction[rows], answers.evaluation
        if strangers := answers.labels[len(truth.classes) :]:
            # Each model numbers the labels that the dataset lacks in its own way.
            labels += [label for label in strangers if label not in labels]
            prediction = np.array([*range(len(truth.classes)), *map(labels.index, strangers)])[prediction]
        plain = version == pairing.version or version.label.casefold() == "baseline"
        name = version.label if plain else f"{version.label} (baseline)"
        scores = answers.scores(focus)[rows] if evaluation.has_scores else None
        sides.append(Side(name, prediction, scores, evaluation.has_probabilities))
    return Evidence(target, weights, truth.weights is not None, labels, focus, sides)


def _drawings(evidence: Evidence | None, inks: Inks) -> list[Drawing]:
    if evidence is None:
        return []
    if not evidence.labels:
        return residual_drawings(evidence, inks)
    return [confusion_drawing(evidence), *score_drawings(evidence, inks)]


def _notes(pairing: Pairing, evidence: Evidence | None, metric: Metric, cell: Any, badges: list[str]) -> list[str]:
    members, fault = pairing.members
    if evidence is None:
        return [fault or ("Every row of the cohort has weight 0." if len(members) else "The cohort has no rows.")]
    remarks: list[Any] = [cell.note, cell.withheld, cell.baseline_note if cell.baseline_note != cell.note else None]
    subjects = [metric.label, metric.label, f"The baseline's {metric.label}"]
    notes = [f"{of}: {text.removesuffix('.')}." for of, text in zip(subjects, remarks, strict=True) if pd.notna(text)]
    notes += [f"{pairing.version.label}: {badge}." for badge in badges]
    if pairing.unpaired:
        notes.append(f"{pairing.unpaired}, so no rows are fixed or broken.")
    if evidence.labels:
        notes += [f"{side.name} has no scores, and so no curves." for side in evidence.sides if side.scores is None]
    return notes
