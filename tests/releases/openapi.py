"""An OpenAPI schema as facts, such as `GET /api/v1/me/ > 200 > .username`.

A later release may add facts, and lose none. One that ends in ` (required)` is a demand on the
caller, so it may be dropped, and may be added only to something new.
"""

import re

REQUIRED = " (required)"
# An answer that may be null demands that of its reader, who loses nothing if it never is.
NULL = " > handling null"


def broken(released, today):
    offered, offers = ({f.removesuffix(REQUIRED) for f in side} for side in (released, today))
    demands = {fact for fact in set(today) - set(released) if fact.endswith(REQUIRED)}
    gone = {fact for fact in offered - offers if not fact.endswith(NULL)}
    return [
        *(f"gone: {fact}" for fact in sorted(gone)),
        *(f"new: {fact}" for fact in sorted(demands) if fact.rpartition(" > ")[0] in offered),
    ]


def facts(schema):
    """The names of the schema's components are not among them."""
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            name = f"{method.upper()} {re.sub('{.*?}', '{}', path)}"
            yield from _operation(name, operation, schema["components"]["schemas"])


def _operation(name, operation, components):
    yield name
    for way in operation.get("security", [{}]):
        yield f"{name} > by {' and '.join(way) or 'anyone'}"
    for parameter in operation.get("parameters", ()):
        if parameter["in"] != "path":
            fact = f"{name} > ?{parameter['name']}"
            yield fact + REQUIRED * parameter.get("required", False)
            yield from _shape(fact, parameter["schema"], components, is_request=True)
    if body := operation.get("requestBody"):
        yield f"{name} > body" + REQUIRED * body.get("required", False)
        yield from _shape(f"{name} > body", _json(body), components, is_request=True)
    for status, answer in operation["responses"].items():
        yield f"{name} > {status}"
        yield from _shape(f"{name} > {status}", _json(answer), components, is_request=False)


def _json(body):
    return body.get("content", {}).get("application/json", {}).get("schema", {})


def _shape(name, shape, components, is_request):
    if "$ref" in shape:
        shape = components[shape["$ref"].rpartition("/")[2]]
    for part in (*shape.get("allOf", ()), *shape.get("oneOf", ()), *shape.get("anyOf", ())):
        yield from _shape(name, part, components, is_request)
    if "type" in shape:
        yield f"{name} > type {shape['type']}"
    if shape.get("nullable"):
        yield f"{name} > value None" if is_request else name + NULL + REQUIRED
    yield from (f"{name} > value {value!r}" for value in shape.get("enum", ()))
    if "items" in shape:
        yield f"{name} > each"
        yield from _shape(f"{name} > each", shape["items"], components, is_request)
    for field, inner in shape.get("properties", {}).items():
        fact, is_required = f"{name} > .{field}", field in shape.get("required", ())
        yield fact + REQUIRED * (is_request and is_required)
        if is_required and not is_request:
            yield f"{fact} > always there"
        yield from _shape(fact, inner, components, is_request)
