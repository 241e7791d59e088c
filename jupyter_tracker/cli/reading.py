"""The commands that list, define cohorts and compare."""

import sys
from enum import StrEnum
from typing import Annotated, Any

from typer import Argument, Option, Typer

from jupyter_tracker.cli.options import DatasetOption, Format, FormatOption, ProjectOption, StoreOption, open_project
from jupyter_tracker.cli.output import show
from jupyter_tracker.views.code import DEFAULT_PROJECT

app = Typer()


class Grouping(StrEnum):
    MODEL = "model"
    COHORT = "cohort"


@app.command()
def compare(
    models: Annotated[list[str] | None, Option("--model", help="name or name@2. Repeat it.")] = None,
    cohorts: Annotated[list[str] | None, Option("--cohort", help="A cohort's name. Repeat it.")] = None,
    metrics: Annotated[list[str] | None, Option("--metric", help="A metric's id. Repeat it.")] = None,
    baseline: Annotated[str | None, Option(help="Compare with this model, for this call only.")] = None,
    intervals: Annotated[bool, Option(help="Compute intervals and verdicts.")] = True,
    bootstrap: Annotated[int, Option(help="Draws for the metrics that have no interval otherwise.")] = 0,
    seed: Annotated[int, Option(help="Of the bootstrap.", min=0)] = 0,
    families: Annotated[bool, Option("--families", help="Fold each family into its mean.")] = False,
    trials: Annotated[bool, Option("--trials", help="List every trial of a sweep, not only the best.")] = False,
    absolute: Annotated[bool, Option("--absolute", help="Leave the changes out of the table.")] = False,
    group_by: Grouping = Grouping.MODEL,
    decimals: Annotated[int, Option(min=0, max=10)] = 3,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Show each model's metrics on each cohort, against the baseline."""
    from jupyter_tracker.views.terminal import comparison_text, render

    more: dict[str, Any] = {"bootstrap": bootstrap, "seed": seed, "families": families, "trials": trials}
    result = open_project(project, store, existing=True).compare(models, cohorts, metrics, baseline, intervals, **more)
    result = result.view("absolute" if absolute else None, group_by=group_by.value, decimals=decimals)
    text = render(comparison_text(result.table), sys.stdout.isatty()) if form is Format.TABLE else None
    show(result.to_frame(), form, text)


@app.command()
def cohort(
    name: str,
    rule: Annotated[str, Argument(help="Such as \"age > 40 and plan in ('basic', 'trial')\".")],
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Create or redefine a cohort."""
    result = open_project(project, store).cohort(name, rule)
    show(result.to_frame(), form)


@app.command()
def cohorts_by(
    columns: list[str],
    bins: Annotated[int | None, Option(help="Quantile bins for numbers and dates.")] = None,
    dataset: DatasetOption = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Create one cohort per combination of the columns' values."""
    show(open_project(project, store, existing=True).cohorts_by(*columns, bins=bins, dataset=dataset).to_frame(), form)


@app.command()
def models(
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE
) -> None:
    """List every version of every model."""
    frame = open_project(project, store, existing=True).models()
    show(frame.drop(columns=["cell", "latest", "reloadable"]) if form is Format.TABLE else frame, form)


@app.command()
def cohorts(
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE
) -> None:
    """List the cohorts with their sizes."""
    show(open_project(project, store, existing=True).cohorts().to_frame(), form)


@app.command()
def datasets(
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE
) -> None:
    """List the datasets."""
    show(open_project(project, store, existing=True).datasets(), form)


@app.command()
def projects(store: StoreOption = None, form: FormatOption = Format.TABLE) -> None:
    """List the store's projects, the one that changed last first."""
    import pandas as pd

    from jupyter_tracker.tracking.shelves import list_projects

    show(pd.DataFrame({"project": list_projects(open_project(store=store).handle.store)}), form)
