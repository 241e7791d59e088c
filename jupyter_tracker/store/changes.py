"""Changes one project, inside a write transaction."""

from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import Connection, Table, select

from jupyter_tracker.errors import NotFoundError, TrackerError, not_found
from jupyter_tracker.store import tables as t
from jupyter_tracker.store.database import revision_of
from jupyter_tracker.store.queries import find_project, project_state, version_params
from jupyter_tracker.store.records import Dataset, Evaluation, ProjectState, Version, checked_name

Removable = Literal["project", "model", "cohort", "sweep"]
_TABLES = {"project": t.projects, "model": t.models, "cohort": t.cohorts, "sweep": t.models}


class Shelf:
    """Named things of one kind that can be renamed, removed and brought back."""

    def __init__(self, connection: Connection, kind: Removable, project_id: int | None = None) -> None:
        self._connection, self._kind, self._table = connection, kind, _TABLES[kind]
        self._owner = {} if project_id is None else {"project_id": project_id}
        self._rows = select(self._table).filter_by(**self._owner)

    def find(self, name: str) -> int | None:
        row = self._connection.execute(self._rows.filter_by(name=name, removed=None)).first()
        return None if row is None else int(row.id)

    def add(self, name: str, **values: Any) -> int:
        return _insert(self._connection, self._table, name=self._free(name), **self._owner, **values)

    def update(self, name: str, /, **values: Any) -> None:
        found = self.find(checked_name(name, self._kind))
        if found is None:
            live = self._connection.execute(self._rows.filter_by(removed=None))
            raise not_found(self._kind, name, [row.name for row in live])
        _update(self._connection, self._table, found, **values)

    def rename(self, name: str, new_name: str) -> None:
        unchanged = checked_name(new_name, self._kind) == name
        self.update(name, name=name if unchanged else self._free(new_name))

    def remove(self, name: str) -> None:
        self.update(name, removed=revision_of(self._connection))

    def restore(self, name: str) -> None:
        """Brings back the one of that name that was removed last."""
        removed = self._table.c.removed
        query = self._rows.filter_by(name=checked_name(name, self._kind)).where(removed.is_not(None))
        row = self._connection.execute(query.order_by(removed.desc())).first()
        if row is None:
            raise NotFoundError(f"No removed {self._kind} is named {name!r}. It may have been purged.")
        self._bring_back(row)

    def _bring_back(self, row: Any) -> None:
        if self.find(row.name) is not None:
            raise TrackerError(f"Something else is named {row.name!r} now. Rename that, then restore again.")
        _update(self._connection, self._table, row.id, removed=None)

    def _free(self, name: str) -> str:
        name = checked_name(name, self._kind)
        if self.find(name) is not None:
            raise TrackerError(f"There is already a {self._kind} named {name!r}. Choose another name.")
        return name


class SweepShelf(Shelf):
    """A sweep stands for the models that are its trials."""

    def rename(self, name: str, new_name: str) -> None:
        self._trials(name, removed=False)
        models = self._rows.with_only_columns(t.models.c.id)
        trials = t.versions.update().where(t.versions.c.sweep == name, t.versions.c.model_id.in_(models))
        self._connection.execute(trials.values(sweep=checked_name(new_name, "sweep")))

    def remove(self, name: str) -> None:
        for row in self._trials(name, removed=False):
            others = (
                select(t.versions.c.number).filter_by(model_id=row.id).where(t.versions.c.sweep.is_distinct_from(name))
            )
            if number := self._connection.scalar(others):
                raise TrackerError(
                    f"{row.name}@{number} is no trial of {name!r}, and would go too. Remove that model itself."
                )
            _update(self._connection, t.models, row.id, removed=revision_of(self._connection))

    def restore(self, name: str) -> None:
        rows = self._trials(name, removed=True)
        for row in rows:
            if row.removed == max(each.removed for each in rows):
                self._bring_back(row)

    def _trials(self, name: str, removed: bool) -> list[Any]:
        rows = self._rows.add_columns(t.versions.c.sweep).join(t.versions).distinct()
        found = [row for row in self._connection.execute(rows) if row.sweep and (row.removed is not None) == removed]
        if name not in {row.sweep for row in found}:
            raise not_found("removed sweep" if removed else "sweep", name, {row.sweep for row in found})
        return [row for row in found if row.sweep == name]


