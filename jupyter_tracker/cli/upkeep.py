"""The commands that change settings, rename, remove and verify."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from jupyter_tracker.cli.options import DatasetOption, Format, FormatOption, ProjectOption, StoreOption, open_project
from jupyter_tracker.cli.output import say, show
from jupyter_tracker.views.code import DEFAULT_PROJECT
from jupyter_tracker.views.output import spinner

app = Typer()


class Kind(StrEnum):
    PROJECT = "project"
    MODEL = "model"
    COHORT = "cohort"
    SWEEP = "sweep"


@app.command()
def set_baseline(
    model: Annotated[str, Argument(help="name or name@2.")],
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Fix the baseline at a version."""
    opened = open_project(project, store, existing=True)
    opened.set_baseline(model)
    frame = opened.models().query("baseline")
    show(frame, form, f"The baseline is now {frame['model'].iloc[0]}@{frame['version'].iloc[0]}.")


@app.command()
def set_positive(
    label: str, dataset: DatasetOption = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Change a binary dataset's positive class."""
    opened = open_project(project, store, existing=True)
    opened.set_positive(label, dataset)
    show(opened.datasets(), form)


@app.command()
def rename(
    kind: Kind, name: str, new_name: str, store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT
) -> None:
    """Rename a project, a model, a cohort or a sweep."""
    open_project(project, store).rename(kind.value, name, new_name)
    say(f"Renamed the {kind} {name!r} to {new_name!r}.")


@app.command()
def remove(kind: Kind, name: str, store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT) -> None:
    """Remove a project, a model, a cohort or a sweep. It can be restored until `doctor --purge`."""
    open_project(project, store).remove(kind.value, name)
    say(f"Removed the {kind} {name!r}. The restore command brings it back.")


@app.command()
def restore(kind: Kind, name: str, store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT) -> None:
    """Bring back a removed project, model, cohort or sweep."""
    open_project(project, store).restore(kind.value, name)
    say(f"Restored the {kind} {name!r}.")


@app.command()
def doctor(
    purge: Annotated[bool, Option("--purge", help="Also delete what was removed, for good.")] = False,
    store: StoreOption = None, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Verify the store's checksums and remove orphaned files. Exits with 1 if something is damaged."""
    import pandas as pd

    from jupyter_tracker.store.doctor import examine

    opened = open_project(store=store).handle.store
    with spinner() as step:
        checkup = examine(opened, purge, step)
    lines = [
        f"The store at {opened.path} {'has faults' if checkup.faults else 'is sound'}.",
        f"Files verified: {checkup.files}. Orphans removed: {checkup.orphans}.",
        f"Removed items purged: {checkup.purged}."
        if purge
        else f"Removed items that can be restored: {checkup.restorable}.",
        *checkup.faults,
    ]
    show(pd.DataFrame([{"sound": not checkup.faults, **vars(checkup)}]), form, "\n".join(lines))
    raise Exit(1 if checkup.faults else 0)
