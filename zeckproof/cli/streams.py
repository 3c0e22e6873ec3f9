"""stdout and stderr: UTF-8 with plain line ends on every system, and a failed write is never a failed claim."""

import io
import os
import sys
from typing import Any


class OutputLost(BaseException):
    """stdout takes no more. It is no OSError, since typer and rich both turn a closed pipe into exit code 1."""


class _Stream(io.TextIOWrapper):
    """Once a write has failed, the rest go nowhere. A job can do without its progress, but not without its results."""

    def __init__(self, stream: Any, *, essential: bool) -> None:
        buffering = {"line_buffering": stream.line_buffering, "write_through": stream.write_through}
        super().__init__(stream.buffer, "utf-8", "replace", newline="\n", **buffering)
        self._stream, self._essential = stream, essential  # the stream would close its buffer if it were dropped

    def write(self, text: str) -> int:
        try:
            super().write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # or Python's own last flush would fail too
        if self._essential:
            raise OutputLost from error


def install() -> None:
    # Python has None for a stream that was closed before it started.
    sys.stdout = _Stream(sys.stdout or open(os.devnull, "w"), essential=True)  # noqa: SIM115
    sys.stderr = _Stream(sys.stderr or open(os.devnull, "w"), essential=False)  # noqa: SIM115
