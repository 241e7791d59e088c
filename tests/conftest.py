import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import jupyter_tracker as jt

from lab import Lab

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Tests run in parallel, and LightGBM crawls when its threads outnumber the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """Every test works in an empty folder, out of reach of any real store."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    for name in ("JUPYTER_TRACKER_STORE", "JUPYTER_TRACKER_SERVER_ROOT", "JPY_SESSION_NAME"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def p():
    return jt.project("test")


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("JUPYTER_TRACKER_TEST_DATA")
    if not folder:
        pytest.skip("set JUPYTER_TRACKER_TEST_DATA to the folder that holds adult/ and penguins/")
    return Path(folder)


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def panel(lab):
    """The server as one test sees it: a folder with a store of its own."""
    return lab.new_folder()
