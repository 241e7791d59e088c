"""A real Jupyter server on the loopback address, with a token and a base URL."""

import json
import os
import secrets
import subprocess
import sys
import time
import uuid
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import jupyter_tracker as jt


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


class Lab:
    def __init__(self, home, *arguments, command=(sys.executable, "-m", "jupyter_server")):
        self.home, self.root, self.token = home, home / "root", secrets.token_hex(16)
        self.root.mkdir()
        self._command = [
            *command,
            "--allow-root",
            "--no-browser",
            "--ip=127.0.0.1",
            "--port=0",
            f"--ServerApp.root_dir={self.root}",
            "--ServerApp.base_url=/user/a/",
            f"--IdentityProvider.token={self.token}",
            *arguments,
        ]

    def __enter__(self):
        folders = {f"JUPYTER_{kind}_DIR": str(self.home / kind.lower()) for kind in ("RUNTIME", "CONFIG", "DATA")}
        environment = {key: value for key, value in os.environ.items() if key != "JUPYTER_TRACKER_STORE"}
        with (self.home / "log").open("wb") as log:
            self.process = subprocess.Popen(self._command, cwd=self.home, env=environment | folders, stderr=log)
        wait_for(self._started)
        return self

    def _started(self):
        assert self.process.poll() is None, (self.home / "log").read_text()
        try:
            self.url = json.loads(next((self.home / "runtime").glob("jpserver-*.json")).read_text())["url"]
            return self.request("GET", "api")[0] == 200
        except (StopIteration, OSError, ValueError):
            return False

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)

    def request(self, method, path, body=None, headers=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = headers or {"Authorization": f"token {self.token}"}
        try:
            reply = build_opener(ProxyHandler({})).open(Request(self.url + path, data, headers, method=method))
        except HTTPError as error:
            reply = error
        with reply:
            text = reply.read().decode()
            return reply.status, json.loads(text) if text and "json" in reply.headers["Content-Type"] else text

    def new_folder(self):
        return Panel(self, uuid.uuid4().hex)


class Panel:
    def __init__(self, lab, folder):
        self.lab, self.folder, self.path = lab, folder, lab.root / folder
        (self.path / ".git").mkdir(parents=True)
        self.project = jt.project("test", self.path / ".jupyter_tracker")

    def post(self, route, **body):
        scope = {} if route in ("jobs/status", "jobs/cancel") else {"folder": self.folder, "project": "test"}
        return self.lab.request("POST", f"jupyter-tracker/api/{route}", scope | body)

    def __call__(self, route, **body):
        status, reply = self.post(route, **body)
        assert status == 200, reply
        return reply

    def start_job(self, model, data, target="y", name="m", **more):
        paths = {"model_path": model and f"{self.folder}/{model}", "data_path": f"{self.folder}/{data}"}
        return self("jobs/start", name=name, target=target, **paths, **more)["id"]

    def finished(self, job):
        return wait_for(lambda: (status := self("jobs/status", id=job))["state"] != "running" and status, 120)
