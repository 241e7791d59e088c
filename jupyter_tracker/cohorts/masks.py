"""Finds the rows that a rule selects."""

import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from jupyter_tracker.cohorts.columns import Column, Kind, Mask, clean, find_name
from jupyter_tracker.cohorts.dates import looks_like_date
from jupyter_tracker.cohorts.parser import Rule, Span
from jupyter_tracker.cohorts.tree import Condition, Group, Operand, Operator, conditions
from jupyter_tracker.errors import RuleError, listing, nearest

_MISSING: list[Operator] = ["is missing", "is not missing"]
OPERATORS: dict[Kind, list[Operator]] = {
    "text": ["in", "not in", "==", "!=", "contains", "contains word", "matches", *_MISSING],
    "number": [">", ">=", "<", "<=", "between", "==", "!=", "in", "not in", *_MISSING],
    "date": [">=", ">", "<", "<=", "between", "==", "!=", "in", "not in", *_MISSING],
    "boolean": ["==", "!=", "in", "not in", *_MISSING],
    "other": _MISSING,
}
"""What each kind of column can be tested with, the most usual first."""

_HOLDS = {"text": "text", "number": "numbers", "date": "dates", "boolean": "true or false", "other": "objects"}
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_COMPLEMENTS = ("!=", "not in", "is missing")

# RE2's \b knows only ASCII. Scripts without spaces have a boundary at every character.
_BOUNDARY = r"[^\pL\pN\pM_]|\p{Han}|\p{Hiragana}"
_UNSPACED = ("CJK", "HIRAGANA")


def mask(rule: Rule, table: Mapping[str, Column]) -> Mask:
    """The rows of `table` that the rule selects. The result must not be changed in place."""
    spans = iter(rule.spans)

    def visit(node: Condition | Group) -> Mask:
        if isinstance(node, Condition):
            return _Test(node, next(spans), rule.text, table).rows()
        rows: Mask = reduce(operator.and_ if node.combine == "and" else operator.or_, map(visit, node.children))
        return ~rows if node.negated else rows

    return visit(rule.tree)


def absent_values(rule: Rule, table: Mapping[str, Column], most: int = 5) -> list[str]:
    """A sentence for each value that the rule names and no row has, with the nearest that one has."""
    notes: list[str] = []
    for node, spans in zip(conditions(rule.tree), rule.spans, strict=True):
        if node.operator in ("==", "!=", "in", "not in") and len(notes) < most:
            notes += _Test(node, spans, rule.text, table).absent(most - len(notes))
    return notes


