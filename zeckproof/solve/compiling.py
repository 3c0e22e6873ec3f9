"""Compile with numba, keeping the machine code for the next run.

numba notices changes only in a function's own file, and it writes the index of its cache before the code. So after an
upgrade it could load the old code. Here each version of the source has a folder of its own, which holds no other code.

Importing this module imports numba, so import a module of compiled functions only when it is about to be used.
"""

import inspect
import shutil
import threading
from collections.abc import Callable
from functools import cache, wraps
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Loop = TypeVar("Loop", bound=Callable[..., Any])

_compiling = threading.Lock()


def compiled(function: Loop) -> Loop:
    """For a function that Python calls. It releases the interpreter's lock, so ordinary threads run it side by side.

    Division is C's: there is no check for a zero divisor.
    """
    ready: dict[tuple[Any, ...], Any] = {}  # by the types of the arguments

    @wraps(function)
    def run(*arguments: Any) -> Any:
        types = tuple(map(numba.typeof, arguments))
        if types not in ready:
            with _compiling:
                ready[types] = ready.get(types) or _machine_code(function, types)
        return ready[types](*arguments)

    return cast(Loop, run)


def inlined(function: Loop) -> Loop:
    """For a small function that only compiled functions call: its code is written into theirs, and kept with it."""
    return cast(Loop, numba.njit(forceinline=True, error_model="numpy")(function))


def called(function: Loop) -> Loop:
    """As `inlined`, for a function that is better left apart."""
    return cast(Loop, numba.njit(error_model="numpy")(function))


@cache
def _version(file: str) -> str:
    """A hash of this file, and of the solvers' other files, whose code may be written into its functions."""
    files = [Path(file), *sorted(Path(__file__).parent.rglob("*.py"))]
    return sha256(b"".join([numba.__version__.encode(), *(path.read_bytes() for path in files)])).hexdigest()[:16]


def _machine_code(function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    """A damaged cache, a full disk or a folder that cannot be written only costs a compilation."""
    home = Path(numba.config.CACHE_DIR or user_cache_path("zeckproof"))
    signature = sha256(repr(types).encode()).hexdigest()[:8]
    folder = home / _version(inspect.getfile(function)) / f"{function.__name__}-{signature}"
    for _ in range(2):
        try:
            return _kept_in(folder, function, types)
        except Exception:  # unpickling a damaged file can raise anything
            shutil.rmtree(folder, ignore_errors=True)
    return numba.njit(nogil=True, error_model="numpy")(function)


def _kept_in(folder: Path, function: Callable[..., Any], types: tuple[Any, ...]) -> Any:
    folder.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=folder).close()  # or numba would fall back on a folder that all versions share
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = usual
    dispatcher.compile(types)
    return dispatcher
