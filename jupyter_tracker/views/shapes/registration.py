"""What the register dialog shows."""

from typing import Literal

from jupyter_tracker.views.shapes import Shape


class Variable(Shape):
    name: str
    role: Literal["model", "table", "values"]
    """`values` has one dimension, so it can be the target."""
    description: str
    rows: int | None
    columns: list[str]


class Variables(Shape):
    variables: list[Variable]


class FilePreview(Shape):
    columns: list[str]
    rows: list[list[str]]
    """The first few."""
    target: str | None
    """A column that one of the project's datasets has as its target."""


class Figure(Shape):
    label: str
    text: str


class ResultCard(Shape):
    model: str
    version: int
    status: str
    """Such as `registered`, `new version` or `unchanged`."""
    baseline: bool
    dataset: str
    """The dataset's name, size and task."""
    figures: list[Figure]
    notes: list[str]
