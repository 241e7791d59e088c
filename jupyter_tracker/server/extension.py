"""Wires the extension into the server. It imports nothing heavy: the routes load with the first request."""

import os
from pathlib import Path
from typing import Any

from jupyter_server.utils import url_path_join

from jupyter_tracker.server.handler import ApiHandler, CompareHandler
from jupyter_tracker.server.workspace import Workspace
from jupyter_tracker.store.location import SERVER_ROOT_VARIABLE


def _load_jupyter_server_extension(server: Any) -> None:
    workspace = Workspace(server, Path(server.root_dir).resolve())
    os.environ[SERVER_ROOT_VARIABLE] = str(workspace.root)
    ours = url_path_join(server.base_url, "jupyter-tracker")
    routes = [(f"{ours}/api/(.*)", ApiHandler, {"workspace": workspace}), (f"{ours}/compare/(.+)", CompareHandler)]
    server.web_app.add_handlers(".*$", routes)
