"""Joins a script or a style sheet with all that it imports, so that it takes one request.

The usual bundlers need Node, which a site does not. This one reads only the forms of import and
export that our own files use, and refuses any other.
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache
from graphlib import TopologicalSorter

from rcssmin import cssmin
from rjsmin import jsmin

_NAMES = r"\{(?:\s*\w+,)*(?:\s*\w+)?\s*\}"
_IMPORT = re.compile(rf'^import (?:({_NAMES}) from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(import|export)\b.*", re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)

# The bundles on a page share this, so that a module which is in two of them still runs once.
_MODULES = "globalThis.spiderModules"


class Bundler:
    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read
        self._module = cache(self._compile)

    def style_sheet(self, name: str) -> str:
        text = _CSS_IMPORT.sub(lambda at: self.style_sheet(_beside(name, at[1])), self._read(name))
        return str(cssmin(text))

    def script(self, name: str) -> str:
        names = self._in_running_order(name)
        if len(names) == 1 and not _EXPORT.search(self._read(name)):
            return str(jsmin(self._read(name)))
        return "\n".join([f"{_MODULES}??={{}};", *(self._module(each)[0] for each in names)])

    def _in_running_order(self, name: str) -> list[str]:
        """As a browser runs them: each after its imports, and those from the first to the last."""
        imports: dict[str, list[str]] = {}
        order = []

        def visit(module: str) -> None:
            if module not in imports:
                imports[module] = self._module(module)[1]
                for imported in imports[module]:
                    visit(imported)
                order.append(module)

        visit(name)
        TopologicalSorter(imports).prepare()  # raises if there is a cycle
        return order

    def _compile(self, name: str) -> tuple[str, list[str]]:
        """The module as one statement, and the modules that it imports."""
        source = self._read(name)

        def take(found: re.Match[str]) -> str:
            module = f'{_MODULES}["{_beside(name, found[2])}"]'
            return f"const {found[1]} = {module};" if found[1] else ""

        body = _EXPORT.sub("", _IMPORT.sub(take, source))
        if other := _OTHER_FORM.search(body):
            raise ValueError(f"{name}: this form cannot be bundled: {other[0]}")
        exports = ",".join(_EXPORT.findall(source))
        statement = f'{_MODULES}["{name}"]??=(()=>{{{jsmin(body)}\nreturn{{{exports}}}}})();'
        return statement, [_beside(name, path) for _, path in _IMPORT.findall(source)]


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
