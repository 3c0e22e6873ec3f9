"""Many random games, in batches on all cores. The games themselves are played by a compiled `Player`."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.random import Generator

from zeckproof import progress
from zeckproof.errors import TooLarge
from zeckproof.games.rules import Position
from zeckproof.solve.counting.heaviest import Ints
from zeckproof.solve.sweep.job import THREADS

BATCH = 100_000  # terms in the starts of one batch of games, which has a stream of random numbers to itself
WAVE = 64  # batches handed out at once
MOST_TERMS = 1_000_000  # in a position
ENDLESS, OVERGROWN = -1, -2  # in place of a game's length

Player = Callable[[Generator, Ints, Ints], None]  # from a stream and `limit`, fills in the lengths


def play_many(player: Player, start: Position, games: int, seed: int, threads: int | None) -> Counter[int]:
    """How many of the games have each length."""
    most_moves = 1_000_000 + 100 * len(start)
    size = max(1, BATCH // max(1, len(start)))
    limit = np.array([most_moves])  # lowered to stop the games in hand

    def batch(first: int) -> Ints:
        stream = np.random.default_rng([seed < 0, len(start), first, abs(seed)])
        lengths = np.zeros(min(size, games - first), np.int64)
        player(stream, limit, lengths)
        return lengths

    found = Counter[int]()
    pool = ThreadPoolExecutor(threads or THREADS)
    try:
        player(np.random.default_rng(0), limit, np.zeros(0, np.int64))  # compile here, where Ctrl-C is heard
        with progress.task("random games", games) as advance:
            for wave in range(0, games, WAVE * size):
                for lengths in pool.map(batch, range(wave, min(games, wave + WAVE * size), size)):
                    found.update(dict(zip(*(a.tolist() for a in np.unique_counts(lengths)), strict=True)))
                    if ENDLESS in found:
                        raise TooLarge(f"a random game has not ended after {most_moves:,} moves: the rules may cycle")
                    if OVERGROWN in found:
                        raise TooLarge(f"a random game has grown past {MOST_TERMS:,} terms")
                    advance(len(lengths))
    finally:
        limit[0] = -1
        pool.shutdown(cancel_futures=True)
    return found
