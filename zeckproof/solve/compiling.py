"""Compile with numba, keeping the machine code for the next run.

Importing this module imports numba, so import a module of compiled functions only when it is about to be used.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """`numba.njit`, releasing the interpreter's lock so that ordinary threads run it side by side.

    Division is C's: there is no check for a zero divisor. Numba keeps the code beside the source, or else in the
    user's cache folder, and notices changes only in the function's own file: keep what it calls in that file.
    """
    options = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder is writable, so each run compiles afresh
        return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """For a small function that only compiled functions call: its code is written into theirs, and kept with it."""
    return cast(Function, numba.njit(forceinline=True, error_model="numpy")(function))
