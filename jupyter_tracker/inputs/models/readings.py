"""Works out how a model that does not list its categories had its training file read.

A file's text can be read in several ways: with or without its padding, with None as a word or as missing,
with 007 as a code or a number, with dates as text or as dates. A model that knows a spelling answers
differently for it than for nonsense, so a few trials on a few rows tell which reading it was trained on.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from jupyter_tracker.cohorts.dates import looks_like_date, read_dates
from jupyter_tracker.errors import TrackerError, listing
from jupyter_tracker.inputs.models.answer import Answer, same_answers
from jupyter_tracker.inputs.tables.cells import MARKERS
from jupyter_tracker.inputs.tables.table import Table

Trial = Callable[[pd.DataFrame, NDArray[np.intp]], Answer]
Respelling = dict[Hashable, dict[str, Any]]
"""For each column, what some of its cells, as written, become."""

_TRIAL_ROWS = 300
_NONSENSE = "\u2047unseen\u2047"


@dataclass(frozen=True)
class _Question:
    options: list[Respelling]
    """All cover the same cells. The first is preferred where the model cannot tell them apart."""
    way_out: str
    telling: Callable[[str], bool] = bool
    """The cells that read differently under the options."""


def settle_reading(
    frame: pd.DataFrame, cells: dict[Hashable, pd.Series], table: Table, trial: Trial, try_padding: bool
) -> pd.DataFrame:
    """`frame` as the model should get it. `cells` are those of its columns that are open to doubt, as written."""
    written = {label: [text for text in column.dropna().unique() if text.strip()] for label, column in cells.items()}
    numbers: Respelling = {
        label: dict(zip(column[~column.duplicated()], frame[label][~column.duplicated()], strict=True))
        for label, column in cells.items()
        if frame[label].dtype.kind in "iuf"
    }
    questions = _questions(written, numbers, table.options, try_padding)
    if not questions:
        return frame
    rows = _trial_rows(cells, questions)
    few, few_cells = frame.iloc[rows], {label: column.iloc[rows] for label, column in cells.items()}

    def answer(choices: list[Respelling]) -> list[NDArray[Any]] | None:
        try:
            return trial(_respelled(few, few_cells, choices), rows).arrays()
        except Exception:  # A reading that the model cannot take is not the one it was trained on.
            return None

    readings = [list(choices) for choices in product(*(question.options for question in questions))]
    working = [(choices, result) for choices in readings if (result := answer(choices)) is not None]
    for place, question in enumerate(questions):
        if len({id(choices[place]) for choices, _ in working}) < 2:
            continue
        telling = {label: [*filter(question.telling, texts)] for label, texts in question.options[0].items()}

        def nonsense(option: Respelling, telling: dict[Hashable, list[str]] = telling) -> Respelling:
            return {label: option[label] | dict.fromkeys(texts, _NONSENSE) for label, texts in telling.items()}

        known = [
            (choices, result)
            for choices, result in working
            if not same_answers(result, answer([*choices[:place], nonsense(choices[place]), *choices[place + 1 :]]))
        ]
        # Text that the model knows outranks a missing value or a number, which differ from nonsense anyway.
        as_text = [
            pair for pair in known if _is_text(pair[0][place]) and not (numbers and question.telling is not bool)
        ]
        working = (
            as_text if as_text and _is_text(question.options[0]) and question.way_out != _DATES else known or working
        )
    for choices, result in working:
        if not same_answers(result, working[0][1]):
            question = next(q for q, a, b in zip(questions, choices, working[0][0], strict=True) if a is not b)
            raise TrackerError(
                f"The model's answers depend on how {listing(question.options[0], 4)} is read from the file, and it "
                f"does not say how it was trained. Pass the frame as you read it for training, or {question.way_out}."
            )
    return _respelled(frame, cells, working[0][0] if working else readings[0])


_DATES = "set read_options={'parse_dates': [...]} or {'dtype': {...: 'str'}}"


def _questions(
    written: dict[Hashable, list[str]], numbers: Respelling, options: dict[str, Any], try_padding: bool
) -> list[_Question]:
    def respell(chosen: dict[Hashable, list[str]], into: Callable[[str], Any]) -> Respelling:
        return {label: {text: into(text) for text in texts} for label, texts in chosen.items() if texts}

    words = {label: [text for text in texts if text.strip() not in MARKERS] for label, texts in written.items()}
    marks = {label: [text for text in texts if text.strip() in MARKERS] for label, texts in written.items()}
    codes = {
        label: texts for label, texts in words.items() if label in numbers or all(t.strip().isdecimal() for t in texts)
    }
    parsed = {
        label: {text: numbers[label][text] if label in numbers else int(text) for text in texts}
        for label, texts in codes.items()
        if texts
    }
    dates: Respelling = {}
    for label, texts in words.items():
        if texts and looks_like_date(texts[0].strip()):
            moments = read_dates([text.strip() for text in texts])
            dates |= {} if moments is None else {label: dict(zip(texts, moments, strict=True))}
    plain = {label: texts for label, texts in words.items() if label not in codes and label not in dates}
    padded = {label: texts for label, texts in plain.items() if any(text != text.strip() for text in texts)}

    questions = []
    spacing = "set read_options={'skipinitialspace': True} or False"
    if "skipinitialspace" in options:
        questions.append(_Question([respell(padded, str)], spacing))
    elif padded:
        questions.append(_Question([respell(padded, str.strip), respell(padded, str)], spacing))
    elif try_padding:
        questions.append(_Question([respell(plain, str), respell(plain, " {}".format)], spacing))
    as_words, as_missing = respell(marks, str.strip), respell(marks, lambda _: np.nan)
    markers = {None: [as_words, as_missing], True: [as_missing], False: [as_words]}[options.get("keep_default_na")]
    questions += [
        _Question(markers, "set read_options={'keep_default_na': True} or False"),
        _Question([respell(codes, str.strip), parsed], "set read_options={'dtype': {...}}", _is_unusual_number),
        _Question([respell({label: list(texts) for label, texts in dates.items()}, str.strip), dates], _DATES),
    ]
    return [question for question in questions if question.options[0]]


def _is_unusual_number(text: str) -> bool:
    return "," in text or text.strip().startswith("0")


def _is_text(option: Respelling) -> bool:
    return all(isinstance(next(iter(values.values())), str) for values in option.values())


def _trial_rows(cells: dict[Hashable, pd.Series], questions: list[_Question]) -> NDArray[np.intp]:
    """For each question, rows that it bears on, from all over the table."""
    chosen = []
    for question in questions:
        affected = [cells[label].isin(list(texts)).to_numpy() for label, texts in question.options[0].items()]
        rows = np.flatnonzero(np.any(affected, axis=0))
        chosen.append(rows[:: max(1, len(rows) // _TRIAL_ROWS)])
    return np.unique(np.concatenate(chosen))


def _respelled(frame: pd.DataFrame, cells: dict[Hashable, pd.Series], choices: list[Respelling]) -> pd.DataFrame:
    frame = frame.copy(deep=False)
    for label, column in cells.items():
        spelling = {text: value for choice in choices for text, value in choice.get(label, {}).items()}
        if spelling:
            frame[label] = respell_column(column, partial(_spell, spelling))
    return frame


def _spell(spelling: dict[str, Any], text: str) -> Any:
    return spelling.get(text, text.strip() or np.nan)


def respell_column(column: pd.Series, into: Callable[[Any], Any]) -> pd.Series:
    """Applies `into` to each distinct value. Missing values stay missing."""
    codes, distinct = pd.factorize(column)
    values = [*map(into, distinct.tolist()), *[np.nan] * bool((codes < 0).any())]
    return pd.Series(values, name=column.name).take(codes).set_axis(column.index)
