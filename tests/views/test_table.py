import csv
import io
import re

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from mistune import create_markdown

from jupyter_tracker.views.code import register_cell
from jupyter_tracker.views.exports import frame_csv
from jupyter_tracker.views.numbers import Notation

FRAME = pd.DataFrame({"y": [1, 1, 0, 0, 1, 1, 0, 0], "side": ["left"] * 4 + ["right"] * 4})
HOSTILE = "=1+1 <img src=x onerror=alert(1)> *a* | $b$ `c` [d](e) \"f\" 'g' \\"


@pytest.fixture
def project(p):
    """Accuracy: the baseline has 0.5 on the left and 1 on the right; `new` has 1 and 0.75."""
    p.register_predictions(FRAME, "y", name="base", scores=[0.6, 0.4, 0.6, 0.4, 0.9, 0.9, 0.1, 0.1])
    p.register_predictions(FRAME, "y", name="new", scores=[0.9, 0.9, 0.1, 0.1, 0.9, 0.1, 0.1, 0.1])
    for side in ("left", "right"):
        p.cohort(side, f"side == '{side}'")
    return p


def cells(result, metric):
    view = result.table
    place = [column.id for column in view.columns].index(metric)
    return {(row.model, row.cohort): row.cells[place] for section in view.sections for row in section.rows}


def test_the_arrow_gives_the_direction_and_the_hue_says_whether_that_is_good(project):
    accuracy, loss = (cells(project.compare().view(shade_unclear=True), metric) for metric in ("accuracy", "log_loss"))
    worded = [(cell.text, cell.change, cell.tone) for cell in (accuracy["new", "left"], accuracy["new", "right"])]
    assert worded == [("1.000", "(0.500 ↑)", "better"), ("0.750", "(0.250 ↓)", "worse")]
    assert accuracy["new", "left"].strength > accuracy["new", "right"].strength > 0
    assert (loss["new", "right"].change, loss["new", "right"].tone) == ("(0.549 ↑)", "worse")
    assert (accuracy["base", "left"].change, accuracy["base", "left"].tone) == ("", "none")
    assert "0.250 below the baseline's 1.000: too few rows to tell" in accuracy["new", "right"].title


def test_absolute_shading_is_stronger_where_better_and_rescales_to_what_is_shown(project):
    def strengths(metric, **filters):
        return {key: cell.strength for key, cell in cells(project.compare(**filters).view("absolute"), metric).items()}

    loss, every = strengths("log_loss"), strengths("accuracy")
    assert loss["base", "right"] == max(loss.values())
    assert loss["base", "left"] == min(loss.values())
    assert strengths("accuracy", cohorts="All")["new", "All"] == max(every.values()) > every["new", "All"]
    assert {cell.tone for cell in cells(project.compare().view(shading=False), "f1").values()} == {"none"}


def test_only_real_changes_are_shaded_marked_and_summed_up_worst_first(p):
    frame = pd.DataFrame({"y": [0, 1] * 500, "row": range(1000)})
    wrong = {
        "base": [*range(100), *range(500, 520)],
        "mild": [*range(500, 560)],
        "harsh": [*range(100), *range(500, 700)],
    }
    for name, rows in (wrong | {"same": [*range(1, 101), *range(500, 523)]}).items():
        p.register_predictions(frame, "y", name=name, predictions=frame["y"] ^ frame["row"].isin(rows))
    p.cohort("first", "row < 500")
    p.cohort("second", "row >= 500")
    result = p.compare(metrics="accuracy")
    shown = {key: (cell.verdict, cell.mark, cell.tone) for key, cell in cells(result, "accuracy").items()}
    assert shown["mild", "first"] == ("better", "✓", "better")
    assert shown["mild", "second"] == ("worse", "✗", "worse")
    assert shown["same", "second"] == ("unclear", "", "none")
    assert cells(result.view(shade_unclear=True), "accuracy")["same", "second"].tone == "worse"
    assert re.fullmatch(
        r"Accuracy is 0.880 on 500 rows \(95% interval .*\)\. "
        r"That is 0.080 below the baseline's 0.960: really worse .*",
        cells(result, "accuracy")["mild", "second"].title,
    )
    assert repr(result).splitlines()[:3] == [
        "harsh: Worse in accuracy on second (36.0 points) and All (18.0 points).",
        "mild: Worse in accuracy on second (8.0 points). "
        "Better in accuracy on first (20.0 points) and All (6.0 points).",
        "same: No change from the baseline is clearly more than noise.",
    ]


