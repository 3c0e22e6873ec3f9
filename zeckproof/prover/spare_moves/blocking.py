"""A search for the opponents' play that stops one player: it reaches a spare move, or ends the game on another's turn.

From 1 1 1 1 in the paper's game, player 1 may move to 1 2 1. Then 1 2 1 → 3 1 → 1 3 ends the game with player 3.
The number of players may be the variable p. The search then says how large p must be for its play to work.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from zeckproof.kernel.terms import Term, lift
from zeckproof.kernel.theorems import NotProved
from zeckproof.semantics.players import a, p

MOST_SEARCHED = 20_000  # positions

Place = TypeVar("Place", bound=Hashable)


class Wait(NamedTuple):
    """How many opponents move before the player: `offset`, plus "p" or "a" if that is the `base`."""

    offset: int
    base: str = ""

    @property
    def term(self) -> Term:
        return {"": lift(0), "p": p, "a": a}[self.base] + self.offset

    @property
    def later(self) -> "Wait":
        return Wait(self.offset - 1, self.base)

    def is_at_least(self, turns: int) -> bool:
        """A variable is taken to be large."""
        return bool(self.base) or self.offset >= turns


class Step(NamedTuple, Generic[Place]):
    """Why the player cannot force a win from `position`."""

    position: Place
    wait: Wait
    kind: str  # "over", "spare" (to two options, the first of which leads to the second), "opponent" or "own"
    options: tuple[Place, ...]


class Blocking(Generic[Place]):
    """With `players` None, the play is to serve every large number of players."""

    def __init__(self, options: Callable[[Place], Sequence[Place]], players: int | None, misere: bool) -> None:
        self._options = options
        self._after_own_move = Wait(-1, "p") if players is None else Wait(players - 1)
        self._winning_waits = [Wait(0)] if misere else [self._after_own_move, Wait(-1, "a")]
        self._players = players
        self._stopped: dict[tuple[Place, Wait], Step[Place]] = {}
        self._failed: dict[tuple[Place, Wait], int] = {}  # with the plies that were allowed

    def everyone(self, start: Place, plies: int) -> list[Step[Place]] | None:
        """The steps that stop each player within so many plies. None if there are none."""
        if self._players is None:
            late = Wait(-1, "a")
            if not self._stops(start, late, plies):
                return None
            early = least_value("a", self._steps([(start, late)])) - 1
            waits = [late, *map(Wait, range(early))]
        else:
            waits = list(map(Wait, range(self._players)))
        if not all(self._stops(start, wait, plies) for wait in waits):
            return None
        return self._steps((start, wait) for wait in waits)

    def _stops(self, position: Place, wait: Wait, plies: int) -> bool:
        if (position, wait) in self._stopped:
            return True
        if self._failed.get((position, wait), -1) >= plies:
            return False
        if len(self._stopped) + len(self._failed) > MOST_SEARCHED:
            raise NotProved(f"no play that stops every player was found among {MOST_SEARCHED:,} positions")
        step = self._step(position, wait, plies)
        if step is None:
            self._failed[position, wait] = plies
            return False
        self._stopped[position, wait] = step
        return True

    def _step(self, position: Place, wait: Wait, plies: int) -> Step[Place] | None:
        options = self._options(position)
        if not options:
            return None if wait in self._winning_waits else Step(position, wait, "over", ())
        if wait.is_at_least(2):
            for between in options:
                for result in self._options(between):
                    if result in options:
                        return Step(position, wait, "spare", (between, result))
        if plies == 0:
            return None
        if wait.is_at_least(1):
            for after in options:
                if self._stops(after, wait.later, plies - 1):
                    return Step(position, wait, "opponent", (after,))
            return None
        if all(self._stops(after, self._after_own_move, plies - 1) for after in options):
            return Step(position, wait, "own", tuple(options))
        return None

    def _steps(self, starts: Iterable[tuple[Place, Wait]]) -> list[Step[Place]]:
        needed = list(starts)
        found: dict[tuple[Place, Wait], Step[Place]] = {}
        for state in needed:
            if state not in found:
                step = found[state] = self._stopped[state]
                if step.kind == "opponent":
                    needed.append((step.options[0], step.wait.later))
                elif step.kind == "own":
                    needed += [(after, self._after_own_move) for after in step.options]
        return list(found.values())

    def shortest(self, start: Place, most_plies: int) -> list[Step[Place]] | None:
        """`everyone`, in as few plies as will do."""
        for plies in range(most_plies + 1):
            steps = self.everyone(start, plies)
            if steps is not None:
                return steps
        return None


def least_value(base: str, steps: Iterable[Step[Place]]) -> int:
    """How large the variable must be, if the opponents are to have the turns that these steps give them."""
    turns = {"over": 0, "opponent": 1, "spare": 2}
    return max((turns[step.kind] - step.wait.offset for step in steps if step.wait.base == base), default=1)
