import operator
import re
import unicodedata
from contextlib import suppress
from datetime import datetime

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from jupyter_tracker.cohorts.columns import LazyColumns, to_arrow
from jupyter_tracker.cohorts.masks import absent_values, mask
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.cohorts.split import split
from jupyter_tracker.cohorts.tree import Condition, Operand, condition, group
from jupyter_tracker.cohorts.writer import write
from jupyter_tracker.errors import RuleError

WORDS = ["red", " red", "Red", "dark red", "reddish", "cafe\u0301", "café", "it's", "a\\", 'say "x"']
DAYS = ["2023-12-31", "2024-01-01", "2024-02-29"]
CELLS = {
    "n": st.integers(-3, 3),
    "x y": st.sampled_from([-1.5, 0.1, 0.0, 2.0, 1e-7, float("inf")]),
    "t": st.sampled_from([*WORDS, " "]),
    "u": st.sampled_from(WORDS),
    "d": st.sampled_from(DAYS).map(datetime.fromisoformat),
    "b": st.booleans(),
}
# The first row is whole, so that every column has its kind.
rows = st.tuples(
    st.fixed_dictionaries({**CELLS, "t": CELLS["u"]}),
    st.lists(st.fixed_dictionaries({name: st.none() | cells for name, cells in CELLS.items()}), max_size=30),
).map(lambda parts: [parts[0], *parts[1]])


def operands(kind, texts):
    return st.builds(Operand, kind=st.just(kind), text=texts)


def conditions(columns, values, searches=(), ordered=True):
    def having(operators, count, of=values):
        lists = st.lists(of, min_size=count[0], max_size=count[1])
        return st.builds(lambda c, o, v: condition(c, o, *v), columns, st.sampled_from(operators), lists)

    options = [having(["==", "!="], (1, 1)), having(["in", "not in"], (1, 3))]
    options += [having(["is missing", "is not missing"], (0, 0))]
    options += [having(["<", "<=", ">", ">="], (1, 1)), having(["between"], (2, 2))] if ordered else []
    return st.one_of(options + [having([name], (1, 1), operands("text", texts)) for name, texts in searches])


def trees(leaves):
    def groups(children):
        return st.builds(
            group, st.sampled_from(["and", "or"]), st.lists(children, min_size=2, max_size=3), st.booleans()
        )

    return groups(st.recursive(leaves, groups, max_leaves=5))


numbers = operands("number", st.sampled_from(["-1.5", "0", "0.1", "2", "+3", "1e-7", "2.0"]))
numeric, textual, words = st.sampled_from(["n", "x y"]), st.sampled_from(["t", "u"]), st.sampled_from(WORDS)
searches = [("contains", words), ("contains word", words), ("matches", st.sampled_from(["^r", "d$", "[A-Z]|é"]))]
meaningful = trees(
    conditions(numeric, numbers | operands("column", numeric))
    | conditions(textual, operands("text", words) | operands("column", textual), searches, ordered=False)
    | conditions(st.just("d"), operands("text", st.sampled_from(DAYS)))
    | conditions(st.just("b"), operands("boolean", st.sampled_from(["true", "false"])), ordered=False)
)
awkward = st.text(min_size=1) | st.text("'\"`\\ an1.-", min_size=1) | st.sampled_from(["not", "True", "1e5", "word"])
any_operand = numbers | operands("text", awkward | st.just("")) | operands("column", awkward)
arbitrary = trees(conditions(awkward, any_operand, [(name, awkward) for name, _ in searches]))


def cell(value):
    return unicodedata.normalize("NFC", value).strip() or None if isinstance(value, str) else value


def holds(node, row):
    """The rule on one row, in plain Python."""
    if not isinstance(node, Condition):
        return (all if node.combine == "and" else any)(holds(child, row) for child in node.children) != node.negated
    complement = {"!=": "==", "not in": "in", "is missing": "is not missing"}.get(node.operator)
    if complement:
        return not holds(node.model_copy(update={"operator": complement}), row)
    text = datetime.fromisoformat if node.column == "d" else cell
    readers = {"number": float, "boolean": "true".__eq__, "text": text, "column": lambda name: cell(row[name])}
    value, others = cell(row[node.column]), [readers[each.kind](each.text) for each in node.operands]
    if value is None or (None in others and node.operator != "in"):
        return False
    tests = {
        "is not missing": lambda _: True,
        "in": lambda a, *b: a in b,
        "between": lambda a, low, high: low <= a <= high,
        "contains": lambda a, b: b.lower() in a.lower(),
        "contains word": lambda a, b: bool(re.search(rf"(?<!\w){re.escape(b)}(?!\w)", a, re.IGNORECASE)),
        "matches": lambda a, b: bool(re.search(b, a)),
        **{"==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    }
    return tests[node.operator](value, *others)


def as_table(records, categories=False):
    frame = pd.DataFrame(records)
    frame = frame.astype({"t": "category", "n": "category"}) if categories else frame
    return LazyColumns({name: to_arrow(values) for name, values in frame.items()})


@given(arbitrary)
def test_a_tree_survives_its_text(tree):
    assert parse(write(tree)).tree == tree


@given(meaningful, rows, st.booleans())
def test_the_mask_equals_a_row_by_row_reference(tree, records, categories):
    table, text = as_table(records, categories), write(tree)
    selected = mask(parse(text), table)
    assert selected.tolist() == [holds(tree, row) for row in records]
    assert (mask(parse(f"not ({text})"), table) != selected).all()


@given(rows, st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=2), st.none() | st.integers(2, 5))
def test_a_split_is_a_partition_whose_rules_select_its_rows(records, names, bins):
    table = as_table(records)
    parts = split(table, names, bins)
    masks = np.array([mask(parse(part.rule), table) for part in parts])
    assert masks.sum(axis=1).tolist() == [part.rows for part in parts]
    assert (masks.sum(axis=0) == 1).all()


PIECES = [*"ntdb()[],'\"`\\-.", "`x y`", "and", "or", "not", "in", "is", "missing", "between", "contains", "word"]
PIECES += [
    "matches",
    "==",
    "<",
    ">=",
    "!=",
    "1",
    "1e999",
    "9" * 40,
    "true",
    "'red'",
    "'2024-01-01'",
    "'0001-01-01'",
    "'('",
]
FUZZED = as_table([{"n": 1, "x y": 0.5, "t": "red", "u": None, "d": datetime(2024, 1, 1), "b": True}])


@settings(max_examples=600)
@given(st.text() | meaningful.map(write), st.lists(st.tuples(st.integers(0, 30), st.sampled_from(PIECES)), max_size=3))
def test_any_text_is_a_rule_or_a_clear_refusal(text, mutations):
    tokens = text.split(" ")
    for place, piece in mutations:
        tokens[place % len(tokens)] = piece
    with suppress(RuleError):
        rule = parse(" ".join(tokens))
        assert parse(write(rule.tree)).tree == rule.tree
        assert mask(rule, FUZZED).shape == (1,)
        assert len(absent_values(rule, FUZZED)) <= 5
