"""The views as HTML for a cell's output. Styles are inline, so they survive export and untrusted notebooks."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

HUES = {"value": "31, 158, 137", "better": "43, 123, 221", "worse": "232, 113, 10"}
"""Blue and orange stay distinct under the common forms of color blindness."""


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("jupyter_tracker.views"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_html(template: str, **values: Any) -> str:
    return _environment().get_template(f"{template}.html.jinja").render(hues=HUES, **values)
