"""The commands that look behind one cell of the comparison."""

import json
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option, Typer

from jupyter_tracker.cli.options import DatasetOption, Format, FormatOption, ProjectOption, StoreOption, open_project
from jupyter_tracker.cli.output import say, show
from jupyter_tracker.views.code import DEFAULT_PROJECT

app = Typer()

Model = Annotated[str, Argument(help="name or name@2.")]
Cohort = Annotated[str, Option(help="The cohort's name.")]
Baseline = Annotated[str | None, Option(help="Compare with this model, for this call only.")]

_ROWS_IN_A_TABLE = 50


class Outcome(StrEnum):
    BROKEN = "broken"
    FIXED = "fixed"
    WRONG = "wrong"
    RIGHT = "right"


@app.command()
def detail(
    model: Model, cohort: Cohort = "All",
    metric: Annotated[str | None, Option(help="A metric's id. By default accuracy, or rmse.")] = None,
    chart: Annotated[str | None, Option(help="Print a chart's figures, such as confusion, roc or forest.")] = None,
    spec: Annotated[bool, Option("--spec", help="Print that chart, or all of them, as Vega-Lite.")] = False,
    focus: Annotated[str | None, Option(help="The class to draw curves for.")] = None,
    bootstrap: Annotated[bool, Option("--bootstrap", help="Resample, for a metric with no interval.")] = False,
    baseline: Baseline = None, dataset: DatasetOption = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Show a model beside the baseline on one cohort."""
    opened = open_project(project, store, existing=True)
    result = opened.detail(model, cohort, metric, baseline=baseline, dataset=dataset, focus=focus, bootstrap=bootstrap)
    if spec:
        say(json.dumps(result.spec(chart)))
    else:
        show(result.to_frame(chart), form, None if chart else repr(result))


@app.command()
def rows(
    model: Model, cohort: Cohort = "All",
    outcome: Annotated[Outcome | None, Option(help="Keep only these rows.")] = None,
    sort: Annotated[str | None, Option(help="The column to sort by.")] = None,
    descending: Annotated[bool, Option("--descending", help="Sort from the largest down.")] = False,
    limit: Annotated[int | None, Option(min=1, help=f"By default all, or {_ROWS_IN_A_TABLE} in a table.")] = None,
    baseline: Baseline = None, dataset: DatasetOption = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """List a cohort's rows, with both models' predictions and scores."""
    from jupyter_tracker.tracking.pairing import Pairing
    from jupyter_tracker.tracking.rows import row_set
    from jupyter_tracker.views.rows import page_text

    pairing = Pairing.find(open_project(project, store, existing=True).handle, model, cohort, baseline, dataset)
    found = row_set(pairing, outcome and outcome.value, sort, descending)
    if form is Format.TABLE:
        say(page_text(found.page(0, limit or _ROWS_IN_A_TABLE)))
    elif form is Format.CSV:
        say(found.first(limit).to_csv().removesuffix("\n"), "utf-8")
    else:
        say(found.first(limit).to_json())


# A threshold may be negative, and then looks like an option.
@app.command(context_settings={"ignore_unknown_options": True})
def save_threshold(
    model: Model,
    threshold: Annotated[float, Argument(help="The score from which a row is positive.")],
    name: Annotated[str | None, Option(help="The new model's name.")] = None,
    dataset: DatasetOption = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Save a binary model with another threshold as a new model."""
    result = open_project(project, store, existing=True).save_threshold(model, threshold, name=name, dataset=dataset)
    show(result.to_frame(), form, repr(result))
