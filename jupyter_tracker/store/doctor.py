"""Verifies a store, and removes what nothing refers to."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from jupyter_tracker.errors import NotFoundError
from jupyter_tracker.store import tables as t
from jupyter_tracker.store.database import Store

_REMOVABLE = (t.cohorts, t.models, t.projects)


@dataclass
class Checkup:
    files: int = 0
    faults: list[str] = field(default_factory=list)
    orphans: int = 0
    """Files and unfinished registrations that were removed."""
    restorable: int = 0
    purged: int = 0


def examine(store: Store, purge: bool = False, progress: Callable[[str, float], None] | None = None) -> Checkup:
    """`purge` also deletes removed projects, models and cohorts for good."""
    checkup = Checkup()
    with store.read() as connection:
        if connection is None:
            raise NotFoundError(f"There is no store at {store.path}.")
        checkup.faults += [f"The database is damaged: {row}" for row in _database_faults(connection)]
        users = _users(connection)
        checkup.restorable = sum(
            len(connection.execute(select(table.c.id).where(table.c.removed > 0)).all()) for table in _REMOVABLE
        )
    # With a damaged database, a file that seems unused may not be.
    if purge and not checkup.faults:
        with store.write() as connection:
            for table in _REMOVABLE:
                connection.execute(table.delete().where(table.c.removed.is_not(None)))
            connection.execute(t.datasets.delete().where(t.datasets.c.id.not_in(select(t.evaluations.c.dataset_id))))
            users = _users(connection)
        checkup.purged, checkup.restorable = checkup.restorable, 0
    if not checkup.faults and store.objects.names() - users.keys():
        # Only now that the purge has committed, and under the lock that registrations move their files in with.
        with store.write() as connection:
            users = _users(connection)
            for name in store.objects.names() - users.keys():
                store.objects.path(name).unlink()
                checkup.orphans += 1
    checkup.orphans += store.objects.remove_abandoned()
    for checkup.files, (name, used_by) in enumerate(users.items(), 1):
        if progress:
            progress("Verifying files", checkup.files / len(users))
        if fault := store.objects.fault(name):
            checkup.faults += [f"{user}: the file {name[:12]}… {fault}. Register it again." for user in used_by]
    return checkup


def _database_faults(connection: Connection) -> list[str]:
    faults = [str(row) for row in connection.exec_driver_sql("PRAGMA integrity_check").scalars() if row != "ok"]
    return faults + [
        f"a row of {row[0]} lacks its {row[2]}" for row in connection.exec_driver_sql("PRAGMA foreign_key_check")
    ]


def _users(connection: Connection) -> dict[str, list[str]]:
    """For each file, what refers to it. Removed things count, since they can come back."""
    users = defaultdict(list)
    project = t.projects.c.name.label("project")
    for row in connection.execute(select(project, t.datasets).join(t.projects)):
        for file in {row.file, *(file for file, _ in row.columns.values())}:
            users[file].append(f"The dataset {row.name!r} in {row.project!r}")
    versions = select(project, t.models.c.name, t.versions.c.number, t.versions.c.model_file, t.evaluations.c.file)
    for row in connection.execute(
        versions.select_from(t.versions.join(t.models).join(t.projects).outerjoin(t.evaluations))
    ):
        for what, file in (("predictions of", row.file), ("model", row.model_file)):
            user = f"The {what} {row.name}@{row.number} in {row.project!r}"
            if file and user not in users[file]:
                users[file].append(user)
    return users
