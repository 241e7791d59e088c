"""Prints the JSON Schema of every route, from which the panel's types are generated."""

import json
from typing import Any

from pydantic import create_model
from pydantic.json_schema import GenerateJsonSchema

from jupyter_tracker.server.routes import ROUTES
from jupyter_tracker.views.shapes import Shape
from jupyter_tracker.views.shapes.registration import Variables


class _WithoutFieldTitles(GenerateJsonSchema):
    """A title would make each field a named type of its own."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _shape(name: str, fields: dict[str, Any]) -> type[Shape]:
    required: dict[str, Any] = {key: (kind, ...) for key, kind in sorted(fields.items())}
    return create_model(name, __base__=Shape, **required)


def api_schema() -> dict[str, Any]:
    requests = _shape("Requests", {name: route.request for name, route in ROUTES.items()})
    replies = _shape("Replies", {name: route.reply for name, route in ROUTES.items()})
    api = _shape("Api", {"requests": requests, "replies": replies, "variables": Variables})
    return api.model_json_schema(schema_generator=_WithoutFieldTitles)


if __name__ == "__main__":
    print(json.dumps(api_schema()))
