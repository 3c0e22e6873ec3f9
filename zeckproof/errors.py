"""Errors that are the user's to fix. The commands print them in one line and exit with 2."""

import sys
import traceback
import warnings
from collections.abc import Iterable
from itertools import islice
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


class SpecWarning(UserWarning):
    """Something in a spec that is legal, and is most likely a slip."""


def _is_a_spec(filename: str) -> bool:
    path = Path(filename)
    library = "site-packages" in path.parts or path.is_relative_to(Path(traceback.__file__).parent)
    return path.is_relative_to(_ENGINE / "specs") or not (
        library or path.is_relative_to(_ENGINE) or filename[:1] == "<"
    )


def spec_line(frames: Iterable[traceback.FrameSummary]) -> str:
    """`file:line` of the innermost frame that belongs to a spec rather than to the engine or a library."""
    return next((f"{f.filename}:{f.lineno}" for f in reversed(list(frames)) if _is_a_spec(f.filename)), "")


def warn(message: str) -> None:
    """Warn of the line of a spec that is running."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
    warnings.warn(message, SpecWarning, next((level for level, file in enumerate(files, 1) if _is_a_spec(file)), 2))


def describe(error: BaseException) -> str:
    """One line for an error raised while a spec's code ran: where, and what."""
    what = str(error) if isinstance(error, ZeckproofError) else f"{type(error).__name__}: {error}"
    where = spec_line(traceback.extract_tb(error.__traceback__))
    return " ".join(f"{where}: {what}".splitlines()) if where else " ".join(what.splitlines())


def in_built_in_spec() -> bool:
    """Whether the spec that is running is one of ours."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()) if _is_a_spec(frame.f_code.co_filename))
    return any(frame.f_globals.get("__name__", "").startswith("zeckproof.specs.") for frame in islice(frames, 1))
