"""Answers that a spec offers in place of a search. The runner notes which of them a claim used."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Shortcut:
    """`find(position)` is the length of the shortest or longest game, or None where the shortcut does not serve."""

    name: str
    measure: Literal["shortest", "longest"]
    find: Callable[[Any], int | None]
    claim: str | None  # the id of the claim that says so
    built_in: bool = False  # its claim is one of ours, so it stands whether or not that is verified in this run


used: ContextVar[list[Shortcut] | None] = ContextVar("used", default=None)
