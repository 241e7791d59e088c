import csv
import gzip
import unicodedata
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import jupyter_tracker as jt

import reference
from reference import agree, figures
from samples import features, people, pipeline

TEST = people(120, labels=("no", "yes"))
MODEL = pipeline(TEST)
EXPECTED = reference.of_model(MODEL, TEST, TEST["y"])
DAYS = pd.Series(pd.date_range("2024-01-01", periods=120))
DATED = TEST.assign(seen=DAYS)
TEXT = DATED.to_csv(index=False, lineterminator="\n")
HEADER, BODY = TEXT.split("\n", 1)
RULE = "plan == 'Crème' and spend > 40.5 and seen >= '2024-02-03'"
IN_COHORT = len(DATED.query("plan == 'Crème' and spend > 40.5 and seen >= '2024-02-03'"))


def text_file(content, encoding="utf-8"):
    return "test.csv", lambda path: path.write_bytes(content.encode(encoding))


def pandas_file(name, method, frame=DATED, **options):
    return name, lambda path: getattr(frame, method)(path, **options)


def workbook(path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Notes": ["Exported for the test"]}).to_excel(book, sheet_name="Cover", index=False)
        pd.DataFrame([["Customers"]]).to_excel(book, sheet_name="Data", index=False, header=False)
        DATED.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)


SAVED = {
    "byte-order mark": text_file(TEXT, "utf-8-sig"),
    "UTF-16": text_file(TEXT.replace(",", "\t"), "utf-16"),
    "Windows-1252": text_file(TEXT, "cp1252"),
    "decomposed accents": text_file(unicodedata.normalize("NFD", TEXT)),
    "CRLF": text_file(TEXT.replace("\n", "\r\n")),
    "CR": text_file(TEXT.replace("\n", "\r")),
    "decimal commas": text_file(DATED.to_csv(index=False, sep=";", decimal=",")),
    "quoted decimal commas": text_file(DATED.to_csv(index=False, decimal=",")),
    "padded": text_file(TEXT.replace(",", " , ")),
    "padded quotes": text_file(DATED.to_csv(index=False, quoting=csv.QUOTE_ALL).replace(",", ", ")),
    "re-cased header": text_file(f"{HEADER.upper()}\n{BODY}"),
    "title": text_file(f"Test set\nTarget,y\n\n{TEXT}"),
    "empty rows": text_file(f"\n{HEADER}\n\n,,,,,\n  \n{BODY},,,,,\n\n"),
    "trailing separators": text_file(TEXT.replace("\n", ",\n")),
    "trailing separators in rows only": text_file(HEADER + "\n" + BODY.replace("\n", ",\n")),
    "sep line": text_file("sep=|\n" + TEXT.replace(",", "|")),
    "day first": text_file(DATED.to_csv(index=False, date_format="%d.%m.%Y")),
    "month first": text_file(DATED.to_csv(index=False, date_format="%m/%d/%Y")),
    "month names": text_file(DATED.to_csv(index=False, date_format="%d %b %Y")),
    "index column": text_file(DATED.to_csv()),
    "a column twice": text_file(DATED[[*DATED, "age"]].to_csv(index=False)),
    "gzip": ("test.csv.gz", lambda path: path.write_bytes(gzip.compress(TEXT.encode()))),
    "TSV": pandas_file("test.TSV", "to_csv", sep="\t", index=False),
    "Parquet": pandas_file("test.parquet", "to_parquet", DATED.rename(columns=str.title)),
    "Feather": pandas_file("test.feather", "to_feather"),
    "JSON Lines": pandas_file("test.jsonl", "to_json", orient="records", lines=True, date_format="iso"),
    "xlsx": pandas_file("test.xlsx", "to_excel", index=False),
    "xlsx with a cover and a title": ("test.xlsx", workbook),
}


def written(form):
    name, write = form
    write(Path(name))
    return name


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_files_result(p, form):
    p.register(MODEL, DATED, "y", name="frame", dataset="other")
    p.register(MODEL, written(SAVED[form]), "y", name="m", dataset="file")
    assert figures(p) == agree(EXPECTED)
    assert p.cohort("c", RULE).to_frame()["n"].tolist() == [IN_COHORT] * 2


STRAY = DATED.astype({"age": object}).mask((DATED.index == 4)[:, None] & (DATED.columns == "age"), "unknown")
UNCLEAR = {
    "no header": (text_file(BODY), "no header", {"header": None, "names": list(DATED)}),
    "a stray word": (text_file(STRAY.to_csv(index=False)), r"'unknown' \(first in data row 5\)", None),
    "totals": (text_file(TEXT + "Total,1,,,no,\n"), "starts with 'Total'", {"skipfooter": 1}),
    "a repeated header": (text_file(TEXT + TEXT), "row 121 of test.csv repeats the header", None),
    "too many cells": (text_file(TEXT.replace("North", "North, far", 1)), "more cells than its header", None),
    "two columns of one name": (text_file(TEXT.replace("seen", "age")), "several different columns named 'age'", None),
    "UTF-16 with no mark": (text_file(TEXT, "utf-16-le"), "name its encoding", {"encoding": "utf-16-le"}),
    "an open quote": (text_file(TEXT.replace("2024-03-01", '"2024-03-01')), "line 62 of test.csv is not closed", None),
    "stray quotes": (
        text_file(TEXT.replace("2024-03-01", '"March').replace("2024-03-05", 'a "fifth')),
        "swallow",
        {"quoting": 3},
    ),
    "empty": (text_file(""), "is empty", None),
    "only a header": (text_file(HEADER), "no rows", None),
    "no such target": (text_file(TEXT.replace(",y,", ",yy,")), "Did you mean 'yy'", None),
    "a damaged Parquet file": (("test.parquet", lambda path: path.write_bytes(b"PAR1")), "Cannot read", None),
}


