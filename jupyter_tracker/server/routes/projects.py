"""The sidebar: projects, their notebooks and their models."""

from typing import get_args

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.server.messages import Done, Named, NotebookId, NotebookPath, Rename, Restore, Scope, SetPositive
from jupyter_tracker.server.routing import READ, WRITE, project_of, route
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.store.changes import Removable
from jupyter_tracker.tracking import listing
from jupyter_tracker.tracking.notebooks import add_notebook
from jupyter_tracker.tracking.shelves import create_project, list_projects
from jupyter_tracker.views.shapes.overview import Overview


@route("overview", READ)
def overview(workspace: Workspace, request: Scope) -> Overview:
    handle = project_of(workspace, request, or_latest=True).handle
    return listing.overview(handle, list_projects(handle.store), workspace.root)


@route("projects/create", WRITE)
def create(workspace: Workspace, request: Named) -> Done:
    create_project(project_of(workspace, request).handle.store, request.name)
    return Done()


@route("projects/rename", WRITE)
def rename_project(workspace: Workspace, request: Rename) -> Done:
    project = project_of(workspace, request)
    if list_projects(project.handle.store):
        project.rename("project", request.name, request.new_name)
    else:  # The panel shows a default project before any exists.
        create_project(project.handle.store, request.new_name)
    return Done()


@route("models/rename", WRITE)
def rename_model(workspace: Workspace, request: Rename) -> Done:
    project_of(workspace, request).rename("model", request.name, request.new_name)
    return Done()


def _add_removal(kind: Removable) -> None:
    @route(f"{kind}s/remove", WRITE)
    def remove(workspace: Workspace, request: Named) -> Done:
        project_of(workspace, request).remove(kind, request.name)
        return Done()


for _kind in get_args(Removable):
    _add_removal(_kind)


@route("restore", WRITE)
def restore(workspace: Workspace, request: Restore) -> Done:
    project_of(workspace, request).restore(request.kind, request.name)
    return Done()


@route("baseline", WRITE)
def set_baseline(workspace: Workspace, request: Named) -> Done:
    project_of(workspace, request).set_baseline(request.name)
    return Done()


@route("positive", WRITE)
def set_positive(workspace: Workspace, request: SetPositive) -> Done:
    project_of(workspace, request).set_positive(request.label, request.dataset)
    return Done()


@route("notebooks/add", WRITE)
def add(workspace: Workspace, request: NotebookPath) -> Done:
    path = workspace.file(request.path)
    if path.suffix != ".ipynb":
        raise TrackerError(f"{path.name} is not a notebook. Choose an .ipynb file.")
    add_notebook(project_of(workspace, request).handle, path, workspace.root)
    return Done()


@route("notebooks/remove", WRITE)
def remove_notebook(workspace: Workspace, request: NotebookId) -> Done:
    with project_of(workspace, request).handle.write() as changes:
        changes.remove_notebook(request.id)
    return Done()
