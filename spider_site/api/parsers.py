import json
from collections.abc import Mapping
from typing import IO, Any, NoReturn

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

MAX_DEPTH = 20
_TOO_DEEP = f"The body is nested more than {MAX_DEPTH} deep."


class JSONObjectParser(JSONParser):
    """Takes one JSON object, and answers anything else with a 400 that says why."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            data = json.loads(stream.read(), parse_constant=_refuse_constant)
        except json.JSONDecodeError as error:
            raise _malformed(f"The body is not valid JSON: {error}.") from None
        except UnicodeDecodeError:
            raise _malformed("The body is not UTF-8.") from None
        except ValueError:
            raise _malformed("The body holds a number with too many digits.") from None
        except RecursionError:
            raise _malformed(_TOO_DEEP) from None
        if not isinstance(data, dict):
            raise _malformed("The body must be a JSON object.")
        _check_depth(data)
        return data


def _check_depth(data: dict[str, Any]) -> None:
    """Quoting a value in an error message recurses too, and further than parsing it did."""
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        children = (node.values() if isinstance(node, dict) else node for node in level)
        level = [child for each in children for child in each if isinstance(child, dict | list)]
        if not level:
            return
    raise _malformed(_TOO_DEEP)


def _refuse_constant(name: str) -> NoReturn:
    raise _malformed(f"The body is not valid JSON: {name} is not a number.")


def _malformed(detail: str) -> ParseError:
    return ParseError(detail, code="malformed_json")
