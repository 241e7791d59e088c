"""Lists a kernel's models and tables for the register dialog, which runs `listing()` there."""

from contextlib import suppress
from typing import Any

from jupyter_tracker.inputs.models.libraries import is_model
from jupyter_tracker.inputs.spelling import column_name
from jupyter_tracker.inputs.tables.table import library_of
from jupyter_tracker.views.numbers import counted
from jupyter_tracker.views.output import kernel_shell
from jupyter_tracker.views.shapes.registration import Variable, Variables

_ARRAY_LIBRARIES = ("pandas", "polars", "pyarrow", "numpy", "scipy", "torch")
_MOST_COLUMNS = 5_000


class _AsJson:
    def __init__(self, variables: Variables) -> None:
        self._variables = variables

    def _repr_json_(self) -> dict[str, Any]:
        return self._variables.model_dump()


def listing() -> _AsJson:
    """The newest variables first."""
    shell, found = kernel_shell(), []
    for name, value in reversed(list(shell.user_ns.items())):
        if name.isidentifier() and not name.startswith("_") and name not in shell.user_ns_hidden:
            with suppress(Exception):  # Looking at an arbitrary object can raise anything.
                found.append(_describe(name, value))
    return _AsJson(Variables(variables=[variable for variable in found if variable]))


def _describe(name: str, value: Any) -> Variable | None:
    kind = type(value).__name__
    if is_model(value):
        last = f" ending in {type(value.steps[-1][1]).__name__}" if kind == "Pipeline" else ""
        return Variable(name=name, role="model", description=kind + last, rows=None, columns=[])
    if library_of(value) not in _ARRAY_LIBRARIES or not getattr(value, "shape", ()):
        return None
    rows, *rest = value.shape
    if not rest:
        return Variable(
            name=name, role="values", description=f"{kind}, {counted(rows, 'value')}", rows=rows, columns=[]
        )
    labels = value.column_names if library_of(value) == "pyarrow" else getattr(value, "columns", ())
    return Variable(
        name=name,
        role="table",
        description=f"{kind}, {counted(rows, 'row')} × {counted(rest[0], 'column')}",
        rows=rows,
        columns=[column_name(label) for label in labels[:_MOST_COLUMNS]],
    )
