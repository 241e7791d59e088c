"""The result of a registration."""

from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import TrackerError
from jupyter_tracker.metrics.catalog import metrics_for
from jupyter_tracker.tracking.comparing import compare_versions
from jupyter_tracker.tracking.handle import Handle, facts
from jupyter_tracker.tracking.registration import Outcome
from jupyter_tracker.views.numbers import describe
from jupyter_tracker.views.results import Registration
from jupyter_tracker.views.shapes.registration import Figure, ResultCard
from jupyter_tracker.views.shapes.table import TableOptions
from jupyter_tracker.views.table import table_view


def registration_result(handle: Handle, outcome: Outcome) -> Registration:
    state = handle.read()
    version = next((each for each in state.versions if each.id == outcome.version_id), None)
    if version is None:
        raise TrackerError("The model was registered, and at once removed by someone else. Restore it to see it.")
    dataset = next(each for each in state.datasets if each.id == outcome.dataset_id)
    comparison = compare_versions(
        handle, state, [version], state.baseline, [ALL], metrics_for([dataset.task]), False, [dataset]
    )
    view = table_view(comparison, TableOptions())
    cells = view.sections[0].rows[0].cells
    changes = (
        ["In parentheses: the change from " + state.baseline.label + "."]
        if state.baseline and view.mode == "comparative"
        else []
    )
    card = ResultCard(
        model=version.name,
        version=version.number,
        status=outcome.status,
        baseline=version == state.baseline,
        dataset=f"{dataset.name}: {describe(facts(dataset))}",
        figures=[
            Figure(label=column.label, text=f"{cell.text} {cell.change}".strip())
            for column, cell in zip(view.columns, cells, strict=True)
        ],
        notes=[*changes, *(notice.text for notice in view.notices if notice.model is None), *outcome.notes],
    )
    return Registration(version.name, version.number, dataset.name, card, comparison)
