"""Long work announces itself here. Its progress is shown only if a command is listening."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TextIO

LONG_SECONDS = 10  # after which work is named

Advance = Callable[[float], None]
Listener = Callable[[str, float | None], AbstractContextManager[Advance]]

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
notices: ContextVar[TextIO | None] = ContextVar("notices", default=None)  # where long work is named, if not on stderr


@contextmanager
def named_if_long(name: str) -> Iterator[None]:
    """Another thread names the work inside, so it is named even if it loops and never reports."""
    stream = notices.get() or sys.stderr
    line = f"{name}: still running after {LONG_SECONDS} s"
    timer = threading.Timer(LONG_SECONDS, lambda: print(line, file=stream, flush=True))
    timer.daemon = True
    try:
        timer.start()
        yield
    finally:
        timer.cancel()


@contextmanager
def task(description: str, total: float | None = None) -> Iterator[Advance]:
    """Yield a function to call with each amount of work done, out of `total`."""
    show = listener.get()
    if show is None:
        yield lambda amount: None
    else:
        with show(description, total) as advance:
            yield advance
