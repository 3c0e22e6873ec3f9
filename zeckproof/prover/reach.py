"""Which indices a game can meet, if they are finitely many."""

from collections.abc import Collection, Iterable
from functools import cache

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Repeating, Rule, Window
from zeckproof.kernel.functions import functions_in
from zeckproof.kernel.terms import any_of, free_variables
from zeckproof.prover.examples import is_contradictory
from zeckproof.semantics.starts import start_of

MOST_INDICES = 12
HIGHEST = 40
FEW_COPIES = 8


def windows(rule: Rule, indices: Iterable[int]) -> Iterable[Window]:
    """The ways to apply the rule to these indices. If there is no end of them, those that take few terms."""
    if isinstance(rule, Repeating) and rule.multiples:
        return filter(None, map(rule.at, rule.values_within(dict.fromkeys(indices, FEW_COPIES))))
    return rule.windows(indices)


def all_windows(game: Rewriting, indices: Collection[int]) -> list[Window]:
    """`windows`, for each rule of the game."""
    return [window for rule in game.rules for window in windows(rule, indices)]


def closure(game: Rewriting, indices: Iterable[int]) -> frozenset[int] | None:
    """These indices, and all that moves can make of them."""
    found = frozenset(indices)
    while len(found) <= MOST_INDICES:
        more = found.union(*(window.right for window in all_windows(game, found)))
        if more == found:
            return found
        found = more
    return None


@cache
def mentioned(game: Rewriting) -> frozenset[int] | None:
    """The indices that some move takes or gives."""
    for rule in game.rules:
        indices = free_variables(*(t for t, _ in (rule.takes + rule.gives).runs))
        if indices and not is_contradictory(rule.condition & any_of(v > HIGHEST for v in indices)):
            return None
    moves = all_windows(game, range(1, 2 * HIGHEST))
    return closure(game, (index for window in moves for index in (*window.left, *window.right)))


def from_the_start(game: Rewriting) -> frozenset[int] | None:
    if (start := start_of(game)) is not None and game.sequence.decomposition in functions_in(start):
        return None  # its indices have no bound, however slowly they grow
    return closure(game, (index for size in (*range(1, 30), 1000) for index in game.start(size)))
