"""The commands that put models and columns into a project."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from jupyter_tracker.cli.options import (
    DatasetOption,
    Format,
    FormatOption,
    ProjectOption,
    ReadOptions,
    StoreOption,
    json_option,
    open_project,
)  # fmt: skip
from jupyter_tracker.cli.output import is_job, show, tell_job
from jupyter_tracker.views.code import DEFAULT_PROJECT
from jupyter_tracker.views.output import spinner

if TYPE_CHECKING:
    from jupyter_tracker.views.results import Registration

app = Typer()

Data = Annotated[Path, Argument(help="The test file.")]
Target = Annotated[str, Option(help="The column that holds the true labels or values.")]
Name = Annotated[str, Option(help="The model's name.")]
Positive = Annotated[str | None, Option(help="The positive class. By default the last in sorted order.")]
Task = Annotated[str | None, Option(help="classification or regression, for a model that does not say.")]
Classes = Annotated[
    list[str] | None, Option("--class", help="What the model's outputs stand for, in order. Repeat it.")
]
Threshold = Annotated[float | None, Option(help="The score from which a row is positive, for scores alone.")]
Weights = Annotated[str | None, Option(help="The column that holds the rows' weights.")]
Inputs = Annotated[list[str] | None, Option("--input", help="A column that the model takes. Repeat it.")]
PredictParams = Annotated[Any, json_option("Keywords for the model's predict.")]
Notebook = Annotated[Path | None, Option(help="The notebook to link to.")]
Params = Annotated[Any, json_option("Parameters to record.")]
Tags = Annotated[list[str] | None, Option("--tag", help="A tag to record. Repeat it.")]
Sweep = Annotated[str | None, Option(help="The tuning loop that this is a trial of.")]
Train = Annotated[Path | None, Option(help="The training file, to check that the test rows are not in it.")]
Family = Annotated[str | None, Option(help="The family to record.")]


def _run(method: str, given: dict[str, Any]) -> None:
    """A command's parameters are named as the library's, so they pass straight through."""
    arguments = dict(given)
    project, store, form = (arguments.pop(key) for key in ("project", "store", "form"))
    # As under `python -m`, a pickle may refer to modules of the working folder.
    sys.path.append(str(Path.cwd()))
    if is_job():
        arguments["progress"] = lambda step, done: tell_job(step=step, progress=done)
    # What a model prints must not end up in the CSV or JSON.
    with spinner() as step, redirect_stdout(sys.stderr):
        call: Callable[..., Registration] = getattr(open_project(project, store), method)
        result = call(**{"progress": step, "quiet": True} | arguments)
    tell_job(card=result.card.model_dump())
    if form is not Format.TABLE:
        print(*result.card.notes, sep="\n", file=sys.stderr)
    frame = result.to_frame()
    frame.insert(1, "version", result.version)
    show(frame, form, repr(result))


@app.command()
def register(
    model: Annotated[Path, Argument(help="The model file. Loading a pickle runs its code.")],
    data: Data, target: Target, name: Name, positive: Positive = None, dataset: DatasetOption = None,
    task: Task = None, classes: Classes = None, threshold: Threshold = None, weights: Weights = None,
    inputs: Inputs = None, predict_params: PredictParams = None, read_options: ReadOptions = None,
    notebook: Notebook = None, params: Params = None, tags: Tags = None, family: Family = None,
    sweep: Sweep = None, train: Train = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Score a model file on a test file, and store the result."""
    _run("register", locals())


@app.command()
def register_predictions(
    data: Data, target: Target, name: Name,
    predictions: Annotated[str | None, Option(help="The column of predicted labels or values.")] = None,
    scores: Annotated[list[str] | None, Option(help="The column of scores. Repeat it for one per class.")] = None,
    positive: Positive = None, dataset: DatasetOption = None, task: Task = None, classes: Classes = None,
    threshold: Threshold = None, weights: Weights = None, read_options: ReadOptions = None,
    notebook: Notebook = None, params: Params = None, tags: Tags = None, family: Family = None,
    sweep: Sweep = None, train: Train = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Store predictions or scores that a file holds already."""
    _run("register_predictions", locals())


@app.command()
def evaluate(
    model: Annotated[str, Argument(help="A stored model: name or name@2. Loading it runs its code.")],
    data: Data, target: Target, positive: Positive = None, dataset: DatasetOption = None, task: Task = None,
    weights: Weights = None, inputs: Inputs = None, predict_params: PredictParams = None,
    read_options: ReadOptions = None, train: Train = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Score a stored model on a further test file."""
    _run("evaluate", locals())


@app.command()
def cross_validate(
    model: Annotated[Path, Argument(help="A file with a scikit-learn estimator. Loading a pickle runs its code.")],
    data: Data, target: Target, name: Name,
    cv: Annotated[int, Option(help="The number of folds.", min=2)] = 5,
    positive: Positive = None, dataset: DatasetOption = None, weights: Weights = None, inputs: Inputs = None,
    read_options: ReadOptions = None, notebook: Notebook = None, params: Params = None, tags: Tags = None,
    family: Family = None, sweep: Sweep = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Store an estimator's out-of-fold predictions."""
    _run("cross_validate", locals())


@app.command()
def add_columns(
    data: Annotated[Path, Argument(help="A file with the dataset's rows, in their order.")],
    dataset: DatasetOption = None,
    replace: Annotated[bool, Option("--replace", help="Overwrite columns that the dataset has.")] = False,
    read_options: ReadOptions = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Add columns for cohorts to use."""
    opened = open_project(project, store, existing=True)
    opened.add_columns(data, dataset, replace=replace, read_options=read_options)
    show(opened.datasets(), form)
