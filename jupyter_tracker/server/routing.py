"""Declares routes. A route's annotations are its contract, from which the panel's types are generated."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from pydantic import ValidationError

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.server.messages import Scope
from jupyter_tracker.server.stores import open_store
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.tracking.project import Project
from jupyter_tracker.tracking.shelves import list_projects
from jupyter_tracker.views.code import DEFAULT_PROJECT
from jupyter_tracker.views.shapes import Shape

Permission = tuple[str, str]
_RESOURCE = "jupyter-tracker"

# Stores hold copies of files, so whoever may not read or write files may not do so through us.
READ = [("read", _RESOURCE), ("read", "contents")]
WRITE = [*READ, ("write", _RESOURCE), ("write", "contents")]
EXECUTE = [*WRITE, ("execute", _RESOURCE), ("execute", "kernels")]

_Function = TypeVar("_Function", bound=Callable[[Workspace, Any], Shape])


@dataclass(frozen=True)
class Route:
    function: Callable[[Workspace, Any], Shape]
    permissions: list[Permission]
    request: type[Shape]
    reply: type[Shape]

    def call(self, workspace: Workspace, body: bytes) -> str:
        try:
            request = self.request.model_validate_json(body or b"{}")
        except ValidationError as error:
            fault = error.errors()[0]
            raise TrackerError(
                f"The request is not valid: {'.'.join(map(str, fault['loc']))[:200]} {fault['msg']}."
            ) from None
        return self.function(workspace, request).model_dump_json()


ROUTES: dict[str, Route] = {}


def route(name: str, permissions: list[Permission]) -> Callable[[_Function], _Function]:
    def add(function: _Function) -> _Function:
        types = get_type_hints(function)
        ROUTES[name] = Route(function, permissions, types["request"], types["return"])
        return function

    return add


def project_of(workspace: Workspace, scope: Scope, or_latest: bool = False) -> Project:
    """`or_latest` falls back on the project that changed last where the named one does not exist."""
    workspace.watcher.watch(scope.folder)
    store, name = open_store(workspace.store_of(scope.folder)), scope.project
    if name is None or or_latest:
        names = list_projects(store) or [DEFAULT_PROJECT]
        name = name if name in names else names[0]
    return Project(name or DEFAULT_PROJECT, store)
