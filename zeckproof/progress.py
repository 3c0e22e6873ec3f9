"""Long work announces itself here. Nothing is shown unless a command is listening."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[float], None]
Listener = Callable[[str, float | None], AbstractContextManager[Advance]]

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def task(description: str, total: float | None = None) -> Iterator[Advance]:
    """Yield a function to call with each amount of work done, out of `total`."""
    show = listener.get()
    if show is None:
        yield lambda amount: None
    else:
        with show(description, total) as advance:
            yield advance
