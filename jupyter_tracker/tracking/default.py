"""The functions that act on the default project of the working folder's store."""

import inspect
import os
from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from jupyter_tracker.metrics.custom import metric as metric
from jupyter_tracker.store.database import Store
from jupyter_tracker.store.location import locate
from jupyter_tracker.tracking.project import Project as Project
from jupyter_tracker.views.code import DEFAULT_PROJECT

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def project(name: str = DEFAULT_PROJECT, store: str | os.PathLike[str] | None = None) -> Project:
    """Opens a project. `store` is the store's folder; by default it is found from the working folder."""
    return Project(name, store)


@lru_cache(maxsize=4)
def _store_at(path: Path) -> Store:
    """Kept, so that the next `compare` computes only what is new."""
    return Store(path)


def _on_default(method: Callable[Concatenate[Project, _Arguments], _Result]) -> Callable[_Arguments, _Result]:
    @wraps(method)
    def call(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return method(Project(store=_store_at(locate(Path.cwd()))), *args, **kwargs)

    signature = inspect.signature(method)
    vars(call)["__signature__"] = signature.replace(parameters=list(signature.parameters.values())[1:])
    return call


add_columns = _on_default(Project.add_columns)
check = _on_default(Project.check)
cohort = _on_default(Project.cohort)
cohorts_by = _on_default(Project.cohorts_by)
compare = _on_default(Project.compare)
cross_validate = _on_default(Project.cross_validate)
datasets = _on_default(Project.datasets)
detail = _on_default(Project.detail)
evaluate = _on_default(Project.evaluate)
load_cohorts = _on_default(Project.load_cohorts)
load_model = _on_default(Project.load_model)
models = _on_default(Project.models)
register = _on_default(Project.register)
register_predictions = _on_default(Project.register_predictions)
rows = _on_default(Project.rows)
save_gate = _on_default(Project.save_gate)
save_threshold = _on_default(Project.save_threshold)
set_baseline = _on_default(Project.set_baseline)
set_positive = _on_default(Project.set_positive)
