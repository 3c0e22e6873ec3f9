"""Games in which every legal move is equally likely. Two rules that reach the same position are one move."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any

from zeckproof import progress
from zeckproof.errors import InputError, TooLarge
from zeckproof.games.protocol import AnyGame
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import playing
from zeckproof.solve.counting.counts import top_index, windows_up_to
from zeckproof.solve.exploring import explore
from zeckproof.solve.sampling.distribution import Distribution
from zeckproof.solve.sizing import expected_positions

MOST_GAMES = 10**10
LONGEST_SAMPLED = 100_000  # terms in the start
MOST_EXACT = 250_000  # positions
MOST_BITS = 14_000  # in a denominator: Python writes out no longer integer


def check_size(game: AnyGame, start: Any, games: int | None) -> None:
    """Raise now what `sample` would raise for so many games, or `exact` for None."""
    if games is None:
        if game.size(start) > playing.LONGEST_PLAYED or (expected_positions(game, start) or 0) > MOST_EXACT:
            raise _too_many_positions()
    elif not 1 <= games <= MOST_GAMES:
        raise InputError(f"the number of games must be from 1 to {MOST_GAMES:,}, not {games:,}")
    elif game.size(start) > LONGEST_SAMPLED:
        raise TooLarge(f"random games start from at most {LONGEST_SAMPLED:,} terms, not {game.size(start):,}")


def sample(game: AnyGame, start: Any, games: int, seed: int, threads: int | None = None) -> Distribution:
    """The lengths of so many random games. They depend on the seed, and not on the number of threads."""
    check_size(game, start, games)
    lengths = isinstance(game, Rewriting) and _by_table(game, start, games, seed, threads)
    lengths = lengths or _move_by_move(game, start, games, seed)
    return Distribution(dict(sorted(lengths.items())), games)


def _by_table(game: Rewriting, start: Position, games: int, seed: int, threads: int | None) -> Counter[int] | None:
    windows = windows_up_to(game, top := top_index(game, game.value(start)))
    if windows is None or any(game.position(w.left) == game.position(w.right) for w in windows):
        return None
    from zeckproof.solve.sampling.sampler import play_many

    return play_many(game, windows, top, start, games, seed, threads)


def _move_by_move(game: AnyGame, start: Any, games: int, seed: int) -> Counter[int]:
    seeds, lengths = random.Random(str(seed)), Counter[int]()
    with progress.task("random games", games) as advance:
        for _ in range(games):
            lengths[sum(1 for _ in playing.play(game, start, "random", {}, seeds.getrandbits(64)))] += 1
            advance(1)
    return lengths


def exact(game: AnyGame, start: Any) -> Distribution:
    """The chance of each length, by following the chance of each position after each number of moves."""
    check_size(game, start, None)
    options = _graph(game, start)
    chances, scale, ends = {0: 1}, 1, {}  # after `moves` moves, position k has the chance chances[k] / scale
    moves = 0
    with progress.task("moves, with exact chances") as advance:
        while chances:
            if ended := sum(chance for k, chance in chances.items() if not options[k]):
                ends[moves] = Fraction(ended, scale)
            factor = lcm(*{len(options[k]) for k in chances if options[k]})
            later: dict[int, int] = defaultdict(int)
            for k, chance in chances.items():
                share = chance * (factor // (len(options[k]) or 1))
                for option in options[k]:
                    later[option] += share
            chances, scale, moves = later, scale * factor, moves + 1
            if scale.bit_length() > MOST_BITS:
                raise TooLarge(f"the exact chances have grown past {MOST_BITS:,} bits: leave out --exact to sample")
            advance(1)
    return Distribution(ends, None)


def _graph(game: AnyGame, start: Any) -> dict[int, list[int]]:
    """The options of each position, by number, with the start as 0. Raises if the game need not end."""
    numbers, options = {start: 0}, {}

    def successors(position: Any) -> Sequence[Any]:
        found = game.successors(position)
        options[numbers[position]] = [numbers.setdefault(option, len(numbers)) for option in found]
        if len(numbers) > MOST_EXACT:
            raise _too_many_positions()
        return found

    explore(game, start, len, successors)
    return options


def _too_many_positions() -> TooLarge:
    return TooLarge(f"exact chances are for games of at most {MOST_EXACT:,} positions: leave out --exact to sample")
