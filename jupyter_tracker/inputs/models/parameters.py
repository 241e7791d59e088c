"""A model's parameters as plain JSON that is the same from run to run."""

import hashlib
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

_MOST_ITEMS = 200


def parameters_of(model: Any) -> dict[str, Any]:
    if hasattr(model, "get_params"):
        try:
            return dict(plain(model.get_params()))
        except Exception:  # A custom estimator that breaks scikit-learn's conventions can still predict.
            return {}
    settings = getattr(model, "params", None)
    return dict(plain(settings)) if isinstance(settings, dict) else {}


def plain(value: Any, depth: int = 0) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or isinstance(value, bool | int | str):
        return value
    if isinstance(value, float):
        return value if np.isfinite(value) else str(value)
    if depth > 6 or hasattr(value, "get_params"):
        # A nested estimator's own parameters are listed beside it.
        return getattr(value, "__name__", type(value).__name__)
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    if isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    if isinstance(value, list | tuple):
        items = [plain(item, depth + 1) for item in value]
        if len(items) <= _MOST_ITEMS:
            return items
        return f"{len(items):,} values, SHA-256 {hashlib.sha256(ascii(items).encode()).hexdigest()[:16]}"
    if hasattr(value, "dist") and hasattr(value, "kwds"):
        return f"{value.dist.name}{plain([*value.args, *value.kwds.items()])}"
    return getattr(value, "__qualname__", None) or re.sub(r" at 0x[0-9A-Fa-f]+", "", repr(value))[:500]
