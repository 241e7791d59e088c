"""Installs the last commit outside the checkout, with no Node on PATH, and asks JupyterLab for the panel."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lab import Lab

CHECKOUT = Path(__file__).parents[2]


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("source", ["git", "wheel"])
def test_an_install_needs_no_further_step(tmp_path, monkeypatch, source):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("git", "sh", "env", "uname"):
        (tools / name).symlink_to(shutil.which(name))
    subprocess.run([sys.executable, "-m", "venv", "environment"], check=True)
    programs = tmp_path / "environment/bin"
    monkeypatch.setenv("PATH", f"{programs}{os.pathsep}{tools}")
    requirement = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        subprocess.run(["pip", "wheel", "--quiet", "--no-deps", requirement], check=True)
        [requirement] = tmp_path.glob("*.whl")
    subprocess.run(["pip", "install", "--quiet", requirement], check=True)

    with Lab(tmp_path, command=[programs / "jupyter-lab"]) as lab:
        panel = lab.new_folder()
        (panel.path / "test.csv").write_text("y,said\n1,1\n0,1\n")
        command = "jupyter-tracker register-predictions test.csv --target y --predictions said --name m --project test"
        subprocess.run(command.split(), cwd=panel.path, check=True)
        assert panel("table")["sections"][0]["rows"][0]["cells"][0]["text"] == "0.500"
        page = lab.request("GET", "lab")[1]
        bundle = re.search(r'"load": "(static/remoteEntry[^"]+)", "name": "jupyter-tracker"', page)
        assert lab.request("GET", f"lab/extensions/jupyter-tracker/{bundle[1]}")[0] == 200
        assert "jupyter-tracker:" in str(lab.request("GET", "lab/api/settings?ids_only=true")[1])
