"""Results to stdout, progress to stderr."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from zeckproof import progress

QUIET_SECONDS = 10  # between lines of progress, when stderr is not a terminal

Printer = Callable[[Iterable[Any]], None]


@contextmanager
def showing_progress() -> Iterator[Printer]:
    """Show the progress of the work inside. Yields a function that prints rich lines to stdout meanwhile."""
    with _bars() if sys.stderr.isatty() else _lines() as (listener, printer):
        token = progress.listener.set(listener)
        try:
            yield printer
        finally:
            progress.listener.reset(token)


def print_lines(lines: Iterable[Any]) -> None:
    from rich.console import Console

    console = Console(soft_wrap=True, highlight=False)
    for line in lines:
        console.print(line)


@contextmanager
def _bars() -> Iterator[tuple[progress.Listener, Printer]]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
    )
    # Pinned to the real stream, since running a claim redirects the standard ones.
    bars = Progress(*columns, console=Console(file=sys.stderr), transient=True, redirect_stdout=False)

    @contextmanager
    def listener(description: str, total: float | None) -> Iterator[progress.Advance]:
        task = bars.add_task(description, total=total)
        try:
            yield lambda amount: bars.advance(task, amount)
        finally:
            bars.remove_task(task)

    def printer(lines: Iterable[Any]) -> None:
        if sys.stdout.isatty():
            for line in lines:
                bars.console.print(line, soft_wrap=True)
        else:
            print_lines(lines)

    with bars:
        yield listener, printer


@contextmanager
def _lines() -> Iterator[tuple[progress.Listener, Printer]]:
    said = time.monotonic()

    @contextmanager
    def listener(description: str, total: float | None) -> Iterator[progress.Advance]:
        began, done = time.monotonic(), 0.0

        def advance(amount: float) -> None:
            nonlocal done, said
            done, now = done + amount, time.monotonic()
            if 0 < done != total and now - max(said, began) > QUIET_SECONDS:
                said = now
                left = (
                    f"{done / total:.0%}, about {(now - began) * max(total / done - 1, 0):.0f} s left" if total else ""
                )
                print(f"{description}: {left or f'{done:,.0f} done'}", file=sys.stderr, flush=True)

        yield advance

    yield listener, print_lines
