"""Answers that a spec offers in place of a search. The runner notes which of them a claim used."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from zeckproof.games.strategies import Strategy


@dataclass(frozen=True)
class Shortcut:
    """`find(position)` is the length of the shortest or longest game, or None where the shortcut does not serve."""

    name: str
    measure: Literal["shortest", "longest"]
    find: Callable[[Any], int | None]
    claim: str | None  # the id of the claim that says so
    for_n: Callable[[int], int | None] | None = None  # the same from n, with no position written out
    proved_with: Mapping[str, Strategy] | None = None  # the strategies of the game that it is proved for, if it is

    def is_proved(self, strategies: Mapping[str, Strategy]) -> bool:
        """For the game that holds it, and now has these strategies."""
        if self.proved_with is None:
            return False
        return all(strategies.get(name) == strategy for name, strategy in self.proved_with.items())


class Use(NamedTuple):
    shortcut: Shortcut
    proved: bool

    @property
    def assumption(self) -> str:
        return f"the shortcut {self.shortcut.name!r} gives the {self.shortcut.measure} game"


uses: ContextVar[list[Use] | None] = ContextVar("uses", default=None)  # by the check that is running


def note(shortcut: Shortcut, proved: bool) -> None:
    """That the shortcut has given an answer."""
    by_this_check = uses.get()
    if by_this_check is not None:
        by_this_check.append(Use(shortcut, proved))
