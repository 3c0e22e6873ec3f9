"""How long and how short the games on small n are, by the reference solver; and how a bound compares with that."""

from collections.abc import Sequence
from functools import cache

from zeckproof.errors import ZeckproofError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.notation.words import counted
from zeckproof.solve import reference
from zeckproof.solve.walk import walk

LARGEST_N = 60
BUDGET = 20_000  # positions, in all the games together. One with many long options counts as several


def _cost(position: Position, options: Sequence[Position]) -> int:
    return 1 + len(position) * len(options) // 200


@cache
def _solved(game: Rewriting) -> list[tuple[int, int]]:
    lengths = []
    budget = BUDGET
    for size in range(1, LARGEST_N + 1):
        try:
            found = walk(game.start(size), game.successors, budget, _cost)
            if not found.is_complete:
                break
            lengths.append((found.label(reference.shortest)[found.start], found.label(reference.longest)[found.start]))
        except ZeckproofError:  # a game that cycles, or is too large, ends the list
            break
        budget -= found.spent
    return lengths


def small_lengths(game: Rewriting, *, longest: bool) -> list[int]:
    """The moves in the longest game on n, or in the shortest, for n = 1, 2, … as long as the budget lasts."""
    return [most if longest else fewest for fewest, most in _solved(game)]


def sharpness(bounds: Sequence[int], lengths: Sequence[int]) -> str:
    """How a bound compares with the true lengths. Both start at n = 1.

    >>> sharpness([0, 1, 2, 3], [0, 1, 2])
    'Evidence from the solver, not a proof: the bound is attained for every n ≤ 3.'
    """
    last = len(lengths)
    missed = [size for size, length in enumerate(lengths, 1) if bounds[size - 1] != length]
    if not missed:
        return f"Evidence from the solver, not a proof: the bound is attained for every n ≤ {last}."
    worst = max(reversed(missed), key=lambda size: abs(bounds[size - 1] - lengths[size - 1]))
    shown = last if last in missed else worst
    gap = f"at n = {shown} the bound gives {bounds[shown - 1]}, and the truth is {lengths[shown - 1]}"
    attained = counted(last - len(missed), "value") if len(missed) < last else "no value"
    return f"Evidence from the solver, not a proof: {gap}. It is attained at {attained} of n ≤ {last}."
