"""Reads projects, in a number of queries that does not grow with their size."""

from collections import defaultdict
from dataclasses import fields
from typing import Any

from sqlalchemy import Connection, Table, select

from jupyter_tracker.store import tables as t
from jupyter_tracker.store.records import Dataset, Evaluation, Notebook, ProjectState, Version


def project_names(connection: Connection | None) -> list[str]:
    """The one that changed last comes first."""
    if connection is None:
        return []
    query = select(t.projects.c.name).where(t.projects.c.removed.is_(None)).order_by(t.projects.c.revision.desc())
    return list(connection.scalars(query))


def find_project(connection: Connection, name: str, known_id: int | None = None) -> Any:
    """The project's row. An id that was seen before still finds it after a rename."""
    live = select(t.projects).where(t.projects.c.removed.is_(None))
    renamed = None if known_id is None else connection.execute(live.where(t.projects.c.id == known_id)).first()
    return renamed or connection.execute(live.where(t.projects.c.name == name)).first()


def project_state(connection: Connection | None, name: str, known_id: int | None = None) -> ProjectState:
    project = None if connection is None else find_project(connection, name, known_id)
    if connection is None or project is None:
        return ProjectState(name)

    def owned(table: Table, record: type, *conditions: Any) -> Any:
        query = select(*_columns(table, record)).where(table.c.project_id == project.id, *conditions)
        return connection.execute(query.order_by(table.c.id))

    cohorts = select(t.cohorts.c.name, t.cohorts.c.rule).order_by(t.cohorts.c.id)
    cohorts = cohorts.where(t.cohorts.c.project_id == project.id, t.cohorts.c.removed.is_(None))
    return ProjectState(
        project.name,
        project.id,
        project.revision,
        project.baseline_version_id,
        [Dataset(*row) for row in owned(t.datasets, Dataset)],
        {row.name: row.rule for row in connection.execute(cohorts)},
        [Notebook(*row) for row in owned(t.notebooks, Notebook)],
        _versions(connection, project.id),
    )


def version_params(connection: Connection, version_id: int) -> dict[str, Any]:
    return dict(connection.execute(select(t.versions.c.params).where(t.versions.c.id == version_id)).scalar_one())


def _columns(table: Table, record: type) -> list[Any]:
    return [table.c[field.name] for field in fields(record) if field.name in table.c]


def _versions(connection: Connection, project_id: int) -> list[Version]:
    live = (t.models.c.project_id == project_id, t.models.c.removed.is_(None))
    evaluations: dict[int, dict[int, Evaluation]] = defaultdict(dict)
    query = select(t.evaluations.c.version_id, *_columns(t.evaluations, Evaluation))
    query = query.select_from(t.evaluations.join(t.versions).join(t.models)).where(*live)
    for version_id, *values in connection.execute(query.order_by(t.evaluations.c.id)):
        evaluations[version_id][values[0]] = Evaluation(*values)
    query = select(t.models.c.name, *_columns(t.versions, Version)).select_from(t.versions.join(t.models))
    rows = connection.execute(query.where(*live).order_by(t.versions.c.id)).all()
    newest = {row.model_id: row.id for row in rows}
    return [
        Version(**row._asdict(), latest=newest[row.model_id] == row.id, evaluations=evaluations[row.id]) for row in rows
    ]
