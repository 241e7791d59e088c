"""Python code for users to run. Their text enters it only as literals."""

import keyword

from jupyter_tracker.errors import TrackerError

DEFAULT_PROJECT = "default"


def _literal(text: str) -> str:
    quoted = repr(text)
    return f'"{quoted[1:-1]}"' if not set(text) & set("'\"") else quoted


def _owner(project: str) -> str:
    return "jt" if project == DEFAULT_PROJECT else f"jt.project({_literal(project)})"


def starter(project: str) -> str:
    return (
        "import jupyter_tracker as jt\n\n"
        f"{_owner(project)}.register(\n"
        "    model,  # fitted\n"
        '    "test.csv",  # or a frame\n'
        '    "target",  # its labels\n'
        '    name="my model",\n'
        ")"
    )


def register_cell(
    project: str, name: str, model: str, table: str, target: str, target_is_variable: bool, positive: str | None
) -> str:
    for variable in (model, table, *[target] * target_is_variable):
        if not variable.isidentifier() or keyword.iskeyword(variable):
            raise TrackerError(f"{variable!r} is not the name of a Python variable.")
    arguments = [model, table, target if target_is_variable else _literal(target), f"name={_literal(name)}"]
    arguments += [f"positive={_literal(positive)}"] if positive else []
    return f"import jupyter_tracker as jt\n\n{_owner(project)}.register({', '.join(arguments)})"
