"""How the solver and the coach are compiled.

Compiled code allocates nothing and checks no index: Python hands it arrays that are large enough.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.core.registry import CPUDispatcher
from numpy.typing import NDArray

from games.search.cache import CheckedCache

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# Reference counting would only slow every call, and the other two only slow compilation.
_OPTIONS = {"_nrt": False, "no_rewrites": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
_GAMES = Path(__file__).parent.parent


class _Widening(CPUDispatcher):  # type: ignore[misc]
    """Takes every integer as an int64, or numba would compile once for each size and constant."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = tuple(types.int64 if isinstance(arg, types.Integer) else arg for arg in args)
        return super().get_call_template(widened, kws)


def struct(**fields: Any) -> np.dtype[Any]:
    """Each field is a type, or a type and a shape.

    Compiled code reads fields as attributes, which numpy's types cannot express. So a struct such
    as `GRID` has an alias, `Grid = Any`, for annotations.
    """
    return np.dtype(list(fields.items()), align=True)


def compiled(function: Function) -> Function:
    """For a function that only compiled code may call."""
    options = {"nopython": True, "no_cpython_wrapper": True, "forceinline": True, **_OPTIONS}
    return cast(Function, _Widening(function, locals={}, targetoptions=options))


def kernel(function: Function) -> Function:
    """For a function that Python calls. Its machine code is kept on disk."""
    # numba notices a change to the function's own file only, and names cache files after it.
    function.__qualname__ += f"_{_source_digest(function.__module__.split('.')[1])}"
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # Neither the install nor the user's cache folder can be written.
        dispatcher._cache = CheckedCache(function)
    return cast(Function, dispatcher)


@cache
def _source_digest(package: str) -> str:
    """Of all that a package's machine code may be made from."""
    folders = sorted({"engine", "search", package})
    sources = [path for name in folders for path in sorted((_GAMES / name).rglob("*.py"))]
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
