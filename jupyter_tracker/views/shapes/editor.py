"""What the cohort editor shows."""

from jupyter_tracker.cohorts.columns import Kind
from jupyter_tracker.cohorts.tree import Group, Operand, Operator
from jupyter_tracker.views.shapes import Shape


class ColumnEntry(Shape):
    name: str
    kind: Kind
    """Dates are written as text operands, such as `2024-01-31`."""
    is_target: bool
    missing: int
    distinct: int
    low: str | None
    high: str | None
    operators: list[Operator]
    """Those that suit the column, the most usual first."""


class ColumnList(Shape):
    dataset: str
    columns: list[ColumnEntry]


class ValueCount(Shape):
    operand: Operand
    rows: int


class ValueList(Shape):
    values: list[ValueCount]
    more: int
    """How many further values match the search."""


class LabelShare(Shape):
    label: str
    rows: int
    share: float
    overall_share: float


class RuleFault(Shape):
    message: str
    start: int
    """The fault is at `text[start:end]`, counted in code points."""
    end: int


class RulePreview(Shape):
    text: str
    """As typed, or written from the tree. Empty while the tree is incomplete."""
    tree: Group | None
    """Null where the text does not parse."""
    rows: int | None
    """Null where there is a fault, or no dataset yet."""
    total: int | None
    mix: list[LabelShare]
    """The classes, or for regression the target's quartiles."""
    fault: RuleFault | None
    warnings: list[str]


class SplitPart(Shape):
    name: str
    rule: str
    rows: int


class Split(Shape):
    parts: list[SplitPart]
