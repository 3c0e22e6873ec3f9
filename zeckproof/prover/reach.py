"""Which indices a game can meet, if they are finitely many."""

from collections.abc import Iterable
from functools import cache

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.terms import any_of
from zeckproof.prover.examples import is_contradictory

MOST_INDICES = 12
HIGHEST = 40


def closure(game: Rewriting, indices: Iterable[int]) -> frozenset[int] | None:
    """These indices, and all that moves can make of them."""
    found = frozenset(indices)
    while len(found) <= MOST_INDICES:
        more = found.union(*(window.right for rule in game.rules for window in rule.windows(found)))
        if more == found:
            return found
        found = more
    return None


@cache
def mentioned(game: Rewriting) -> frozenset[int] | None:
    """The indices that some move takes or gives."""
    for rule in game.rules:
        if rule.variables and not is_contradictory(rule.condition & any_of(v > HIGHEST for v in rule.variables)):
            return None
    windows = [window for rule in game.rules for window in rule.windows(range(1, 2 * HIGHEST))]
    return closure(game, (index for window in windows for index in (*window.left, *window.right)))


def from_the_start(game: Rewriting) -> frozenset[int] | None:
    return closure(game, (index for size in (*range(1, 30), 1000) for index in game.start(size)))