class Changes:
    """Creates the project if it does not exist."""

    def __init__(self, connection: Connection, name: str, known_id: int | None) -> None:
        self._connection, self._name = connection, name
        row, revision = find_project(connection, name, known_id), revision_of(connection)
        self.projects = Shelf(connection, "project")
        self.project_id = int(row.id) if row else self.projects.add(name, revision=revision)
        _update(connection, t.projects, self.project_id, revision=revision)
        self.models = Shelf(connection, "model", self.project_id)
        self.sweeps = SweepShelf(connection, "sweep", self.project_id)
        self.cohorts = Shelf(connection, "cohort", self.project_id)

    def state(self) -> ProjectState:
        return project_state(self._connection, self._name, self.project_id)

    def params_of(self, version: Version) -> dict[str, Any]:
        return version_params(self._connection, version.id)

    def set_baseline(self, version_id: int) -> None:
        _update(self._connection, t.projects, self.project_id, baseline_version_id=version_id)

    def save_dataset(self, dataset: Dataset) -> int:
        """One with the id 0 is new."""
        values = {name: value for name, value in vars(dataset).items() if name != "id"}
        if not dataset.id:
            return _insert(self._connection, t.datasets, project_id=self.project_id, **values)
        _update(self._connection, t.datasets, dataset.id, **values)
        return dataset.id

    def add_version(self, name: str, previous: Version | None, params: dict[str, Any]) -> int:
        return _insert(
            self._connection,
            t.versions,
            model_id=previous.model_id if previous else self.models.add(name),
            number=previous.number + 1 if previous else 1,
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            params=params,
            tags=previous.tags if previous else [],
            family=previous and previous.family,
        )

    def describe_version(self, version_id: int, **values: Any) -> None:
        """Sets what is not None of its tags, family, sweep, model file, notebook and cell."""
        if given := {name: value for name, value in values.items() if value is not None}:
            cell = {"cell_id": values.get("cell_id")} if "notebook_id" in given else {}
            _update(self._connection, t.versions, version_id, **given | cell)

    def save_evaluation(self, version_id: int, evaluation: Evaluation) -> None:
        same = {"version_id": version_id, "dataset_id": evaluation.dataset_id}
        if not self._connection.execute(t.evaluations.update().filter_by(**same).values(asdict(evaluation))).rowcount:
            _insert(self._connection, t.evaluations, **same | asdict(evaluation))

    def save_notebook(self, path: str, inode: str | None) -> int:
        found = self._connection.scalar(select(t.notebooks.c.id).filter_by(project_id=self.project_id, path=path))
        if found is None:
            return _insert(self._connection, t.notebooks, project_id=self.project_id, path=path, inode=inode)
        _update(self._connection, t.notebooks, found, inode=inode)
        return int(found)

    def move_notebooks(self, moves: dict[int, tuple[str, str | None]]) -> None:
        """Gives each a new path and inode. One that lands on a listed notebook is merged into it."""
        for notebook_id in moves:
            # Two notebooks may have swapped names, so first all step aside.
            _update(self._connection, t.notebooks, notebook_id, path=f"/{notebook_id}")
        for notebook_id, (path, inode) in moves.items():
            other = select(t.notebooks.c.id).filter_by(project_id=self.project_id, path=path)
            if (replaced := self._connection.scalar(other)) is not None:
                self._connection.execute(
                    t.versions.update().filter_by(notebook_id=replaced).values(notebook_id=notebook_id)
                )
                self.remove_notebook(replaced)
            _update(self._connection, t.notebooks, notebook_id, path=path, inode=inode)

    def remove_notebook(self, notebook_id: int) -> None:
        self._connection.execute(t.notebooks.delete().filter_by(project_id=self.project_id, id=notebook_id))


def _insert(connection: Connection, table: Table, /, **values: Any) -> int:
    key = connection.execute(table.insert(), values).inserted_primary_key
    assert key is not None
    return int(key[0])


def _update(connection: Connection, table: Table, row_id: int, /, **values: Any) -> None:
    connection.execute(table.update().where(table.c.id == row_id).values(values))
