"""Reads a rule's text into its tree."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, NamedTuple, cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from jupyter_tracker.cohorts.tree import Condition, Group, Operand, Operator, condition, group
from jupyter_tracker.errors import RuleError

MAX_LENGTH = 100_000
MAX_DEPTH = 20
MAX_CONDITIONS = 1_000

Span = tuple[int, int]


@dataclass(frozen=True)
class Rule:
    """A parsed rule, which can still point at its own text."""

    text: str
    tree: Group
    spans: list[list[Span]]
    """For each condition in reading order: where its column stands, then each of its operands."""


def parse(text: str) -> Rule:
    if not isinstance(text, str):
        raise RuleError(f'A rule is text such as "age > 40", not a {type(text).__name__}.')
    if len(text) > MAX_LENGTH:
        raise RuleError(
            f"The rule has {len(text):,} characters, and the limit is {MAX_LENGTH:,}. "
            "Add the membership as a column with add_columns, and test that."
        )
    if not text.strip():
        raise RuleError("The rule is empty. Write a condition such as: age > 40")
    if broken := re.search(r"[\ud800-\udfff]", text):
        raise RuleError(f"Character {broken.start() + 1} of the rule is not valid Unicode. Type it again.")
    try:
        parsed = cast(_Parsed, _parser().parse(text))
    except UnexpectedInput as error:
        raise _explain(error, text) from None
    root = parsed.node if isinstance(parsed.node, Group) else group("and", [parsed.node])
    return Rule(text, root, parsed.spans)


@cache
def bare_name() -> re.Pattern[str]:
    """Matches the column names that need no backticks."""
    pattern = {name: _parser().get_terminal(name).pattern.to_regexp() for name in _NOT_NAMES | {"NAME"}}
    return re.compile("".join(f"(?!{pattern[name]})" for name in _NOT_NAMES) + pattern["NAME"])


_NOT_NAMES = {"NUMBER", "BOOLEAN", "_AND", "_OR", "_NOT", "_IN", "_IS", "_BETWEEN", "_CONTAINS", "_MATCHES"}


class _Parsed(NamedTuple):
    node: Condition | Group
    spans: list[list[Span]]
    depth: int


_Located = tuple[Operand, Span]
_Predicate = tuple[str, tuple[_Located, ...]]


def _located(kind: Any, text: str, token: Token) -> _Located:
    return Operand(kind=kind, text=text), (token.start_pos or 0, token.end_pos or 0)


def _joined(combine: Literal["and", "or"], parts: tuple[_Parsed, ...], negated: bool = False) -> _Parsed:
    depth = 1 + max(part.depth for part in parts)
    spans = [span for part in parts for span in part.spans]
    if depth > MAX_DEPTH:
        raise RuleError(f"The rule nests groups more than {MAX_DEPTH} deep. Flatten it.")
    if len(spans) > MAX_CONDITIONS:
        raise RuleError(f"The rule has more than {MAX_CONDITIONS:,} conditions. List values with `in (…)`.")
    return _Parsed(group(combine, [part.node for part in parts], negated), spans, depth)


@v_args(inline=True)
class _Builder(Transformer[Token, _Parsed]):
    """Runs inside the parser, so no input can make it recurse."""

    def disjunction(self, *parts: _Parsed) -> _Parsed:
        return _joined("or", parts)

    def conjunction(self, *parts: _Parsed) -> _Parsed:
        return _joined("and", parts)

    def negation(self, part: _Parsed) -> _Parsed:
        if isinstance(part.node, Group) and not part.node.negated:
            return part._replace(node=part.node.model_copy(update={"negated": True}))
        return _joined("and", (part,), negated=True)

    def affirmed(self, column: _Located, predicate: _Predicate) -> _Parsed:
        operator, operands = predicate
        node = condition(column[0].text, cast(Operator, operator), *(operand for operand, _ in operands))
        return _Parsed(node, [[column[1], *(span for _, span in operands)]], 0)

    def denied(self, column: _Located, predicate: _Predicate) -> _Parsed:
        if predicate[0] == "in":
            return self.affirmed(column, ("not in", predicate[1]))
        return self.negation(self.affirmed(column, predicate))

    def comparison(self, sign: Token, operand: _Located) -> _Predicate:
        return {"=": "==", "<>": "!="}.get(sign, str(sign)), (operand,)

    def missing(self) -> _Predicate:
        return "is missing", ()

    def present(self) -> _Predicate:
        return "is not missing", ()

    def member(self, *operands: _Located) -> _Predicate:
        return "in", operands

    def between(self, *operands: _Located) -> _Predicate:
        return "between", operands

    def contains(self, operand: _Located) -> _Predicate:
        return "contains", (operand,)

    def contains_word(self, operand: _Located) -> _Predicate:
        return "contains word", (operand,)

    def matches(self, operand: _Located) -> _Predicate:
        return "matches", (operand,)

    def number(self, token: Token) -> _Located:
        return _located("number", str(token), token)

    def boolean(self, token: Token) -> _Located:
        return _located("boolean", token.casefold(), token)

    def text(self, token: Token) -> _Located:
        # Any other backslash stays, so that regular expressions read as usual.
        escapes = rf"""\\([\\'"])|{token[0]}({token[0]})"""
        return _located("text", re.sub(escapes, lambda found: found[1] or found[2], token[1:-1]), token)

    def column(self, token: Token) -> _Located:
        name = token[1:-1].replace("``", "`") if token.type == "QUOTED_NAME" else str(token)
        return _located("column", name, token)


@cache
def _parser() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr", transformer=_Builder())


_EXPECTED = [
    ("COMPARISON", "a comparison such as ==, >, in or contains (a name with spaces needs `backticks`)"),
    ("NUMBER", "a number, 'quoted text' or a column"),
    ("STRING", "'quoted text'"),
    ("NAME", "a column's name"),
    ("_MISSING", "the word missing"),
    ("_IN", "in, between, contains or matches"),
    ("LSQB", "a list such as ('a', 'b')"),
    ("COMMA", "a comma or the end of the list"),
    ("RPAR", "and, or, or a closing parenthesis"),
    ("_OR", "and, or, or the end of the rule"),
    ("_AND", "the word and"),
]


def _explain(error: UnexpectedInput, text: str) -> RuleError:
    allowed = cast(Any, error.interactive_parser).accepts()
    wanted = next((words for terminal, words in _EXPECTED if terminal in allowed), "something else")
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return RuleError(f"The rule ends early: expected {wanted}.", text, len(text.rstrip()), len(text))
    start = error.pos_in_stream or 0
    found = str(error.token) if isinstance(error, UnexpectedToken) else text[start]
    if found in ("'", '"', "`"):
        return RuleError(f"This {found} is never closed.", text, start, len(text))
    if found in "‘’“”":
        return RuleError("Use straight quotes (') here, not typographic ones.", text, start, start + 1)
    return RuleError(f"Expected {wanted}, but found {found[:40]!r}.", text, start, start + len(found))
