"""Recognizes text that spells dates."""

import re
import warnings

import pandas as pd
from pandas.tseries.api import guess_datetime_format

_DAY_MONTH_YEAR = re.compile(
    r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}\b|\d{4}-\d\d-\d\dT|\d{1,2}[-/.]\d{1,2}[-/.]\d{4}\b"
    r"|\d{1,2}[ -][A-Za-z]{3,9}[ -]\d{4}\b|[A-Za-z]{3,9} \d{1,2},? \d{4}\b"
)


def looks_like_date(text: str) -> bool:
    return _DAY_MONTH_YEAR.match(text) is not None


def read_dates(texts: list[str]) -> pd.DatetimeIndex | None:
    """The dates, if one spelling fits every text and no other spelling gives different ones."""
    readings = [dates for spelling in _spellings(texts[0]) if (dates := _read(texts, spelling)) is not None]
    return readings[0] if readings and all(readings[0].equals(other) for other in readings) else None


def _spellings(example: str) -> set[str]:
    if re.match(r"\d{4}-\d\d-\d\d", example):
        return {"ISO8601"}
    orders = [False] if example[:4].isdigit() else [False, True]
    with warnings.catch_warnings(action="ignore"):
        guesses = {guess_datetime_format(example, dayfirst=order) for order in orders}
    # "May" is both a month's name and its abbreviation.
    return {form for guess in guesses if guess for form in (guess, guess.replace("%B", "%b"))}


def _read(texts: list[str], spelling: str) -> pd.DatetimeIndex | None:
    zoned = re.search(r":\d\d(\.\d+)? ?(Z|[+-]\d\d:?\d\d)$", texts[0]) is not None
    try:
        dates = pd.to_datetime(texts, format=spelling, utc=zoned)
    except (ValueError, OverflowError):
        return None
    return dates if isinstance(dates, pd.DatetimeIndex) else None
