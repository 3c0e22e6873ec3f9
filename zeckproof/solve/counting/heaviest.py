"""The heaviest path of the counting game, compiled. Importing this module imports numba."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from zeckproof import progress
from zeckproof.games.rules import Counts
from zeckproof.solve.compiling import compiled
from zeckproof.solve.counting.counts import CountingGame

BITS = 63  # moves to a word, so that no word is negative
CHUNK = 1 << 20  # positions between chances to show progress or be interrupted

Ints = NDArray[np.int64]


class Arrays(NamedTuple):
    """A counting game as arrays. A set of moves is a row of words, with one bit a move."""

    allowed: Ints  # [word, index, copies]: the moves that this count allows; the last column serves all larger counts
    span: Ints  # [move]: its lowest index, its highest, and the constant part of its weight
    change: Ints  # [move, index]
    weight: Ints  # [move, index]: what each copy adds to the weight


@lru_cache(maxsize=64)
def arrays(game: CountingGame) -> Arrays:
    indices, words = range(game.top + 1), range(len(game.moves) // BITS + 1)
    allowed = [[[(moves >> BITS * word) % (1 << BITS) for moves in row] for row in game.allowed] for word in words]
    span = [(move.span[0], move.span[-1], move.weight[0]) for move in game.moves]
    change = [[move.change.get(k, 0) for k in indices] for move in game.moves]
    weight = [[move.weight[1].get(k, 0) for k in indices] for move in game.moves]
    return Arrays(
        np.array(allowed, np.int64),
        np.array(span, np.int64).reshape(-1, 3),
        np.array(change, np.int64).reshape(-1, len(indices)),
        np.array(weight, np.int64).reshape(-1, len(indices)),
    )


def heaviest_path(game: CountingGame, start: Counts, ways: list[list[int]]) -> int:
    """The greatest weight of a game from `start`. `ways[k][r]` counts the multisets of total r on indices up to k.

    Positions are ranked with the count of the highest index most significant. Every move raises the rank, so one
    descending pass settles them all. With r(k) the value held by indices up to k, the rank is, but for a constant,
    Σ ways[k][r(k)] − ways[k + 1][r(k)] over k < top.
    """
    values, total = np.array(game.values, np.int64), len(ways[0]) - 1
    part: Ints = np.array(ways[:-1], np.int64) - np.array(ways[1:], np.int64)
    counts, held = np.zeros((2, game.top + 1), np.int64)
    held[game.top] = total
    for k in range(game.top, 0, -1):  # the greedy decomposition has the last rank
        counts[k], held[k - 1] = divmod(held[k], values[k])
    last = ways[-1][total] - 1
    at_start = np.cumsum([start.get(k, 0) * value for k, value in enumerate(game.values)])
    goal = last + sum(int(part[k, at_start[k]] - part[k, held[k]]) for k in range(1, game.top))
    best = np.empty(last + 1, np.int32)
    allowed, span, change, weight = arrays(game)
    shift = np.cumsum(change * values, axis=1)
    with progress.task("positions of the counting game", last + 1 - goal) as advance:
        for first in range(last, goal - 1, -CHUNK):
            stop = max(first - CHUNK, goal - 1)
            _settle(allowed, span, shift, weight, part, values, counts, held, best, first, stop)
            advance(first - stop)
    return int(best[goal])


@compiled
def _settle(
    allowed: Ints,
    span: Ints,
    shift: Ints,
    weight: Ints,
    part: Ints,
    values: Ints,
    counts: Ints,
    held: Ints,
    best: NDArray[np.int32],
    first: int,
    stop: int,
) -> None:
    """Settle the ranks from `first`, whose position is in `counts` and `held`, down to but not including `stop`."""
    words, width, levels = allowed.shape
    # From one position to the next only low counts change. above[word, k] keeps what those from k up allow.
    above = np.full((words, width + 1), -1, np.int64)
    high = width - 1
    for rank in range(first, stop, -1):
        heaviest = 0
        for word in range(words):
            legal = above[word, high + 1]
            for k in range(high, 0, -1):
                legal &= allowed[word, k, min(counts[k], levels - 1)]
                above[word, k] = legal
            while legal:
                move = word * BITS + trailing_zeros(legal)
                legal &= legal - 1
                last = span[move, 1]
                gain, there = span[move, 2] + weight[move, last] * counts[last], rank
                for k in range(span[move, 0], last):
                    gain += weight[move, k] * counts[k]
                    there += part[k, held[k] + shift[move, k]] - part[k, held[k]]
                heaviest = max(heaviest, gain + best[there])
        best[rank] = heaviest
        if rank:  # the position before: break up the least term other than a one, and refill greedily
            high = 2
            while not counts[high]:
                high += 1
            counts[high] -= 1
            held[high - 1] += values[high]
            for k in range(high - 1, 0, -1):
                counts[k] = held[k] // values[k]
                held[k - 1] = held[k] - counts[k] * values[k]
