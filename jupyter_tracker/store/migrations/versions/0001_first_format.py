"""Projects, datasets, cohorts, notebooks, models, versions and evaluations."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    state = _create("state", {"revision": sa.Integer})
    op.bulk_insert(state, [{"id": 1, "revision": 0}])
    named = {"name": sa.Text, "removed?": sa.Integer}
    _create("projects", {**named, "baseline_version_id?": sa.Integer, "revision": sa.Integer}, fresh_ids=True)
    _create("cohorts", {**named, "project_id": "projects", "rule": sa.Text}, fresh_ids=True)
    _create("models", {**named, "project_id": "projects"}, fresh_ids=True)
    for table, within in {"projects": [], "cohorts": ["project_id"], "models": ["project_id"]}.items():
        live = sa.text("removed IS NULL")
        op.create_index(f"{table}_live_name", table, [*within, "name"], unique=True, sqlite_where=live)
    _create("notebooks", {"project_id": "projects", "path": sa.Text, "inode?": sa.Text}, ("project_id", "path"))
    dataset = {
        "project_id": "projects", "name": sa.Text, "task": sa.Text, "target": sa.Text, "classes": sa.JSON,
        "positive?": sa.Integer, "rows": sa.Integer, "left_out": sa.Integer, "weighted": sa.Boolean,
        "file": sa.Text, "columns": sa.JSON, "sources": sa.JSON,
    }  # fmt: skip
    _create("datasets", dataset, ("project_id", "name"))
    version = {
        "model_id": "models", "number": sa.Integer, "created": sa.Text, "params": sa.JSON, "tags": sa.JSON,
        "family?": sa.Text, "sweep?": sa.Text, "model_file?": sa.Text,
        "notebook_id?": "notebooks", "cell_id?": sa.Text,
    }  # fmt: skip
    _create("versions", version, ("model_id", "number"), fresh_ids=True)
    evaluation = {
        "version_id": "versions", "dataset_id": "datasets", "file": sa.Text, "has_scores": sa.Boolean,
        "has_probabilities": sa.Boolean, "scored_class?": sa.Integer, "headline?": sa.Float,
        "tuned": sa.Boolean, "leaked_rows?": sa.Integer, "folds?": sa.Integer,
    }  # fmt: skip
    _create("evaluations", evaluation, ("version_id", "dataset_id"))


def _create(name: str, columns: dict[str, Any], unique: tuple[str, ...] = (), fresh_ids: bool = False) -> sa.Table:
    """A name that ends in ? may be null. A type given as text is the table that the column refers to."""
    parts: list[Any] = [sa.Column("id", sa.Integer, primary_key=True)]
    for label, kind in columns.items():
        column, nullable = label.rstrip("?"), label.endswith("?")
        if isinstance(kind, str):
            key = sa.ForeignKey(f"{kind}.id", ondelete="SET NULL" if nullable else "CASCADE")
            parts.append(sa.Column(column, sa.Integer, key, nullable=nullable, index=True))
        else:
            parts.append(sa.Column(column, kind, nullable=nullable))
    parts += [sa.UniqueConstraint(*unique)] if unique else []
    return op.create_table(name, *parts, sqlite_autoincrement=fresh_ids)
