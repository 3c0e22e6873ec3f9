"""Compile with numba, keeping the machine code for the next run.

Importing this module imports numba, so import a module of compiled functions only when it is about to be used.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


class _Cache(FunctionCache):  # type: ignore[misc]
    """numba's own cache lets a damaged file or a full disk stop the program. Here that only costs a compilation."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """numba notices changes only in the function's own file, and code from other files is written into it."""
        called = (value.py_func for value in self._py_func.__globals__.values() if hasattr(value, "py_func"))
        files = sorted({Path(function.__code__.co_filename) for function in called})
        return *super()._index_key(signature, codegen), *(crc32(file.read_bytes()) for file in files)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            # numba would first import all that it can compile, and scipy.linalg. Kept code needs only its allocator.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(Exception):  # it reads the index first, which may be damaged and not ours to replace
            super().save_overload(signature, code)


def compiled(function: Function) -> Function:
    """`numba.njit`, releasing the interpreter's lock so that ordinary threads run it side by side.

    Division is C's: there is no check for a zero divisor. Numba keeps the code beside the source, or else in the
    user's cache folder.
    """
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder is writable, so each run compiles afresh
        dispatcher._cache = _Cache(function)  # what cache=True does
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """For a small function that only compiled functions call: its code is written into theirs, and kept with it."""
    return cast(Function, numba.njit(forceinline=True, error_model="numpy")(function))
