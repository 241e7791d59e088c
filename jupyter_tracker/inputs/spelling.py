"""Recognizes one name or value under the spellings that files give it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from numbers import Real
from typing import Any

import numpy as np

from jupyter_tracker.cohorts.columns import clean

_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]*)?")


def column_name(name: Hashable) -> str:
    """A frame's column label as the dataset and its cohorts spell it."""
    return clean(" ".join(map(str, name)) if isinstance(name, tuple) else str(name))


def loose_name(name: Any) -> str:
    """LightGBM writes a space in a name as an underscore, so those count as the same too."""
    return re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", column_name(name)).casefold())


def loose_value(value: Any) -> str:
    """The same for 1, 1.0, '01' and True, and for 'Yes', ' yes' and 'yes.'."""
    if isinstance(value, Real | np.bool_):
        number: Any = value
        return str(int(number)) if np.isfinite(float(number)) and number == int(number) else str(value)
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    text = unicodedata.normalize("NFKC", text).strip().casefold()
    if len(text) < 30 and _NUMBER.fullmatch(text):
        return loose_value(float(text) if "." in text else int(text))
    return {"true": "1", "false": "0"}.get(text) or text.removesuffix(".") or text


class Spellings:
    """Finds a value among known ones: as it is, else trimmed, else loosely if only one fits."""

    def __init__(self, known: Iterable[Any], loosely: Callable[[Any], str] = loose_value) -> None:
        self.known = list(known)
        self._keys: list[Callable[[Any], Any]] = [_same, _trimmed, loosely]
        self._places: dict[int, dict[Any, list[int]]] = {}

    def place(self, value: Any) -> int | None:
        for strictness, key in enumerate(self._keys):
            if strictness not in self._places:
                self._places[strictness] = defaultdict(list)
                for place, known in enumerate(self.known):
                    self._places[strictness][key(known)].append(place)
            if places := self._places[strictness].get(key(value)):
                return places[0] if len(places) == 1 else None
        return None

    def find(self, value: Any, default: Any = None) -> Any:
        place = self.place(value)
        return default if place is None else self.known[place]

    def respell(self, value: Any) -> Any:
        return self.find(value, value)


def _same(value: Any) -> Any:
    return value


def _trimmed(value: Any) -> Any:
    return clean(value) if isinstance(value, str) else value