@pytest.mark.parametrize("form", UNCLEAR)
def test_an_unclear_file_gets_a_message_whose_way_out_works(p, form):
    file, words, options = UNCLEAR[form]
    with pytest.raises(jt.TrackerError, match=words):
        p.register(MODEL, written(file), "y", name="m")
    if options:
        p.register(MODEL, written(file), "y", name="m", read_options=options)
        assert figures(p) == agree(EXPECTED)


@pytest.mark.parametrize(
    "form", [pandas_file("test.csv", "to_csv", STRAY), pandas_file("test.xlsx", "to_excel", STRAY)]
)
def test_a_stray_word_can_be_declared_missing(p, form):
    model = make_pipeline(SimpleImputer(), LogisticRegression()).fit(TEST[["age"]], TEST["y"])
    p.register(model, written(form), "y", name="m", read_options={"na_values": ["unknown"]})
    assert figures(p) == agree(reference.of_model(model, TEST[["age"]].drop(4).reindex(TEST.index), TEST["y"]))


def test_a_number_that_reads_two_ways_is_not_guessed(p):
    Path("test.csv").write_text("y;said\n1.250;1.300\n2.500;2.400\n")
    with pytest.raises(jt.TrackerError, match="decimal mark or a thousands separator"):
        p.register_predictions("test.csv", "y", name="m", predictions="said", task="regression")
    for mark, error in {".": 0.075, ",": 75}.items():
        options = {"task": "regression", "read_options": {"decimal": mark}, "dataset": mark}
        p.register_predictions("test.csv", "y", name=mark, predictions="said", **options)
        assert figures(p, mark)["mae"] == agree(error)


CODES = {"North": "007", "South": "7", "East": "010", "West": "020"}
SPELLED = TEST.assign(plan=TEST["plan"].replace({"Plus": "None"}), region=TEST["region"].map(CODES))
AS_TEXT = {"keep_default_na": False, "dtype": {"region": str}}


@pytest.mark.parametrize("opaque", [False, True], ids=["pipeline", "function"])
@pytest.mark.parametrize("options", [AS_TEXT, {}], ids=["words and codes", "missing and numbers"])
def test_none_and_leading_zeros_reach_the_model_as_it_was_trained(p, options, opaque):
    SPELLED.to_csv("test.csv", index=False)
    trained_on = pd.read_csv("test.csv", **options)
    model = pipeline(trained_on)
    p.register((lambda X: model.predict_proba(X)) if opaque else model, "test.csv", "y", name="m")
    assert figures(p) == agree(reference.of_model(model, trained_on, trained_on["y"]))
    assert p.cohort("c", "region == '007'").to_frame()["n"].item() == (SPELLED["region"] == "007").sum()


@pytest.mark.parametrize("skip", [True, False])
def test_a_function_gets_the_padding_that_it_knows(p, skip):
    Path("test.csv").write_text(TEST.to_csv(index=False).replace(",", ", "), "utf-8")
    trained_on = pd.read_csv("test.csv", skipinitialspace=skip).rename(columns=str.strip)
    model = pipeline(trained_on)
    p.register(lambda X: model.predict_proba(X), "test.csv", "y", name="m")
    assert figures(p) == agree(EXPECTED)


def test_a_function_that_could_mean_either_is_refused(p):
    Path("test.csv").write_text(TEST.to_csv(index=False).replace(",", ", "), "utf-8")

    def model(X):
        return X["region"].str.len() / 10

    with pytest.raises(jt.TrackerError, match="skipinitialspace"):
        p.register(model, "test.csv", "y", name="m")
    p.register(model, "test.csv", "y", name="m", read_options={"skipinitialspace": True})
    assert figures(p)["accuracy"] == agree(((model(TEST) >= 0.5) == (TEST["y"] == "yes")).mean())


def test_a_function_that_needs_dates_gets_dates(p):
    p.register(lambda X: np.where(X["seen"].dt.month > 2, "yes", "no"), written(SAVED["day first"]), "y", name="m")
    assert figures(p)["accuracy"] == agree(((DAYS.dt.month > 2) == (TEST["y"] == "yes")).mean())


def test_na_in_a_target_is_neither_dropped_nor_made_a_class_unasked(p):
    Path("test.csv").write_text("y,said\nyes,yes\nno,no\nNA,no\nno,yes\n")
    with pytest.raises(jt.TrackerError, match="'NA', which is never predicted"):
        p.register_predictions("test.csv", "y", name="m", predictions="said")
    p.register_predictions("test.csv", "y", name="m", predictions="said", read_options={"na_values": ["NA"]})
    assert figures(p)["accuracy"] == agree(2 / 3)


def test_penguins_with_three_classes_and_missing_values(p, real_data):
    path = real_data / "penguins/penguins.csv"
    frame = pd.read_csv(path).rename(columns={"species": "y"})
    model = pipeline(frame, make_pipeline(SimpleImputer(), LogisticRegression(C=0.01)))
    p.register(model, path, "species", name="m")
    p.cohort("unknown", "sex is missing")
    unknown = frame[frame["sex"].isna()]
    assert figures(p) == agree(reference.of_model(model, features(frame), frame["y"]))
    assert figures(p, cohort="unknown") == agree(reference.of_model(model, features(unknown), unknown["y"]))
