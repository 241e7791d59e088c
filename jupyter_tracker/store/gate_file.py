"""Cohorts and gate rules as one TOML file, meant for git."""

import tomllib
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Table, Whitespace

from jupyter_tracker.analysis.rules import Rule, rules_from
from jupyter_tracker.cohorts.columns import clean
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.cohorts.tree import ALL
from jupyter_tracker.errors import TrackerError, not_found
from jupyter_tracker.store.records import checked_name

_SECTIONS = ("cohorts", "rules")


@dataclass(frozen=True)
class GateFile:
    cohorts: dict[str, str]
    rules: list[Rule]


def read_gate(path: Path) -> GateFile:
    return _parsed(_text(path), path)


def write_gate(path: Path, cohorts: dict[str, str], rules: list[Rule] | None, keep_others: bool) -> None:
    """Without `rules`, those in the file stay as they are written."""
    old = _text(path) if path.exists() else ""
    # Reading it first keeps a mistyped path from destroying some other file.
    before, document = _parsed(old, path), tomlkit.parse(old)
    _put_cohorts(document, before.cohorts | cohorts if keep_others else cohorts)
    if rules is not None:
        document.pop("rules", None)
        document.update({"rules": [rule.written() for rule in rules]} if rules else {})
    text = tomlkit.dumps(document)
    _parsed(text, path)
    try:
        path.write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise TrackerError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None


def _put_cohorts(document: tomlkit.TOMLDocument, cohorts: dict[str, str]) -> None:
    """Sorted by name. Comments stay with their cohort, and those at the end with the rule that follows."""
    written: dict[str, tuple[list[Any], Any]] = {}
    comments: list[Any] = []
    old = document.get("cohorts")
    for key, item in old.value.body if isinstance(old, Table) else ():
        if key is None:
            comments.append(item)
        else:
            written[clean(key.key)], comments = (comments, item), []
    section = tomlkit.table()
    for name, rule in sorted(cohorts.items()):
        above, item = written.get(name, ([], None))
        for comment in above:
            section.add(comment)
        section.raw_append(name, item if item == rule else rule)
    # Assigning it adds the blank line at its end.
    document["cohorts"] = section
    for comment in dropwhile(lambda item: isinstance(item, Whitespace), comments):
        section.add(comment)


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise TrackerError(f"Cannot read {path}: {error.strerror}. Check the path of the gate file.") from None
    except UnicodeDecodeError:
        # A guessed encoding could change the text in a rule, and so the rows that are checked.
        raise TrackerError(f"{path} is not in UTF-8, which TOML requires. Save it as UTF-8.") from None


def _parsed(text: str, path: Path) -> GateFile:
    try:
        content = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TrackerError(f"{path} is not valid TOML: {error}. Correct that line.") from None
    try:
        for key in content:
            if key not in _SECTIONS:
                raise not_found("section", key, _SECTIONS)
        cohorts, rules = _cohorts(content.get("cohorts", {})), content.get("rules", [])
        if not isinstance(rules, list):
            raise TrackerError("Start each rule with [[rules]], in double brackets.")
        gate = GateFile(cohorts, rules_from(rules))
        for name in (name for rule in gate.rules for name in rule.cohorts or ()):
            if name != ALL and name not in cohorts:
                raise TrackerError(f"{not_found('cohort', name, [ALL, *cohorts])} A rule's cohorts are the file's own.")
    except TrackerError as error:
        raise TrackerError(f"In {path}: {error}") from None
    return gate


def _cohorts(section: Any) -> dict[str, str]:
    example = 'Write each cohort under [cohorts] as "Its name" = "age > 60".'
    if not isinstance(section, dict):
        raise TrackerError(example)
    cohorts: dict[str, str] = {}
    for written, rule in section.items():
        name = checked_name(written, "cohort")
        if name == ALL or name in cohorts:
            raise TrackerError(f"There is already a cohort named {name!r}. Choose another name.")
        if not isinstance(rule, str):
            raise TrackerError(f"The rule of the cohort {name!r} is not text. {example}")
        try:
            parse(rule)
        except TrackerError as error:
            raise TrackerError(f"The cohort {name!r} cannot be read. {error}") from None
        cohorts[name] = rule.strip()
    return cohorts
