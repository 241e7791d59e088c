"""What a reader of the table should know, beyond its figures."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from jupyter_tracker.errors import listing
from jupyter_tracker.views.layout import Layout, Rows
from jupyter_tracker.views.numbers import counted
from jupyter_tracker.views.shapes.table import Notice


def _notice(text: str, offer: Any = None, model: str | None = None, dataset: str | None = None) -> Notice:
    return Notice(text=text, offer=offer, model=model, dataset=dataset)


def notices(layout: Layout) -> Iterator[Notice]:
    baseline = layout.comparison.baseline
    if layout.options.reference and not layout.reference:
        yield _notice("The reference row no longer exists, so rows are compared with the baseline.")
    if baseline and baseline.label != baseline.name:
        yield _notice(
            f"The baseline is {baseline.pinned}, and {baseline.name} has a newer version.",
            "set_baseline",
            baseline.name,
        )
    for rows in layout.sections:
        name = rows.block.dataset.name
        if baseline and baseline not in rows.block.models and not layout.reference:
            text = f"The baseline {baseline.label} was not scored on {name}, so no changes are shown there."
            yield _notice(text, "evaluate" if name in baseline.scorable else None, baseline.pinned, name)
        yield from _about_predictions(layout, rows)


def _about_predictions(layout: Layout, rows: Rows) -> Iterator[Notice]:
    block, leaking = rows.block, {}
    twins: dict[str, dict[str, str]] = defaultdict(dict)
    relevant = {*rows.models, *(at for at, model in enumerate(block.models) if model == layout.comparison.baseline)}
    for place in sorted(relevant):
        model, standing = block.models[place], block.standings[place]
        if standing.leaked_rows:
            leaking[model.label] = standing.leaked_rows
        if standing.predictions:
            twins[standing.predictions].setdefault(model.name, model.label)
    if leaking:
        amount = f"{'Up to ' if len({*leaking.values()}) > 1 else ''}{counted(max(leaking.values()), 'row')}"
        yield _notice(
            f"{amount} of {block.dataset.name} also occur in the training data of {listing(leaking, 4)}, more than "
            "chance explains. The figures are too good to be trusted, and pass no gate."
        )
    for same in [names for names in twins.values() if len(names) > 1][:3]:
        yield _notice(f"{listing(same.values(), 4)} have identical predictions on {block.dataset.name}.")
