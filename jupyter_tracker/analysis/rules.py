"""What a gate demands. A rule that could not mean what its writer meant is refused."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal

from jupyter_tracker.cohorts.columns import clean
from jupyter_tracker.errors import TrackerError, not_found
from jupyter_tracker.metrics.catalog import Metric, metrics_named

Limit = Literal["max_drop", "floor", "ceiling"]
LIMITS: tuple[Limit, ...] = ("max_drop", "floor", "ceiling")
_KEYS = ("metric", *LIMITS, "cohorts")


@dataclass(frozen=True)
class Rule:
    metric: Metric
    limits: dict[Limit, float]
    cohorts: list[str] | None
    """None for those of the whole check."""

    @classmethod
    def of(cls, written: Any) -> "Rule":
        if not isinstance(written, Mapping):
            raise TrackerError("A rule has a metric and its limits, such as metric = 'f1' and max_drop = 0.01.")
        for key in written:
            if key not in _KEYS:
                raise not_found("key", str(key), _KEYS)
        if not isinstance(written.get("metric"), str):
            raise TrackerError("Give one metric's id, such as metric = 'accuracy'.")
        [metric] = metrics_named([written["metric"]])
        limits = {key: _number(key, written[key]) for key in LIMITS if written.get(key) is not None}
        _check_limits(metric, limits)
        return cls(metric, limits, cohort_names(written.get("cohorts")))

    def written(self) -> dict[str, Any]:
        cohorts = {} if self.cohorts is None else {"cohorts": self.cohorts}
        return {"metric": self.metric.id} | {str(key): bound for key, bound in self.limits.items()} | cohorts


def rules_from(written: Iterable[Any]) -> list[Rule]:
    rules = []
    for number, each in enumerate(written, 1):
        try:
            rules.append(Rule.of(each))
        except TrackerError as error:
            raise TrackerError(f"Rule {number}: {error}") from None
    return rules


def cohort_names(names: Any) -> list[str] | None:
    if names is None:
        return None
    listed = list(names) if isinstance(names, Iterable) and not isinstance(names, str | Mapping) else [names]
    if not listed or not all(isinstance(name, str) for name in listed):
        raise TrackerError("cohorts must list the name of at least one cohort. To check them all, leave it out.")
    return list(dict.fromkeys(map(clean, listed)))


def _number(key: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise TrackerError(f"{key} must be a finite number in the metric's units, such as 0.01, not {value!r}.")
    return float(value)


def _check_limits(metric: Metric, limits: dict[Limit, float]) -> None:
    name, better = metric.id, metric.better
    if not limits:
        raise TrackerError(f"There is no limit on {name}. Give max_drop, floor or ceiling.")
    if limits.get("max_drop", 0) < 0:
        raise TrackerError("max_drop is how much worse the model may be, so it cannot be negative.")
    if better is None and "max_drop" in limits:
        raise TrackerError(f"Neither direction of {name} is better, so it cannot drop. Give a floor or a ceiling.")
    if better == "higher" and "ceiling" in limits:
        raise TrackerError(f"A higher {name} is better, so give it a floor, not a ceiling.")
    if better == "lower" and "floor" in limits:
        raise TrackerError(f"A lower {name} is better, so give it a ceiling, not a floor.")
    if better == "zero" and ("floor" in limits) != ("ceiling" in limits):
        raise TrackerError(f"{name} can be off in either direction, so give it both a floor and a ceiling.")
    if limits.get("floor", -math.inf) > limits.get("ceiling", math.inf):
        raise TrackerError(f"The floor of {name} is above its ceiling. Swap them.")