def test_grouping_and_sorting(project):
    by_cohort = project.compare(cohorts=["left", "right"]).view(group_by="cohort", sort="accuracy")
    assert list(cells(by_cohort, "accuracy")) == [
        ("new", "left"),
        ("base", "left"),
        ("base", "right"),
        ("new", "right"),
    ]
    assert [row.starts_group for row in by_cohort.table.sections[0].rows] == [True, False, True, False]
    by_model = project.compare().view(sort="accuracy", descending=False)
    assert [cohort for _, cohort in cells(by_model, "accuracy")] == ["left", "All", "right", "right", "All", "left"]


def test_a_reference_on_another_cohort_is_marked_unpaired(project):
    result = project.compare().view(reference=("base", "left"))
    assert cells(result, "accuracy")["base", "right"].change == "(0.500 ↑)"
    assert {row.cohort for row in result.table.sections[0].rows if row.unpaired} == {"All", "right"}


def test_headers_name_the_positive_class(project):
    project.set_positive(0)
    assert [column.detail for column in project.compare(metrics=["accuracy", "recall"]).table.columns] == [
        "",
        "positive: 0",
    ]


def test_two_tasks_share_one_table(project):
    project.register_predictions(pd.DataFrame({"y": [1.5, 2.5]}), "y", name="price", predictions=[1, 2])
    assert cells(project.compare(), "mae")["price", "All"].text == "0.500"
    assert cells(project.compare(), "accuracy")["price", "All"].text == ""


@pytest.mark.parametrize(
    ("value", "delta", "text", "change"),
    [
        (0.8274, 0.0381, "0.827", "0.038 ↑"),
        (0.8274, -0.0001, "0.827", "<0.001 ↓"),
        (0.8274, 0, "0.827", "0.000"),
        (0.00001234, 0.000002, "0.0000123", "0.0000020 ↑"),
        (1234567.8, -1000, "1,234,568", "1,000 ↓"),
        (3.2e-12, 1e-13, "3.200e-12", "1.000e-13 ↑"),
    ],
)
def test_no_figure_is_rounded_into_nothing(value, delta, text, change):
    write = Notation([value])
    assert (write(value), write.change(delta)) == (text, change)


def test_users_text_stays_text(p):
    frame = pd.DataFrame({HOSTILE: [HOSTILE, "!"]})
    card = p.register_predictions(frame, HOSTILE, name=HOSTILE, predictions=HOSTILE, dataset=HOSTILE)
    cohorts = p.cohorts_by(HOSTILE)
    result = p.compare()
    rendered = create_markdown(escape=False, plugins=["table", "math"])(result.to_markdown())
    for html in (card._repr_html_(), cohorts._repr_html_(), result.to_html(), rendered):
        page = BeautifulSoup(html, "html.parser")
        assert HOSTILE in page.get_text()
        assert not page.find_all(["img", "a", "code", "em"]) + page.find_all(class_="math")
    assert len(BeautifulSoup(rendered, "html.parser").find_all("tr")[1].find_all("td")) == 9
    assert HOSTILE in repr(result)
    lines = list(csv.reader(io.StringIO(frame_csv(result.to_frame()))))
    assert lines[1][0] == f"'{HOSTILE}"
    assert not any(re.match("[=+@]", cell) for line in lines for cell in line)


def test_an_inserted_cell_registers_exactly_what_was_chosen(p):
    variables = {"model": lambda X: X["side"] == "left", "frame": FRAME.rename(columns={"y": HOSTILE})}
    exec(register_cell("test", HOSTILE, "model", "frame", HOSTILE, False, "0"), variables)
    assert p.models()["model"].item() == HOSTILE
    assert p.datasets()[["target", "positive"]].to_numpy().tolist() == [[HOSTILE, 0]]
