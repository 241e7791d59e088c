"""The commands of the gate and its file."""

import traceback
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from jupyter_tracker.cli.options import Format, FormatOption, ProjectOption, StoreOption, json_option, open_project
from jupyter_tracker.cli.output import say, show
from jupyter_tracker.errors import TrackerError
from jupyter_tracker.views.code import DEFAULT_PROJECT

app = Typer()

File = Annotated[Path, Argument(help="The gate file, in TOML.")]
Cohorts = Annotated[list[str] | None, Option("--cohort", help="A cohort's name. Repeat it. By default all.")]
Rules = Annotated[list[str] | None, json_option("""A rule, such as '{"metric": "f1", "floor": 0.7}'. Repeat it.""")]

_EXIT_STATUS = {"pass": 0, "fail": 1, "inconclusive": 3}
_CRASHED = 4


class Report(StrEnum):
    TABLE = "table"
    TEXT = "text"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"


def _one(kind: str, help: str) -> Any:
    """It is declared as a list only so that `_once` can see a repetition."""
    return Option(metavar=kind, help=help)


def _once(**options: list[Any] | None) -> dict[str, Any]:
    """An option that is repeated usually keeps only its last value, which would drop a limit in silence."""
    for name, values in options.items():
        if values and len(values) > 1:
            raise TrackerError(
                f"--{name.replace('_', '-')} can be given once only. For several rules, repeat --rule or use one file."
            )
    return {name: values[0] for name, values in options.items() if values}


@app.command()
def check(
    model: Annotated[str, Argument(help="name or name@2.")],
    rules: Annotated[list[Path] | None, _one("FILE", "A gate file, with rules and cohorts.")] = None,
    metric: Annotated[list[str] | None, _one("NAME", "A single rule's metric. By default accuracy.")] = None,
    max_drop: Annotated[list[float] | None, _one("NUMBER", "How much worse it may be. By default 0.01.")] = None,
    floor: Annotated[list[float] | None, _one("NUMBER", "The least that the metric may be.")] = None,
    ceiling: Annotated[list[float] | None, _one("NUMBER", "The most that the metric may be.")] = None,
    rule: Rules = None, cohorts: Cohorts = None,
    baseline: Annotated[list[str] | None, _one("NAME", "Check against this model instead.")] = None,
    dataset: Annotated[list[str] | None, _one("NAME", "By default all that both models share.")] = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT,
    form: Annotated[Report, Option("--format", help="How to print the result.")] = Report.TABLE,
) -> None:  # fmt: skip
    """Gate a model. Exits with 0 (pass), 1 (fail), 3 (inconclusive), 2 (refused) or 4 (crashed)."""
    given = _once(
        rules=rules, metric=metric, max_drop=max_drop, floor=floor, ceiling=ceiling, baseline=baseline, dataset=dataset
    )
    if rules and rule:
        raise TrackerError("Give either --rules or --rule, not both. Add that rule to the file.")
    given.setdefault("rules", rule)
    try:
        result = open_project(project, store, existing=True).check(model, cohorts=cohorts, **given)
        if form is Report.CSV:
            show(result.to_frame(), Format.CSV)
        elif form is Report.MARKDOWN:
            say(result.to_markdown(), "utf-8")
        else:
            say(result.to_json() if form is Report.JSON else repr(result))
    except TrackerError:
        raise
    except (Exception, SystemExit):
        # Left to Python, a crash would exit with 1, and read as a model that failed.
        traceback.print_exc()
        raise Exit(_CRASHED) from None
    raise Exit(_EXIT_STATUS[result.status])


@app.command()
def save_gate(
    file: File, rule: Rules = None, cohorts: Cohorts = None,
    store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE,
) -> None:  # fmt: skip
    """Write the project's cohorts to a gate file. Without --rule, the rules in the file are kept."""
    written: Any = rule
    result = open_project(project, store, existing=True).save_gate(file, written, cohorts)
    show(result.to_frame(), form, repr(result))


@app.command()
def load_cohorts(
    file: File, store: StoreOption = None, project: ProjectOption = DEFAULT_PROJECT, form: FormatOption = Format.TABLE
) -> None:
    """Create or redefine the cohorts that a gate file holds."""
    result = open_project(project, store).load_cohorts(file)
    show(result.to_frame(), form, repr(result))
