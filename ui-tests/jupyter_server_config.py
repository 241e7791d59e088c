"""The server for the browser journeys. It has no authentication, so it listens on the loopback only."""

import os
from pathlib import Path

from jupyterlab.galata import configure_jupyter_server

c = get_config()  # noqa: F821
home = Path(os.environ["JUPYTER_TRACKER_UI_HOME"])
root = home / "root"
root.mkdir(exist_ok=True)

configure_jupyter_server(c)
c.ServerApp.ip = "127.0.0.1"
c.ServerApp.port = int(os.environ["JUPYTER_TRACKER_UI_PORT"])
c.ServerApp.base_url = "/under/base/"
c.ServerApp.root_dir = str(root)
c.ServerApp.allow_root = True
c.Application.log_level = "ERROR"
c.LabApp.workspaces_dir = str(home / "workspaces")
c.LabApp.extension_manager = "readonly"
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
