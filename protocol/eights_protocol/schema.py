"""The protocol as a JSON Schema: `python -m eights_protocol.schema > docs/protocol.schema.json`."""

import json
from typing import Any

from pydantic import TypeAdapter

from eights_protocol.codec import request_adapter, update_adapter
from eights_protocol.handshake import SUBPROTOCOL


def schema() -> dict[str, Any]:
    adapters: dict[str, TypeAdapter[Any]] = {
        "Request": request_adapter(),
        "Update": update_adapter(),
    }
    unions, shared = TypeAdapter.json_schemas(
        [(name, "validation", adapter) for name, adapter in adapters.items()]
    )
    definitions = shared["$defs"] | {name: union for (name, _), union in unions.items()}
    for definition in definitions.values():
        if "type" in definition.get("properties", {}):  # a default in Python, but not on the wire
            definition["required"] = ["type", *definition.get("required", [])]
    return {
        "title": SUBPROTOCOL,
        "description": "A client sends a Request, and a server an Update.",
        "oneOf": [{"$ref": f"#/$defs/{name}"} for name in adapters],
        "$defs": _without_discriminators(definitions),
    }


def _without_discriminators(part: Any) -> Any:
    """That keyword is OpenAPI's, and strict validators refuse a schema that has it."""
    if isinstance(part, dict):
        kept = (item for item in part.items() if item[0] != "discriminator")
        return {keyword: _without_discriminators(value) for keyword, value in kept}
    return [*map(_without_discriminators, part)] if isinstance(part, list) else part


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
