"""Tells whether a model that meets new data is the one that a version was made from.

Equal models often pickle differently: a nearest-neighbor tree counts its queries, and Keras stamps the time. So this
process keeps a few of the inputs and answers of its last registrations, and asks the model again.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

from jupyter_tracker.inputs.models.answer import Answer, same_answers
from jupyter_tracker.store.records import Version

_MOST_KEPT = 32


@dataclass(frozen=True)
class Probe:
    ask: Callable[[Any], Answer]
    """Asks a model about some rows."""
    expected: list[Any]


_probes: OrderedDict[Hashable, Probe] = OrderedDict()


def remember(name: str, predictions: str, probe: Probe) -> None:
    _probes.pop((name, predictions), None)
    _probes[name, predictions] = probe
    if len(_probes) > _MOST_KEPT:
        _probes.popitem(last=False)


def answers_as(model: Any, version: Version) -> bool:
    """Whether the model gives the version's answers on every dataset that the version has."""
    probes = [_probes.get((version.name, evaluation.file)) for evaluation in version.evaluations.values()]
    try:
        return all(probe and same_answers(probe.expected, probe.ask(model).arrays(), 1e-6) for probe in probes)
    except Exception:  # A model that cannot take those inputs is another model.
        return False
