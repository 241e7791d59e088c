"""Loads a model from a file, and turns a model into bytes that load again."""

import io
import pickle
import warnings
from pathlib import Path
from typing import IO, Any

import cloudpickle

from jupyter_tracker.errors import TrackerError, optional_module

_PICKLES = (".pkl", ".pickle", ".joblib", ".sav", ".gz", ".z", ".xz", ".bz2")
_PACKAGES = {"sklearn": "scikit-learn", "imblearn": "imbalanced-learn"}
_FORMATS = "pickle, joblib, skops, LightGBM, XGBoost, CatBoost, PyTorch or Keras"


def load_model_file(path: Path) -> Any:
    if not path.is_file():
        raise TrackerError(f"There is no model file {str(path)!r} (the working folder is {Path.cwd()}).")
    with path.open("rb") as file:
        start = file.read(16)
    try:
        if path.suffix.lower() in (".csv", ".tsv", ".parquet", ".xlsx", ".jsonl", ".ipynb"):
            raise TrackerError(f"{path.name} is not a model file. Choose a {_FORMATS} file.")
        return _load(path, path.suffix.lower(), start)
    except TrackerError:
        raise
    except Exception as error:  # Unpickling runs arbitrary code, which can raise anything.
        raise explain_load_failure(error, path.name) from error


def explain_load_failure(error: Exception, what: str) -> TrackerError:
    # pickle reads a text file that starts with c or i as naming a module.
    if isinstance(error, ModuleNotFoundError) and error.name and all(map(str.isidentifier, error.name.split("."))):
        module = error.name.partition(".")[0]
        return TrackerError(
            f"{what} needs the module {error.name!r}, which this Python environment lacks. Install it "
            f"(pip install {_PACKAGES.get(module, module)}) in the version that saved the model, "
            "or choose the kernel that trained the model."
        )
    if "__main__" in str(error):
        return TrackerError(
            f"{what} uses code that was defined in a notebook or script and is not in the file ({error}). "
            "Register the model from that notebook, or save it there with cloudpickle.dump."
        )
    cause = f"{type(error).__name__}: {str(error).strip()[:300]}"
    return TrackerError(
        f"Cannot load {what} ({cause}). Check that it is a whole {_FORMATS} file, "
        "and that the libraries here have the versions that saved it."
    )


def _load(path: Path, suffix: str, start: bytes) -> Any:
    def library(name: str, package: str | None = None) -> Any:
        return optional_module(name, f"Loading {path.name}", package=package)

    if suffix == ".skops":
        skops = library("skops.io")
        # Asking to score a model is asking to run it, as with a pickle.
        return skops.load(path, trusted=skops.get_untrusted_types(file=path))
    if suffix in (".keras", ".h5", ".hdf5"):
        return library("keras").saving.load_model(path, compile=False)
    if suffix in (".pt", ".pth"):
        with warnings.catch_warnings(action="ignore"):  # It warns when it hands over to TorchScript.
            return library("torch").load(path, map_location="cpu", weights_only=False)
    if start.startswith(b"CBM1"):
        return library("catboost").CatBoost().load_model(str(path))
    if start.startswith((b"tree\n", b"tree\r")):
        return library("lightgbm").Booster(model_str=path.read_text("utf-8"))
    if start.startswith(b"{") and suffix not in _PICKLES:
        if b'"oblivious_trees"' in path.read_bytes():
            return library("catboost").CatBoost().load_model(str(path), format="json")
        return _xgboost(library("xgboost"), bytearray(path.read_bytes()))
    import joblib

    return joblib.load(path)


def _xgboost(xgboost: Any, data: bytearray) -> Any:
    """A wrapper's file loads as that wrapper, which stops at the best iteration where a booster does not."""
    booster = xgboost.Booster(model_file=data)
    wrapper = booster.attr("scikit_learn")
    if not wrapper:
        return booster
    model = xgboost.XGBClassifier() if "classifier" in wrapper.lower() else xgboost.XGBRegressor()
    model.load_model(data)
    return model


def serialize(model: Any) -> bytes | str:
    """The model's bytes, or why it has none."""
    buffer = io.BytesIO()
    try:
        cloudpickle.dump(model, buffer)
    except Exception as error:  # A model's own __reduce__ can raise anything.
        return f"{type(error).__name__}: {str(error)[:200]}"
    return buffer.getvalue()


def deserialize(file: IO[bytes], name: str) -> Any:
    try:
        return pickle.load(file)
    except Exception as error:
        raise explain_load_failure(error, name) from error
