import numpy as np
import pandas as pd
import pytest

from jupyter_tracker.cohorts.columns import LazyColumns, to_arrow
from jupyter_tracker.cohorts.masks import absent_values, mask
from jupyter_tracker.cohorts.parser import parse
from jupyter_tracker.errors import RuleError

FRAME = pd.DataFrame(
    {
        "age": [25, 30, 39, np.nan],
        "education-num": [9, 12, 13, 11],
        "Total Amount": [1.5, None, 3, 4],
        "single": np.array([0.1, 0.2, 0.3, 0.4], np.float32),
        "id": pd.array([2**60, 2**60 + 1, None, 3], "Int64"),
        "role": [" Wife", "Husband ", "  ", None],
        "city": pd.Categorical(["Zu\u0308rich", "Zürich", "O'Fallon", "a\\b"]),
        "comment": ["I am GAY.", "gayer", "égay", "黒い猫だ"],
        "signup": ["2023-12-31", "2024-01-01", "2024-06-01 12:30", None],
        "spelled": ["31/12/2023", "01/02/2024", "15/06/2024", None],
        "either": ["01/02/2024", "03/04/2024", "05/06/2024", None],
        "zoned": pd.date_range("2023-12-31 23:00", periods=4, freq="h", tz="America/New_York"),
        "flag": [True, False, None, True],
        "नाम": [1, 2, 3, 4],
        "in": [1, 0, 1, 0],
        "a`b": [1, 0, 0, 0],
        "hp": ["100", "?", "90", "80"],
        "tags": [[1], [], None, [2]],
    }
)
TABLE = LazyColumns({name: to_arrow(values) for name, values in FRAME.items()})


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        ("role in ('Wife', 'Husband') and education-num > 11", [1]),
        ("not (age between 30 and 39) or `Total Amount` is missing", [0, 1, 3]),
        ("age = 25 OR age == 30 and age <> 30", [0]),
        ("age != 30", [0, 2, 3]),
        ("age not in [25, 39.0]", [1, 3]),
        ("age not between 26 and 40", [0, 3]),
        ("AGE <= 30", [0, 1]),
        ("age > education-num and `Total Amount` < age", [0, 2]),
        ("education-num in (9.5, 12, 1e30)", [1]),
        ("single == 0.1 or single > 0.3", [0, 3]),
        ("id == 1152921504606846977", [1]),
        ("role is missing", [2, 3]),
        ("role is not missing", [0, 1]),
        ("role != ' Wife '", [1, 2, 3]),
        ("city == 'Zürich'", [0, 1]),
        ("city in ('O''Fallon', 'a\\b')", [2, 3]),
        ('city == "O\'Fallon"', [2]),
        ("comment contains 'gay'", [0, 1, 2]),
        ("comment contains word 'gay'", [0]),
        ("comment contains word '猫'", [3]),
        ("comment contains '.'", [0]),
        ("comment matches '^\\w+$'", [1]),
        ("signup >= '2024-01-01'", [1, 2]),
        ("spelled between '2024-02-01' and '2024-03-01'", [1]),
        ("zoned >= '2024-01-01'", [1, 2, 3]),
        ("zoned < '2024-01-01T05:00Z'", [0]),
        ("flag == true", [0, 3]),
        ("flag != 1", [1, 2]),
        ("नाम > 3 or `in` == 1 and `a``b` == 1", [0, 3]),
        ("tags is missing", [2]),
    ],
)
def test_selects(rule, rows):
    assert np.flatnonzero(mask(parse(rule), TABLE)).tolist() == rows


@pytest.mark.parametrize(
    ("rule", "at", "words"),
    [
        ("age > 1 and agee < 5", "agee", "Did you mean 'age'"),
        ("role == Wife", "Wife", "put it in quotes"),
        ("age == 'old'", "'old'", "holds numbers"),
        ("role > 'A'", "role", "holds text"),
        ("age contains '3'", "age", "holds numbers"),
        ("age > role", "role", "holds text"),
        ("hp > 90", "hp", "numbers but for '?'"),
        ("either > '2024-01-01'", "either", "unambiguous"),
        ("signup > '01/02/2024'", "'01/02/2024'", "'2024-01-31'"),
        ("comment matches '(a'", "'(a'", "RE2"),
        ("Total Amount > 1", "Amount", "backticks"),
        ("age > 1 && age < 5", "&", "Expected and, or"),
        ("role == 'Wife", "'Wife", "never closed"),
        ("role == ''", "''", "is missing"),
    ],
)
def test_a_fault_has_its_position_and_a_way_out(rule, at, words):
    with pytest.raises(RuleError) as raised:
        mask(parse(rule), TABLE)
    assert rule[raised.value.start : raised.value.end] == at
    assert words in str(raised.value)
    assert f"position {raised.value.start + 1}" in str(raised.value)


def test_a_value_that_occurs_nowhere_comes_with_the_nearest():
    assert absent_values(parse("role in ('Wife', 'husbend') or age == 31"), TABLE) == [
        "No row has role == 'husbend'. The nearest is 'Husband'.",
        "No row has age == 31. The nearest is 30.",
    ]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("not " * 20_000 + "a > 1", "deep"),
        ("(a > 1 or " * 5_000 + "a > 1" + ")" * 5_000, "deep"),
        (" or ".join(["a > 1"] * 1_001), "1,000 conditions"),
        ("a" * 100_001, "limit is 100,000"),
    ],
    ids=["negations", "groups", "conditions", "length"],
)
def test_limits(rule, words):
    with pytest.raises(RuleError, match=words):
        parse(rule)


@pytest.mark.timeout(20)
def test_a_pattern_that_would_backtrack_for_ages_finishes():
    table = LazyColumns({"text": to_arrow(pd.Series(["a" * 5_000 + "!"]))})
    assert not mask(parse("text matches '^(a+)+$'"), table).any()
