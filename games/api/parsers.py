from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.utils import json


class JSONObjectParser(JSONParser):
    """Takes one JSON object, and answers anything else with a 400 that says why."""

    def parse(self, stream: IO[Any], *args: Any, **kwargs: Any) -> dict[str, Any]:
        try:
            data = json.loads(stream.read())
        except (ValueError, RecursionError) as error:
            raise ParseError(f"The body is not valid JSON: {error}.", "malformed_json") from None
        if not isinstance(data, dict):
            raise ParseError("The body must be a JSON object.", "malformed_json")
        return data
