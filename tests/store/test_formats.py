"""tests/stores holds a store of each format, which `write_fixture` wrote under that format."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import jupyter_tracker as jt
from jupyter_tracker.store import migrations, tables
from jupyter_tracker.store.doctor import examine

import reference
from reference import agree, figures

STORES = Path(__file__).parents[1] / "stores"
TABLE = {"y": ["no", "yes", "yes", "no", "yes", None], "age": [20, 31, 45, 52, 60, 70], "cost": [1.5, 2, 4, 3, 8, 9]}
SCORES = np.array([0.2, 0.4, 0.9, 0.6, 0.9, 0.5])


def write_fixture(store):
    project = jt.project("fixture", store)
    project.register_predictions(TABLE, "y", name="m", scores=1 - SCORES)
    project.register_predictions(TABLE, "y", name="m", scores=SCORES, tags=["kept"])
    project.register(np.ravel, TABLE, "cost", name="by age", inputs="age", weights="age")
    project.cohort("older", "age > 30")
    project.cohort("removed", "age < 30")
    project.remove("cohort", "removed")


def dump(store):
    return {path: path.read_bytes() for path in store.rglob("*") if path.is_file()}


@pytest.mark.parametrize("form", migrations.known_formats())
def test_a_store_of_every_format_opens_whole(form):
    project = jt.project("fixture", shutil.copytree(STORES / form, "store"))
    scores = np.c_[1 - SCORES, SCORES][1:5]
    expected = reference.classification(TABLE["y"][1:5], np.where(scores[:, 1] >= 0.5, "yes", "no"), scores)
    assert figures(project, "m", "older") == agree(expected)
    assert figures(project, "by age") == agree(reference.regression(TABLE["cost"], TABLE["age"], TABLE["age"]))
    listed = project.models()[["model", "version", "baseline", "tags"]].to_numpy().tolist()
    assert listed == [["m", 1, True, []], ["m", 2, False, ["kept"]], ["by age", 1, False, []]]
    assert project.load_model("by age") is np.ravel
    project.restore("cohort", "removed")
    assert project.register_predictions(TABLE, "y", name="m", scores=SCORES).card.status == "unchanged"
    assert examine(project.handle.store).faults == []


def test_the_migrations_build_the_tables_that_the_code_uses(p):
    p.cohort("c", "x > 1")
    with p.handle.store.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []
    assert migrations.known_formats()[0] == tables.FORMAT


def test_a_store_from_a_newer_version_is_refused_untouched():
    write_fixture("store")
    with closing(sqlite3.connect("store/tracker.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    project, before = jt.project("fixture", "store"), dump(Path("store"))
    for call in (project.compare, lambda: project.cohort("c", "age > 1"), lambda: write_fixture("store")):
        with pytest.raises(jt.TrackerError, match="newer Jupyter Tracker"):
            call()
    assert dump(Path("store")) == before


@pytest.mark.parametrize("ending", ["", "; raise RuntimeError('power cut')"], ids=["succeeds", "fails"])
def test_a_migration_backs_up_first_and_happens_whole_or_not_at_all(monkeypatch, ending):
    write_fixture("store")
    old = tables.FORMAT
    scripts = Path(shutil.copytree(Path(migrations.__file__).parent, "migrations")).resolve()
    (scripts / "versions/next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', {old!r}\n"
        f"def upgrade(): op.execute('CREATE TABLE later (x)'){ending}"
    )
    monkeypatch.setattr(migrations, "__file__", str(scripts / "__init__.py"))
    monkeypatch.setattr(tables, "FORMAT", "next")
    if ending:
        with pytest.raises(RuntimeError):
            jt.project("fixture", "store").models()
    else:
        assert len(jt.project("fixture", "store").models()) == 3

    def inspect(name):
        with closing(sqlite3.connect(f"store/{name}")) as connection:
            queries = ("version_num FROM alembic_version", "count(*) FROM versions")
            queries += ("count(*) FROM sqlite_master WHERE name = 'later'",)
            return [connection.execute(f"SELECT {query}").fetchone()[0] for query in queries]

    assert inspect(f"tracker.db.format-{old}.backup") == [old, 3, 0]
    assert inspect("tracker.db") == ([old, 3, 0] if ending else ["next", 3, 1])
