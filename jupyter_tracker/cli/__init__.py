"""The `jupyter-tracker` command. Its commands import the library on use, so that --help is quick."""

import sys

import typer

from jupyter_tracker.cli import detail, gate, reading, registering, tour, upkeep
from jupyter_tracker.cli.output import tell_job
from jupyter_tracker.errors import TrackerError

app = typer.Typer(
    help="Compare models cohort by cohort.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (registering, reading, detail, gate, upkeep, tour):
    app.add_typer(group.app)


def main() -> None:
    try:
        app(prog_name="jupyter-tracker")
    except TrackerError as error:
        tell_job(error=str(error))
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
