from pathlib import Path

import pytest

import jupyter_tracker as jt

from samples import people

TEST = people(1000)
FILE = Path("gate.toml")
RULES = [{"metric": "accuracy", "max_drop": 0.01}, {"cohorts": ["Older"], "floor": 0.5, "metric": "recall"}]
WRITTEN = """\
[cohorts]
"Crème \\"plan\\"" = "plan == 'Crème'"
Older = "age > 60"

[[rules]]
metric = "accuracy"
max_drop = 0.01

[[rules]]
metric = "recall"
floor = 0.5
cohorts = ["Older"]
"""


@pytest.fixture
def filled(p):
    p.register_predictions(TEST, "y", name="base", predictions="y")
    p.register_predictions(TEST, "y", name="new", predictions=TEST["y"].mask(TEST["age"] > 75, 0))
    p.cohort("Older", "age > 60")
    p.cohort('Crème "plan"', "plan == 'Crème'")
    return p


def test_the_file_is_readable_stable_and_loads_into_another_project(filled):
    for _ in range(2):
        filled.save_gate(FILE, RULES)
        assert FILE.read_bytes() == WRITTEN.encode()
    other = jt.project("other")
    other.cohort("Older", "age > 1")
    assert "Redefined 'Older', which was: age > 1" in repr(other.load_cohorts(FILE))
    assert other.handle.read().cohorts == filled.handle.read().cohorts


def test_saving_cohorts_keeps_the_rules_their_comments_and_other_cohorts(filled):
    commented = WRITTEN.replace("[[rules]]", "# Why.\n[[rules]]").replace("0.5", "0.5  # Agreed.")
    commented = commented.replace("Older =", "# Retired.\nOlder =")
    FILE.write_text(f"# Ours.\n{commented}", encoding="utf-8")
    filled.remove("cohort", "Older")
    filled.cohort("Young", "age < 30")
    filled.save_gate(FILE)
    expected = f"# Ours.\n{commented}".replace('60"\n', '60"\nYoung = "age < 30"\n')
    assert FILE.read_text(encoding="utf-8") == expected
    with pytest.raises(jt.TrackerError, match="no cohort named 'Older'"):
        filled.save_gate(FILE, cohorts="Young")
    assert FILE.read_text(encoding="utf-8") == expected


def test_saving_does_not_overwrite_some_other_file(filled):
    FILE.write_text("[project]\n")
    with pytest.raises(jt.TrackerError, match="no section named 'project'"):
        filled.save_gate(FILE, RULES)
    assert FILE.read_text() == "[project]\n"


@pytest.mark.parametrize("content", [WRITTEN.encode(), WRITTEN.replace("\n", "\r\n").encode("utf-8-sig")], ids=len)
def test_a_check_uses_the_files_cohorts_whatever_the_store_holds(filled, content):
    FILE.write_bytes(content)
    filled.cohort("Older", "age < 30")
    filled.cohort("Explored", "age > 70")
    result = filled.check("new", rules=FILE)
    assert result.cohorts == ["All", 'Crème "plan"', "Older"]
    assert result.to_frame().query("cohort == 'Older'")["n"].tolist() == [(TEST["age"] > 60).sum()] * 2
    assert "Older" in result.responsible
    assert filled.handle.read().cohorts["Older"] == "age < 30"


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("max_drop", "maxdrop", "Did you mean 'max_drop'"),
        ("cohorts = ", "cohort = ", "Rule 2: There is no key named 'cohort'"),
        ("[cohorts]", "[cohort]", "no section named 'cohort'"),
        ('[[rules]]\nmetric = "recall"', '[[rule]]\nmetric = "recall"', "Did you mean 'rules'"),
        ('[[rules]]\nmetric = "accuracy"', 'metric = "accuracy"', "'metric' cannot be read"),
        ('[[rules]]\nmetric = "recall"', 'metric = "recall"', "not valid TOML"),
        ('["Older"]', '["older"]', "Did you mean 'Older'"),
        ('["Older"]', "[]", "at least one cohort"),
        ("0.01", '"1%"', "finite number"),
        ("0.01", "true", "finite number"),
        ("0.01", "0,01", "line 7"),
        ('"recall"', '"recal"', "Did you mean 'recall'"),
        ("age > 60", "age >", "'Older' cannot be read"),
        ("Older =", "All =", "already a cohort named 'All'"),
        ("Older =", '"Older " = "age > 1"\nOlder =', "already a cohort named 'Older'"),
        (WRITTEN, "", "no rules"),
    ],
    ids=lambda text: text[:20],
)
def test_a_typo_is_refused(filled, right, wrong, reason):
    FILE.write_text(WRITTEN.replace(right, wrong), encoding="utf-8")
    with pytest.raises(jt.TrackerError, match=reason):
        filled.check("new", rules=FILE)


def test_a_missing_file_and_another_encoding_are_refused(filled):
    with pytest.raises(jt.TrackerError, match="Cannot read"):
        filled.check("new", rules=FILE)
    FILE.write_text(WRITTEN, encoding="cp1252")
    with pytest.raises(jt.TrackerError, match="Save it as UTF-8"):
        filled.check("new", rules=FILE)


def test_a_mistyped_value_is_pointed_out(filled):
    FILE.write_text(WRITTEN.replace("== 'Crème'", "in ('Crème', 'Basik')"), encoding="utf-8")
    [note] = filled.check("new", rules=FILE).check.notes
    assert "Basik" in note
    assert "Basic" in note
