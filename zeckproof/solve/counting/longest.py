"""The longest game, for rules where that is the inversions plus the heaviest path of the counting game."""

from collections import Counter
from functools import lru_cache

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import memory
from zeckproof.solve.counting.counts import CountingGame, counting_game, inversions, multisets_of

LARGEST_COUNTED = 2000  # a total whose multisets no memory holds; weights below it fit 32 bits


def longest_by_counts(game: Rewriting, start: Position) -> int | None:
    """None if there is no counting game, or if the start is a few large terms, which reach few of its positions."""
    total = game.value(start)
    if total > max(300, 3 * len(start)) or game.sequence(1) != 1 or not (counting := counting_game(game, total)):
        return None
    positions = multisets_of(counting.values[1:], min(total, LARGEST_COUNTED))[-1][-1]
    cut = total > LARGEST_COUNTED
    size = f"over {positions:.3g}" if cut else f"{positions:.3g}"
    job = f"the counting game at n = {total}, with {size} positions,"
    memory.require(4 * positions, job, at_least=cut)
    return inversions(start) + _heaviest_path(counting, tuple(sorted(start)))


@lru_cache(maxsize=1024)
def _heaviest_path(game: CountingGame, start: Position) -> int:
    from zeckproof.solve.counting.heaviest import heaviest_path

    return heaviest_path(
        game, Counter(start), multisets_of(game.values[1:], sum(game.values[index] for index in start))
    )
