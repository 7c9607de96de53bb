"""Serves the OpenAPI schema, which each process builds once."""

from functools import cache
from threading import Lock
from typing import Any

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularJSONAPIView

# drf-spectacular changes shared state as it builds, so two builds at once spoil each other.
_building = Lock()


@cache
def build_schema() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class SharedGenerator(SchemaGenerator):
    def get_schema(self, request: object = None, public: bool = False) -> Any:
        with _building:
            return build_schema()


class SchemaView(SpectacularJSONAPIView):
    generator_class = SharedGenerator
