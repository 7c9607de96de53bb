"""How the search is compiled.

Compiled code allocates nothing and checks no index: Python hands it arrays that are large enough.
"""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit, types
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

# Reference counting would only slow every call, and the other two only slow compilation.
_OPTIONS = {"_nrt": False, "no_rewrites": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
# The loops are too short to gain from vectorising, which is slow to compile.
config.LOOP_VECTORIZE = False

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_EDITION = sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:12]


class _Widening(CPUDispatcher):  # type: ignore[misc]
    """Takes every integer as an int64, or numba would compile once for each size and constant."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = tuple(types.int64 if isinstance(arg, types.Integer) else arg for arg in args)
        return super().get_call_template(widened, kws)


def compiled(function: Function) -> Function:
    """For a function that only compiled code may call."""
    options = {"nopython": True, "no_cpython_wrapper": True, **_OPTIONS}
    return cast(Function, _Widening(function, locals={}, targetoptions=options))


def kernel(function: Function) -> Function:
    """For a function that Python calls. Its machine code is kept on disk."""
    # numba notices a change to the function's own file only. It names cache files after the
    # function, so this makes a change to any of the solver's files start a new one.
    function.__qualname__ += f"_{_EDITION}"
    try:
        return cast(Function, njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:  # Neither the install nor the user's cache folder can be written.
        return cast(Function, njit(nogil=True, **_OPTIONS)(function))
