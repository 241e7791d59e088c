"""Reaches the things that can be renamed, removed and restored."""

from collections.abc import Iterator
from contextlib import contextmanager

from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import NotFoundError, TrackerError
from jupyter_tracker.store.changes import Removable, Shelf
from jupyter_tracker.store.database import Store, revision_of
from jupyter_tracker.store.queries import project_names
from jupyter_tracker.store.records import checked_name, refuse_version_lookalike
from jupyter_tracker.tracking.handle import Handle


def list_projects(store: Store) -> list[str]:
    """The one that changed last comes first."""
    with store.read() as connection:
        return project_names(connection)


def create_project(store: Store, name: str) -> None:
    name = checked_name(name, "project")
    with store.write() as connection:
        Shelf(connection, "project").add(name, revision=revision_of(connection))


@contextmanager
def shelf_of(handle: Handle, kind: Removable, name: str) -> Iterator[Shelf]:
    """A transaction that is undone if it leaves a name with two meanings."""
    if kind not in ("project", "model", "cohort", "sweep"):
        raise TrackerError(f"The kind must be 'project', 'model', 'cohort' or 'sweep', not {kind!r}.")
    if not handle.store.exists:
        raise NotFoundError(f"There is no {kind} named {name!r}: nothing is stored at {handle.store.path} yet.")
    if kind == "project":
        with handle.store.write() as connection:
            yield Shelf(connection, kind)
        return
    with handle.write() as changes:
        before = changes.state().latest
        yield {"model": changes.models, "cohort": changes.cohorts, "sweep": changes.sweeps}[kind]
        after = changes.state()
        if ALL in after.cohorts:
            raise TrackerError(f"{ALL!r} is the built-in cohort of every row. Choose another name.")
        for new_name in after.latest.keys() - before.keys():
            refuse_version_lookalike(new_name, after.latest)
