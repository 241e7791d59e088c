"""The database's tables. They are private to the store; any change needs a migration."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Index, Integer, MetaData, Table, Text, text
from sqlalchemy import UniqueConstraint as Unique

FORMAT = "0001"
"""The newest migration. Comparing with it spares importing Alembic each time a store is opened."""

metadata = MetaData()


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _owner(table: str) -> Column[int]:
    return Column(f"{table[:-1]}_id", ForeignKey(f"{table}.id", ondelete="CASCADE"), nullable=False, index=True)


def _text(name: str) -> Column[str]:
    return Column(name, Text, nullable=False)


def _removable(name: str, *columns: Column[int] | Column[str], within: tuple[str, ...] = ()) -> Table:
    """Rows are marked with the revision that removed them, which frees their name and can be undone."""
    live = text("removed IS NULL")
    unique = Index(f"{name}_live_name", *within, "name", unique=True, sqlite_where=live)
    # Ids are never reused, so a project that is open in a kernel cannot turn into another.
    return Table(
        name, metadata, _id(), _text("name"), Column("removed", Integer), *columns, unique, sqlite_autoincrement=True
    )


state = Table("state", metadata, _id(), Column("revision", Integer, nullable=False))

projects = _removable("projects", Column("baseline_version_id", Integer), Column("revision", Integer, nullable=False))

cohorts = _removable("cohorts", _owner("projects"), _text("rule"), within=("project_id",))

models = _removable("models", _owner("projects"), within=("project_id",))

notebooks = Table(
    "notebooks", metadata, _id(), _owner("projects"), _text("path"), Column("inode", Text), Unique("project_id", "path")
)

datasets = Table(
    "datasets",
    metadata,
    _id(),
    _owner("projects"),
    _text("name"),
    _text("task"),
    _text("target"),
    Column("classes", JSON, nullable=False),
    Column("positive", Integer),
    Column("rows", Integer, nullable=False),
    Column("left_out", Integer, nullable=False),
    Column("weighted", Boolean, nullable=False),
    _text("file"),
    Column("columns", JSON, nullable=False),
    Column("sources", JSON, nullable=False),
    Unique("project_id", "name"),
)

versions = Table(
    "versions",
    metadata,
    _id(),
    _owner("models"),
    Column("number", Integer, nullable=False),
    _text("created"),
    Column("params", JSON, nullable=False),
    Column("tags", JSON, nullable=False),
    Column("family", Text),
    Column("sweep", Text),
    Column("model_file", Text),
    Column("notebook_id", ForeignKey("notebooks.id", ondelete="SET NULL"), index=True),
    Column("cell_id", Text),
    Unique("model_id", "number"),
    sqlite_autoincrement=True,
)

evaluations = Table(
    "evaluations",
    metadata,
    _id(),
    _owner("versions"),
    _owner("datasets"),
    _text("file"),
    Column("has_scores", Boolean, nullable=False),
    Column("has_probabilities", Boolean, nullable=False),
    Column("scored_class", Integer),
    Column("headline", Float),
    Column("tuned", Boolean, nullable=False),
    Column("leaked_rows", Integer),
    Column("folds", Integer),
    Unique("version_id", "dataset_id"),
)
