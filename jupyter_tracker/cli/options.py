"""The options that commands share."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import BadParameter, Option

from jupyter_tracker.views.code import DEFAULT_PROJECT

if TYPE_CHECKING:
    from jupyter_tracker.tracking.project import Project


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def _json_object(text: str) -> dict[str, Any]:
    try:
        if isinstance(value := json.loads(text), dict):
            return value
    except ValueError:
        pass
    raise BadParameter("""write a JSON object in quotes, such as '{"sep": ";"}'""")


def json_option(help: str) -> Any:
    return Option(parser=_json_object, metavar="JSON", help=help)


StoreOption = Annotated[Path | None, Option(help="The store's folder. By default it is found from here.")]
ProjectOption = Annotated[str, Option(help="The project's name.")]
FormatOption = Annotated[Format, Option("--format", help="How to print the result.")]
DatasetOption = Annotated[str | None, Option(help="The dataset's name.")]
ReadOptions = Annotated[Any, json_option("Keywords of pandas' reader, which overrule what is detected.")]


def open_project(name: str = DEFAULT_PROJECT, store: Path | None = None, *, existing: bool = False) -> "Project":
    """`existing` refuses a project that does not exist, since a mistyped name would look like an empty one."""
    from jupyter_tracker.errors import not_found
    from jupyter_tracker.tracking.project import Project
    from jupyter_tracker.tracking.shelves import list_projects

    project = Project(name, store)
    names = list_projects(project.handle.store) if existing else [project.name]
    if project.name not in names and (names or name != DEFAULT_PROJECT):
        raise not_found("project", name, names)
    return project
