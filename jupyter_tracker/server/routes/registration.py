"""The register dialog."""

import os
import re
import sys
from string import Template

from jupyter_client.kernelspec import NoSuchKernel

from jupyter_tracker.errors import NotFoundError, TrackerError
from jupyter_tracker.server import jobs
from jupyter_tracker.server.messages import CellRequest, FileRequest, Job, JobId, JobRequest, Text
from jupyter_tracker.server.routing import EXECUTE, READ, project_of, route
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.store.records import checked_name
from jupyter_tracker.tracking.preview import preview_file
from jupyter_tracker.views.code import register_cell
from jupyter_tracker.views.shapes.registration import FilePreview


@route("register/cell", READ)
def cell(workspace: Workspace, request: CellRequest) -> Text:
    project, name = project_of(workspace, request).name, checked_name(request.name, "model")
    variables = request.model, request.table, request.target, request.target_is_variable
    return Text(text=register_cell(project, name, *variables, request.positive))


@route("register/preview", READ)
def preview(workspace: Workspace, request: FileRequest) -> FilePreview:
    return preview_file(project_of(workspace, request).handle, workspace.file(request.path))


@route("jobs/start", EXECUTE)
def start(workspace: Workspace, request: JobRequest) -> Job:
    project, name = project_of(workspace, request), checked_name(request.name, "model")
    notebook = workspace.file(request.notebook) if request.notebook else None
    options = {
        "store": project.store,
        "project": project.name,
        **request.model_dump(include={"target", "positive", "task", "dataset"}),
    }
    if request.model_path is None:
        command, model = "evaluate", name
    else:
        command, model = "register", str(workspace.file(request.model_path))
        options |= {"name": name, "notebook": notebook}
    interpreter, environment = _kernel(workspace, request.kernel)
    # No shell is involved, and with --key=value and -- no text can pass for an option.
    arguments = [f"--{key}={value}" for key, value in options.items() if value is not None]
    arguments += ["--", model, str(workspace.file(request.data_path))]
    folder = notebook.parent if notebook else workspace.path(request.folder)
    return jobs.start([*interpreter, "-m", "jupyter_tracker", command, *arguments], folder, environment)


@route("jobs/status", READ)
def status(workspace: Workspace, request: JobId) -> Job:
    return jobs.find(request.id).status()


@route("jobs/cancel", READ)
def cancel(workspace: Workspace, request: JobId) -> Job:
    """Only whoever started a job knows its id."""
    job = jobs.find(request.id)
    job.cancel()
    return job.status()


def _kernel(workspace: Workspace, name: str | None) -> tuple[list[str], dict[str, str]]:
    """The command that starts a kernel's Python, with any wrapper such as `conda run`, and its environment."""
    name = name or workspace.server.kernel_manager.default_kernel_name
    try:
        spec = workspace.server.kernel_spec_manager.get_kernel_spec(name) if re.fullmatch(r"[\w.-]+", name) else None
    except NoSuchKernel:
        spec = None
    if spec is None or name.startswith("."):
        raise NotFoundError(f"There is no kernel named {name!r}. Open a notebook with a Python kernel.")
    if "-m" not in spec.argv or spec.language.lower() != "python":
        raise TrackerError(
            f"The kernel {spec.display_name} does not start a Python module. Register from a cell instead."
        )
    command = spec.argv[: len(spec.argv) - 1 - spec.argv[::-1].index("-m")]
    if command[0] in ("python", "python3", f"python3.{sys.version_info.minor}"):
        command[0] = sys.executable  # As jupyter_client does.
    own = {key: Template(value).safe_substitute(os.environ) for key, value in spec.env.items()}
    return command, {**os.environ, **own}
