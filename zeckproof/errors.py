"""Errors that are the user's to fix. The commands print them in one line and exit with 2."""

import traceback
from collections.abc import Iterable
from pathlib import Path

_ENGINE = Path(__file__).parent


class ZeckproofError(Exception):
    """Bad input, a bad spec or a refused job."""


class InputError(ZeckproofError, ValueError):
    """An argument that makes no sense."""


class SpecError(ZeckproofError):
    """A mistake in a spec. The message says what to write instead."""


class TooLarge(ZeckproofError):
    """A job past a limit of size or memory."""


class Unbounded(ZeckproofError):
    """Positions keep growing, so the search would not end."""


def spec_line(frames: Iterable[traceback.FrameSummary]) -> str:
    """`file:line` of the innermost frame that belongs to a spec rather than to the engine or a library."""
    for frame in reversed(list(frames)):
        path = Path(frame.filename)
        built_in = path.is_relative_to(_ENGINE / "specs")
        library = "site-packages" in path.parts or path.is_relative_to(Path(traceback.__file__).parent)
        if built_in or not (library or path.is_relative_to(_ENGINE) or frame.filename.startswith("<")):
            return f"{frame.filename}:{frame.lineno}"
    return ""


def describe(error: BaseException) -> str:
    """One line for an error raised while a spec's code ran: where, and what."""
    what = str(error) if isinstance(error, ZeckproofError) else f"{type(error).__name__}: {error}"
    where = spec_line(traceback.extract_tb(error.__traceback__))
    return " ".join(f"{where}: {what}".splitlines()) if where else " ".join(what.splitlines())
