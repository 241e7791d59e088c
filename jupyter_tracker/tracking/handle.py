"""One project of one store: what every use starts from."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from jupyter_tracker.analysis.comparison import DatasetFacts
from jupyter_tracker.store.changes import Changes
from jupyter_tracker.store.database import Store
from jupyter_tracker.store.queries import project_state
from jupyter_tracker.store.records import Dataset, ProjectState, checked_name
from jupyter_tracker.store.snapshots import Snapshot


class Handle:
    """Once it has seen its project, it follows that project through renames."""

    def __init__(self, store: Store, name: str) -> None:
        self.store, self.name = store, checked_name(name, "project")
        self._id: int | None = None

    def read(self) -> ProjectState:
        with self.store.read() as connection:
            state = project_state(connection, self.name, self._id)
        self._id, self.name = state.id, state.name
        return state

    @contextmanager
    def write(self) -> Iterator[Changes]:
        with self.store.write() as connection:
            changes = Changes(connection, self.name, self._id)
            yield changes
        self._id = changes.project_id

    def snapshot(self, dataset: Dataset) -> Snapshot:
        return Snapshot(self.store.objects, dataset)

    def created_note(self) -> str:
        """Relative where it can be, since a notebook keeps its output and gets shared."""
        path = self.store.path
        shown = os.path.relpath(path) if Path.cwd().is_relative_to(path.parent) else path
        return f"Created the store {shown}, where predictions and copies of the test data are kept."

    def relative(self, path: Path) -> str:
        """A path as it is stored: relative to the store's parent, so that both can move together."""
        try:
            return Path(os.path.relpath(path.resolve(), self.store.path.parent)).as_posix()
        except ValueError:  # On another Windows drive.
            return path.resolve().as_posix()

    def absolute(self, stored: str) -> Path:
        return Path(os.path.normpath(self.store.path.parent / stored))


def facts(dataset: Dataset) -> DatasetFacts:
    positive = None if dataset.positive is None else dataset.classes[dataset.positive]
    return DatasetFacts(
        dataset.name,
        dataset.task,
        dataset.target,
        dataset.classes,
        positive,
        dataset.rows,
        dataset.left_out,
        dataset.weighted,
    )
