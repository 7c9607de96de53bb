"""The API reference, drawn from the OpenAPI schema.

Swagger UI is not used: it breaks the content security policy, and nests buttons in buttons.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

Node = dict[str, Any]


@dataclass(frozen=True)
class Field:
    name: str
    kind: str
    model: str = ""
    notes: str = ""
    description: str = ""


@dataclass(frozen=True)
class Operation:
    id: str
    method: str
    path: str
    summary: str
    description: str
    needs_token: bool
    takes: list[Field]
    answers: list[Field]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/reference/page.html", _contents())


@cache
def _contents() -> Node:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    reader = _Reader(schema["components"]["schemas"])
    operations = [
        reader.operation(method, path, operation)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    return {"info": schema["info"], "operations": operations, "models": reader.models()}


@dataclass(frozen=True)
class _Reader:
    components: dict[str, Node]

    def operation(self, method: str, path: str, node: Node) -> Operation:
        query = [
            self._field(item["name"], item["schema"] | item, optional=not item.get("required"))
            for item in node.get("parameters", [])
            if item["in"] == "query"
        ]
        body = self._resolve(_json_of(node.get("requestBody", {})))
        return Operation(
            id=node["operationId"],
            method=method.upper(),
            path=path,
            summary=node.get("summary", path),
            description=node.get("description", ""),
            needs_token={} not in node.get("security", [{}]),
            takes=query + self._fields(body),
            answers=[
                self._field(status, _json_of(response) | response)
                for status, response in node["responses"].items()
            ],
        )

    def models(self) -> dict[str, list[Field]]:
        """The objects in answers. Request bodies are spelt out under their operations."""
        return {
            name: self._fields(node)
            for name, node in self.components.items()
            if "properties" in node and not name.endswith("Request")
        }

    def _fields(self, model: Node) -> list[Field]:
        return [
            self._field(name, node, optional=name not in model.get("required", []))
            for name, node in model.get("properties", {}).items()
        ]

    def _field(self, name: str, node: Node, optional: bool = False) -> Field:
        item = self._resolve(node.get("items", node))
        model = item.get("component", "") if "properties" in item else ""
        choices = " | ".join(map(str, item.get("enum", [])))
        kind = model or choices or item.get("format") or item.get("type", "any")
        notes = {
            "list": "items" in node,
            "or null": node.get("nullable"),
            "in the query": node.get("in") == "query",
            "optional": optional,
            f"{node.get('default')} by default": "default" in node,
        }
        # The schema's generator appends an enum's choices to its description, as a list.
        description = node.get("description", "").partition("* `")[0].strip()
        applying = ", ".join(note for note, applies in notes.items() if applies)
        return Field(name, kind, model, applying, description)

    def _resolve(self, node: Node) -> Node:
        if "allOf" in node:
            return self._resolve(node["allOf"][0])
        if "$ref" not in node:
            return node
        name: str = node["$ref"].rpartition("/")[2]
        return self.components[name] | {"component": name}


def _json_of(node: Node) -> Node:
    schema: Node = node.get("content", {}).get("application/json", {}).get("schema", {})
    return schema