@dataclass
class _Test:
    """One condition, bound to a table."""

    node: Condition
    spans: list[Span]
    text: str
    table: Mapping[str, Column]

    def __post_init__(self) -> None:
        self.column = self._column(self.node.column, self.spans[0])
        self.operands = list(zip(self.node.operands, self.spans[1:], strict=True))

    def rows(self) -> Mask:
        name, column = self.node.operator, self.column
        if name in _MISSING:
            rows = column.present
        elif name not in OPERATORS[column.kind]:
            raise self._mismatch(f"so `{name}` does not apply. {self._instead()}", self.spans[0])
        elif name in _ORDERINGS:
            rows = self._compare(_ORDERINGS[name], *self.operands[0])
        elif name == "between":
            rows = self._compare(operator.ge, *self.operands[0]) & self._compare(operator.le, *self.operands[1])
        elif name in ("contains", "contains word", "matches"):
            rows = self._by_level(self._search(*self.operands[0]))
        else:
            rows = self._equals()
        return ~rows if name in _COMPLEMENTS else rows

    def absent(self, most: int) -> list[str]:
        column = self.column
        known = np.unique(column.values[column.present])
        named = [(self._value(*pair), pair[1]) for pair in self.operands if pair[0].kind != "column"]
        if not len(known):
            return [f"{self.node.column} has no values at all."]
        if column.kind == "text":
            texts = column.levels.take(known)
            found = pc.is_in(pa.array([value for value, _ in named], texts.type), texts).to_pylist()
        else:
            found = [bool((known == value).any()) for value, _ in named]
        notes = []
        for value, (start, end) in [pair for pair, seen in zip(named, found, strict=True) if not seen][:most]:
            if column.kind == "text":
                closest = repr(nearest(value, pc.utf8_slice_codeunits(texts[:2000], 0, 80).to_pylist(), 0))
            else:
                distances = np.abs(known.astype(float) - np.asarray(value).astype(float))
                closest = column.operand(known[distances.argmin()]).text
            notes.append(f"No row has {self.node.column} == {self.text[start:end]}. The nearest is {closest}.")
        return notes

    def _compare(self, compare: Callable[[Any, Any], Mask], operand: Operand, span: Span) -> Mask:
        column = self.column
        if operand.kind != "column":
            return compare(column.values, self._value(operand, span)) & column.present
        other = self._column(operand.text, span)
        if other.kind != column.kind:
            raise self._mismatch(f"and {operand.text} holds {_HOLDS[other.kind]}. Compare like with like.", span)
        if bool(other.zone) != bool(column.zone):
            raise self._mismatch("and only one of the two columns has a time zone. Give both one.", span)
        values = other.values
        if column.kind == "text":
            shared = pc.index_in(other.levels, column.levels.cast(other.levels.type)).fill_null(-2)
            values = np.append(shared.to_numpy(), -2)[values]
        return compare(column.values, values) & column.present & other.present

    def _equals(self) -> Mask:
        column = self.column
        literals = [pair for pair in self.operands if pair[0].kind != "column"]
        if column.kind == "text":
            wanted = pa.array([self._value(*pair) for pair in literals], column.levels.type)
            rows = self._by_level(pc.is_in(column.levels, wanted))
        else:
            # A value that the column's type cannot hold exactly matches no row.
            values = [self._value(*pair) for pair in literals]
            if column.values.dtype.kind in "iu":
                limits = np.iinfo(column.values.dtype)
                values = [value for value in values if limits.min <= value <= limits.max and value % 1 == 0]
            rows = np.isin(column.values, np.array(values, column.values.dtype), kind="sort") & column.present
        others = [self._compare(operator.eq, *pair) for pair in self.operands if pair[0].kind == "column"]
        return reduce(operator.or_, others, rows)

    def _search(self, operand: Operand, span: Span) -> Any:
        levels = self.column.levels
        if self.node.operator == "matches":
            try:
                # With no levels, Arrow would not compile the pattern at all.
                pc.match_substring_regex(pa.array([""]), operand.text)
                return pc.match_substring_regex(levels, unicodedata.normalize("NFC", operand.text))
            except pa.ArrowInvalid as error:
                reason = f"{error}. Patterns use RE2's syntax, which has no lookaround or backreferences."
                raise RuleError(reason, self.text, *span) from None
        needle = self._value(operand, span)
        if len(needle) > 1000:
            raise RuleError("Text to search for has at most 1,000 characters.", self.text, *span)
        if self.node.operator == "contains":
            return pc.match_substring(levels, needle, ignore_case=True)
        before, after = (
            "" if unicodedata.name(edge, "").startswith(_UNSPACED) else f"(?:{anchor}|{_BOUNDARY})"
            for edge, anchor in ((needle[0], "^"), (needle[-1], "$"))
        )
        spelled = "".join(rf"\x{{{ord(character):x}}}" for character in needle)
        return pc.match_substring_regex(levels, before + spelled + after, ignore_case=True)

    def _by_level(self, chosen: Any) -> Mask:
        # The code of a missing value is -1, which picks the entry appended here.
        rows: Mask = np.append(chosen.to_numpy(zero_copy_only=False), False).take(self.column.values)
        return rows

    def _value(self, operand: Operand, span: Span) -> Any:
        kind, text = self.column.kind, operand.text
        if kind == "number" and operand.kind == "number":
            if self.column.values.dtype.kind == "f":
                with np.errstate(over="ignore"):
                    return self.column.values.dtype.type(text)
            return int(text) if re.fullmatch(r"[-+]?\d{1,30}", text) else float(text)
        if kind == "text" and operand.kind == "text":
            if not clean(text):
                raise RuleError("Blank text counts as missing. Use `is missing`.", self.text, *span)
            return clean(text)
        if kind == "boolean" and text.casefold() in ("true", "false", "1", "0"):
            return text.casefold() in ("true", "1")
        if kind == "date" and operand.kind == "text":
            return self._moment(text, span)
        hints = {
            "number": "so write a number here, without quotes.",
            "text": f"so write this in quotes: '{text}'. {self._stray_words()}".strip(),
            "boolean": "so write true or false here.",
            "date": "so write a date in quotes, such as '2024-01-31'.",
        }
        raise self._mismatch(hints[kind], span)

    def _moment(self, text: str, span: Span) -> np.datetime64:
        try:
            moment = pd.Timestamp(datetime.fromisoformat(text.strip()))
        except ValueError:
            raise self._mismatch("so write this as '2024-01-31' or '2024-01-31 14:30'.", span) from None
        if moment.tz and not self.column.zone:
            raise self._mismatch("with no time zone, so leave the zone out here.", span)
        if not moment.tz and self.column.zone:
            moment = moment.tz_localize(self.column.zone, ambiguous=True, nonexistent="shift_forward")
        return moment.as_unit("us").to_datetime64()

    def _column(self, name: str, span: Span) -> Column:
        if (found := find_name(name, self.table)) is not None:
            return self.table[found]
        guess = nearest(name, self.table)
        hint = f"Did you mean {guess!r}?" if guess else f"The columns are {listing(self.table)}."
        if span != self.spans[0]:
            hint = f"If it is a value, put it in quotes: '{name}'. {hint}"
        raise RuleError(f"There is no column named {name!r}. {hint}", self.text, *span)

    def _mismatch(self, rest: str, span: Span) -> RuleError:
        return RuleError(f"{self.node.column} holds {_HOLDS[self.column.kind]}, {rest}", self.text, *span)

    def _instead(self) -> str:
        levels = self.column.levels
        if levels is not None and len(levels) and looks_like_date(levels[0].as_py()):
            return (
                f"Its values, such as {levels[0].as_py()!r}, do not spell dates in one unambiguous way. "
                "Convert it with pandas.to_datetime and a format, and add it with add_columns."
            )
        return self._stray_words() or f"Use one of: {', '.join(OPERATORS[self.column.kind])}."

    def _stray_words(self) -> str:
        """Names the few words that keep a column of numbers from being one."""
        if self.column.kind != "text":
            return ""
        texts = pd.Series(self.column.levels[:5000].to_pylist(), dtype=object)
        words = texts[pd.to_numeric(texts, errors="coerce").isna()]
        if not 0 < 2 * len(words) < len(texts):
            return ""
        return (
            f"It would hold numbers but for {listing(words)}. If that means missing, register the file with "
            f"read_options={{'na_values': [{words.iloc[0]!r}]}}."
        )
