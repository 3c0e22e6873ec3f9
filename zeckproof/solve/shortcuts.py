"""Answers that a spec offers in place of a search. The runner notes which of them a claim used."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal

from zeckproof.errors import warn


@dataclass(frozen=True)
class Shortcut:
    """`find(position)` is the length of the shortest or longest game, or None where the shortcut does not serve."""

    name: str
    measure: Literal["shortest", "longest"]
    find: Callable[[Any], int | None]
    claim: str | None  # the id of the claim that says so
    built_in: bool = False  # one of ours, whose claim stands whether or not it is verified in this run
    for_n: Callable[[int], int | None] | None = None  # the same from n, with no position written out

    @property
    def assumption(self) -> str | None:
        """Nothing ties a user's function to the claim that is said to back it."""
        return None if self.built_in else f"the shortcut {self.name!r} gives the {self.measure} game"


used: ContextVar[list[Shortcut] | None] = ContextVar("used", default=None)


def note(shortcut: Shortcut) -> None:
    if (by_this_check := used.get()) is not None:
        by_this_check.append(shortcut)
    elif shortcut.assumption:
        warn(f"this assumes that {shortcut.assumption}, which nothing has checked. The reference engine would search")
