"""Games in which every legal move is equally likely. Two rules that reach the same position are one move."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from zeckproof.solve.sampling.batches import Player

MOST_GAMES = 10**10
LONGEST_SAMPLED = 100_000  # terms in the start
REMEMBERED = 30_000_000  # machine words, about, in the moves that are kept from one game to the next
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
    player = _compiled_player(game, start) if isinstance(game, Rewriting) else None
    if player is None:
        lengths = _move_by_move(game, start, games, seed)
    else:
        from zeckproof.solve.sampling.batches import play_many

        lengths = play_many(player, start, games, seed, threads)
    return Distribution(dict(sorted(lengths.items())), games)


def _compiled_player(game: Rewriting, start: Position) -> "Player | None":
    """None if no table serves the rules. Each import here brings in numba, which takes a while."""
    top = top_index(game, game.value(start))
    windows = windows_up_to(game, top)
    if windows is not None and any(game.position(w.left) == game.position(w.right) for w in windows):
        return None  # played move by move, the cycle is shown
    if windows is not None and game.ordered:
        from zeckproof.solve.sampling.on_lists import on_lists

        return on_lists(game, windows, top, start)
    if windows is not None:
        from zeckproof.solve.sampling.on_multisets import on_multisets

        return on_multisets(game, windows, top, start)
    if not game.ordered:
        from zeckproof.solve.sampling.by_chains import by_chains

        return by_chains(game, start)
    return None


def _move_by_move(game: AnyGame, start: Any, games: int, seed: int) -> Counter[int]:
    seeds = random.Random(str(seed))
    lengths = Counter[int]()
    moves_from = _remembering(game)
    with progress.task("random games", games) as advance:
        for _ in range(games):
            chooser = playing.at_random(moves_from, seeds.getrandbits(64))
            lengths[sum(1 for _ in playing.moves_chosen(game, start, [chooser]))] += 1
            advance(1)
    return lengths


def _remembering(game: AnyGame) -> Callable[[Any], Sequence[Any]]:
    """`game.moves`, kept for the first positions met, since games from one start meet many of them again."""
    known: dict[Any, Sequence[Any]] = {}
    room = REMEMBERED

    def moves_from(position: Any) -> Sequence[Any]:
        nonlocal room
        if position in known:
            return known[position]
        moves = game.moves(position)
        if room > 0:
            known[position] = moves
            room -= (1 + len(moves)) * (30 + game.size(position))
        return moves

    return moves_from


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
