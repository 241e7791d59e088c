"""The predicate tree. The editor works on it directly, and `text` reads and writes it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict

ALL = "All"
"""The built-in cohort of every row."""

Operator = Literal[
    "==", "!=", "<", "<=", ">", ">=", "in", "not in", "between",
    "is missing", "is not missing", "contains", "contains word", "matches",
]  # fmt: skip


class _Node(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Operand(_Node):
    """A value, or another column. Numbers stay text, since JavaScript would round large integers."""

    kind: Literal["text", "number", "boolean", "column"]
    text: str


class Condition(_Node):
    """A test of one column: no operand for the missing tests, two for `between`, a list for `in`."""

    kind: Literal["condition"]
    column: str
    operator: Operator
    operands: list[Operand]


class Group(_Node):
    """Conditions and groups joined by one word. A rule's root is always a group."""

    kind: Literal["group"]
    combine: Literal["and", "or"]
    negated: bool
    children: list[Condition | Group]


def condition(column: str, operator: Operator, *operands: Operand) -> Condition:
    return Condition(kind="condition", column=column, operator=operator, operands=list(operands))


def group(combine: Literal["and", "or"], children: list[Condition | Group], negated: bool = False) -> Group:
    return Group(kind="group", combine=combine, negated=negated, children=children)


def conditions(node: Condition | Group) -> Iterator[Condition]:
    """Every condition, in reading order."""
    if isinstance(node, Condition):
        yield node
    else:
        for child in node.children:
            yield from conditions(child)
