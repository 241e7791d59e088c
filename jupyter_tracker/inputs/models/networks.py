"""Runs PyTorch modules and Keras models: in evaluation mode, in batches, and leaving them as they were."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from jupyter_tracker.inputs.models.answer import Answer
from jupyter_tracker.inputs.tables.frames import to_numpy
from jupyter_tracker.inputs.tables.table import row_count

_BATCH_ROWS = 1024


def ask_torch(module: Any, inputs: Any, params: Mapping[str, Any]) -> Answer:
    torch = sys.modules["torch"]
    params = dict(params)
    size = params.pop("batch_size", _BATCH_ROWS)
    modes = {part: part.training for part in module.modules()}
    like = next((weight for weight in module.parameters() if weight.is_floating_point()), torch.zeros(0))
    takes_ids = any("Embedding" in getattr(part, "original_name", type(part).__name__) for part in modes)

    def batch(values: Any, rows: slice) -> Any:
        if hasattr(values, "tocsr"):
            part = values.tocsr()[rows].toarray()
        else:
            part = values.iloc[rows] if hasattr(values, "iloc") else values[rows]
        if not isinstance(part, torch.Tensor):
            array = to_numpy(part)
            part = torch.tensor(np.ascontiguousarray(array, float if array.dtype == object else None))
        return part.to(like.device) if takes_ids and not part.is_floating_point() else part.to(like)

    def run(rows: slice) -> Any:
        if isinstance(inputs, dict):
            result = module(**{name: batch(values, rows) for name, values in inputs.items()}, **params)
        else:
            result = module(batch(inputs, rows), **params)
        return getattr(result, "logits", result)

    module.eval()
    try:
        with torch.no_grad():
            output = torch.cat([run(slice(at, at + size)).cpu().reshape(min(size, row_count(inputs) - at), -1)
                                for at in range(0, row_count(inputs), size)])  # fmt: skip
        with torch.enable_grad():
            last_step = _last_step(run(slice(0, 2)).grad_fn)
    finally:
        for part, training in modes.items():
            part.training = training
    # Logits can all happen to lie between 0 and 1; the operation that made them tells.
    scale: Any = {"Addmm": "logit", "Mm": "logit", "Sigmoid": "unknown"}.get(last_step, "network")
    return Answer(output=to_numpy(output), scale=scale, coded=True)


def _last_step(node: Any) -> str:
    """The name of the last operation that changed a tensor's values."""
    while node is not None:
        name = str(node.name()).partition("Backward")[0]
        if name not in ("Squeeze", "Unsqueeze", "View", "UnsafeView", "Select", "ReshapeAlias"):
            return name
        node = node.next_functions[0][0]
    return ""


def ask_keras(model: Any, inputs: Any, params: Mapping[str, Any]) -> Answer:
    if hasattr(inputs, "columns"):
        named = getattr(model, "input", None)
        inputs = {name: to_numpy(inputs[name]) for name in named} if isinstance(named, dict) else to_numpy(inputs)
    if isinstance(inputs, np.ndarray) and inputs.dtype == object and not isinstance(inputs.flat[0], str):
        inputs = inputs.astype(float)
    output = model.predict(inputs, **{"batch_size": _BATCH_ROWS, "verbose": 0, **params})
    # A subclassed model may do anything after its last layer.
    built_from_layers = type(model).__name__ in ("Sequential", "Functional")
    activation = getattr(model.layers[-1], "activation", None) if built_from_layers else None
    scale: Any = {"linear": "logit", "sigmoid": "unknown"}.get(getattr(activation, "__name__", ""), "network")
    return Answer(output=to_numpy(output), scale=scale, coded=True)
