"""The exercise format as a JSON Schema, which gives completion in editors."""

from typing import Any

from graders.spec.model import Spec


def json_schema() -> dict[str, Any]:
    schema = Spec.model_json_schema()
    for model in (schema, *schema["$defs"].values()):
        for field in model["properties"].values():
            field.pop("title", None)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "Subgrader exercise"}
