"""Jupyter Tracker: compare models cohort by cohort.

`project(name)` opens a project. The functions here, such as `register` and `compare`, are the methods
of the default project.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from jupyter_tracker.errors import TrackerError

if TYPE_CHECKING:
    from jupyter_tracker.tracking.default import *  # noqa: F403

__version__ = "0.1.0"
__all__ = [  # noqa: F405
    "Project", "TrackerError", "add_columns", "check", "cohort", "cohorts_by", "compare", "cross_validate",
    "datasets", "detail", "evaluate", "load_cohorts", "load_model", "metric", "models", "project", "register",
    "register_predictions", "rows", "save_gate", "save_threshold", "set_baseline", "set_positive",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    # Imported on use: the Jupyter server loads this package, and must not wait for pandas.
    if name in __all__:
        return getattr(import_module("jupyter_tracker.tracking.default"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def _jupyter_labextension_paths() -> list[dict[str, str]]:
    return [{"src": "labextension", "dest": "jupyter-tracker"}]


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": "jupyter_tracker.server.extension"}]
