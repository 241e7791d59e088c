"""The demo command."""

import os
import subprocess
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer
from typer.core import TyperCommand

from jupyter_tracker.cli.output import say

app = Typer()
_OPENML = "<openml>"


class _OptionalValue(TyperCommand):
    """Lets --adult stand without a folder, which Typer has no way to declare."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        following = [*args[1:], "--"]
        alone = [arg == "--adult" and after.startswith("-") for arg, after in zip(args, following, strict=False)]
        return super().parse_args(
            ctx, [f"--adult={_OPENML}" if bare else arg for arg, bare in zip(args, alone, strict=True)]
        )


@app.command(cls=_OptionalValue)
def demo(
    folder: Annotated[Path, Argument(help="Where to write the tour.")] = Path("jupyter-tracker-demo"),
    adult: Annotated[
        str | None, Option(metavar="[FOLDER]", help="Use the real Adult data, from this folder or else from OpenML.")
    ] = None,
    launch: Annotated[bool, Option(help="Open JupyterLab on the comparison.")] = True,
) -> None:
    """Write four notebooks, run them, and open their comparison in JupyterLab."""
    from jupyter_tracker.demo.data import adult_from_folder, adult_from_openml, synthetic_census
    from jupyter_tracker.demo.tour import build_tour, lab_command, tour_environment

    if adult == _OPENML:
        say("Fetching Adult from OpenML…")
    data = (
        synthetic_census()
        if adult is None
        else adult_from_openml()
        if adult == _OPENML
        else adult_from_folder(Path(adult))
    )
    project = build_tour(folder, data, say)
    say(f"\n{project.compare(metrics=['accuracy', 'recall', 'roc_auc'])!r}\n")
    if not launch:
        return say(f"The tour is in {folder}. Start JupyterLab there and open the Tracker in the left sidebar.")
    command = lab_command(folder, project.name)
    if os.name == "posix":
        os.execve(command[0], command, tour_environment())
    raise Exit(subprocess.call(command, env=tour_environment()))
