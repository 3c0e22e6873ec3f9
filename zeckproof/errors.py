"""Errors that are the user's to fix. The commands print them in one line and exit with 2."""

import sys
import traceback
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_ENGINE = Path(__file__).parent


class ZeckproofError(Exception):
    """Bad input, a bad spec or a refused job."""


class InputError(ZeckproofError, ValueError):
    """An argument that makes no sense."""


class UnknownName(InputError):
    """No built-in game or spec has that name."""


class SpecError(ZeckproofError):
    """A mistake in a spec. The message says what to write instead."""


class LookedUp(SpecError, TypeError):
    """A formula was looked up in a set or a dict. Libraries know a TypeError as "it has no hash", and do without."""


class TooLarge(ZeckproofError):
    """A job past a limit of size or memory."""


class OutOfTime(TooLarge):
    """A solver was stopped by the limit on processor time, and not by its budget of steps."""


class Unbounded(ZeckproofError):
    """Positions keep growing, so the search would not end."""


@cache
def _is_a_spec(filename: str) -> bool:
    path = Path(filename)
    library = "site-packages" in path.parts or path.is_relative_to(Path(traceback.__file__).parent)
    if path.is_relative_to(_ENGINE / "specs"):
        return True
    if filename.startswith("<"):  # typed at a prompt, or Python's own
        return filename.startswith(("<stdin", "<ipython", "<python-input"))
    return not (library or path.is_relative_to(_ENGINE))


def spec_line(frames: Iterable[traceback.FrameSummary]) -> str:
    """`file:line` of the innermost frame that belongs to a spec rather than to the engine or a library."""
    for frame in reversed(list(frames)):
        if _is_a_spec(frame.filename):
            return f"{frame.filename}:{frame.lineno}"
    return ""


def calling_line() -> str:
    """`file:line` of the spec's code that has called us."""
    frames = traceback.StackSummary.extract(traceback.walk_stack(sys._getframe()), lookup_lines=False)
    return spec_line(reversed(frames))


def describe(error: BaseException) -> str:
    """One line for an error raised while a spec's code ran: where, and what."""
    what = str(error) if isinstance(error, ZeckproofError) else f"{type(error).__name__}: {error}"
    where = spec_line(traceback.extract_tb(error.__traceback__))
    return " ".join(f"{where}: {what}".splitlines()) if where else " ".join(what.splitlines())
