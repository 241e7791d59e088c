"""The text of the tour's notebooks."""

from dataclasses import dataclass
from typing import Any

from nbformat import v4

from jupyter_tracker.demo.data import TourData

PROJECT = "income"


@dataclass(frozen=True)
class Stop:
    file: str
    model: str
    notebook: Any


_BASELINE_FIT = """\
model = make_pipeline(
    SimpleImputer(strategy="constant", fill_value="?"),
    OneHotEncoder(handle_unknown="ignore"),
    LGBMClassifier(random_state=0, n_estimators=5, verbose=-1),
).fit(X, y)"""

_COHORTS = """\
married = "relationship in ('Wife', 'Husband')"
p.cohort("Married", married)
p.cohort("Not married", f"not ({married})")
p.cohort("Educated", "education-num > 11")
p.cohort("Married and educated", f"{married} and education-num > 11")

p.compare(models="baseline")"""

_OVERSAMPLE = """\
text = list(X.select_dtypes(exclude="number"))


def oversample(X, y, rows_per_class=None):
    counts = "auto" if rows_per_class is None else {0: rows_per_class, 1: rows_per_class}
    return SMOTENC(text, sampling_strategy=counts, random_state=0).fit_resample(X, y)


"""

_BY_COHORT = """\
married = X["relationship"].isin(["Wife", "Husband"])
X_married, y_married = oversample(X[married], y[married], 24_463)
X_others, y_others = {others}
X_new, y_new = pd.concat([X_married, X_others]), pd.concat([y_married, y_others])"""

_REBALANCED_FIT = """\
model = make_pipeline(
    make_column_transformer((OneHotEncoder(handle_unknown="ignore"), text), remainder="passthrough"),
    LGBMClassifier(random_state=0, n_estimators=5, verbose=-1),
).fit(X_new, y_new)"""

_REBALANCINGS = [
    (
        "balance all data",
        "High incomes are the rarer class. SMOTE-NC makes up more such rows, until both classes are equally common.",
        "X_new, y_new = oversample(X, y)",
        "Recall rises everywhere, and precision pays for it.",
    ),
    (
        "balance each cohort",
        "The married and the others have very different label mixes, so each is balanced on its own.",
        _BY_COHORT.format(others="oversample(X[~married], y[~married])"),
        "Overall accuracy looks harmless. Now read the row **Not married**: that cohort pays for the others' gain.",
    ),
    (
        "balance only the married",
        "The baseline fails on the married, so only their rows are balanced, and the others stay as they are.",
        _BY_COHORT.format(others="X[~married], y[~married]"),
        "The married gain, and the others lose no accuracy. **Compare models** in the sidebar shows all four.",
    ),
]


def stops(data: TourData) -> list[Stop]:
    def opening(model: str, introduction: str, imports: list[str]) -> list[Any]:
        shared = ["from lightgbm import LGBMClassifier", "from sklearn.pipeline import make_pipeline"]
        imports = sorted([*imports, *shared, "from sklearn.preprocessing import OneHotEncoder"])
        setup = [
            "import pandas as pd",
            *imports,
            "\nimport jupyter_tracker as jt\n",
            f'p = jt.project("{PROJECT}")',
            f'train = pd.read_csv("{data.name}-train.csv")',
            'X, y = train.drop(columns="income"), train["income"]',
        ]
        return [_text(f"# {model.capitalize()}\n\n{introduction}\n\n{data.credit}"), _code("\n".join(setup))]

    def registering(model: str) -> Any:
        return _code(f'p.register(model, "{data.name}-test.csv", "income", name="{model}")')

    introduction = (
        "Who earns more than 50K a year? This tour follows a case study by Nushi and Ghosh Peshawaria "
        "of Microsoft Research. The first model to be registered becomes the baseline."
    )
    notebooks = {
        "baseline": [
            *opening("baseline", introduction, ["from sklearn.impute import SimpleImputer"]),
            _code(_BASELINE_FIT),
            registering("baseline"),
            _text("Cohorts show what the overall figures hide: the model is weak on the married."),
            _code(_COHORTS),
        ]
    }
    imports = ["from imblearn.over_sampling import SMOTENC", "from sklearn.compose import make_column_transformer"]
    for model, idea, resampling, lesson in _REBALANCINGS:
        notebooks[model] = [
            *opening(model, idea, imports),
            _code(_OVERSAMPLE + resampling),
            _code(_REBALANCED_FIT),
            registering(model),
            _text(lesson),
            _code(f'p.compare(models=["baseline", "{model}"])'),
        ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}}
    return [
        Stop(f"{number}-{model.replace(' ', '-')}.ipynb", model, _notebook(cells=cells, metadata=kernel))
        for number, (model, cells) in enumerate(notebooks.items(), 1)
    ]


_code: Any = v4.new_code_cell
_text: Any = v4.new_markdown_cell
_notebook: Any = v4.new_notebook
