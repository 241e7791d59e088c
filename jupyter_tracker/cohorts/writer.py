"""Writes a tree as the text that parses back to it."""

import re

from jupyter_tracker.cohorts.parser import bare_name
from jupyter_tracker.cohorts.tree import Condition, Group, Operand
from jupyter_tracker.errors import RuleError

_LITERALS = {
    "number": (r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?", "a number such as 12 or 0.5"),
    "boolean": ("true|false", "true or false"),
}


def write(node: Condition | Group) -> str:
    """The text of a tree. Raises `RuleError` for one that the editor has not finished."""
    if isinstance(node, Condition):
        return _condition(node)
    if not node.children:
        raise RuleError("Add a condition to the empty group.")
    parts = [
        f"({write(child)})" if isinstance(child, Group) and not child.negated else write(child)
        for child in node.children
    ]
    body = f" {node.combine} ".join(parts)
    return f"not ({body})" if node.negated else body


def _condition(node: Condition) -> str:
    if not node.column:
        raise RuleError("Choose a column for each condition.")
    start = f"{_name(node.column)} {node.operator}"
    if node.operator.endswith("missing"):
        return start
    values = [_operand(operand, node) for operand in node.operands]
    if values and node.operator in ("in", "not in"):
        return f"{start} ({', '.join(values)})"
    if len(values) != (2 if node.operator == "between" else 1):
        raise RuleError(f"Give {'both ends' if node.operator == 'between' else 'a value'} for: {start}")
    return f"{start} {' and '.join(values)}"


def _name(name: str) -> str:
    return name if bare_name().fullmatch(name) else "`" + name.replace("`", "``") + "`"


def _operand(operand: Operand, node: Condition) -> str:
    if operand.kind == "column":
        return _name(operand.text)
    if operand.kind == "text":
        return "'" + re.sub(r"""\\(?=[\\'"]|\Z)|'""", r"\\\g<0>", operand.text) + "'"
    pattern, wanted = _LITERALS[operand.kind]
    if not re.fullmatch(pattern, operand.text.strip()):
        raise RuleError(f"Give {wanted} for: {_name(node.column)} {node.operator}")
    return operand.text.strip()
