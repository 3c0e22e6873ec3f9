"""The reference solver on a rewriting game: sized up before it starts, and watched while it runs."""

from collections.abc import Callable, Sequence
from functools import cache

from zeckproof import progress
from zeckproof.errors import TooLarge, ZeckproofError
from zeckproof.games.positions import show_position
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import memory, reference
from zeckproof.solve.reference import Cycle, Label

LARGEST_COUNTED = 2000  # past this total, the count for this total stands in as a lower bound
STRIDE = 4096

Moves = Callable[[Position], Sequence[Position]]


class Unbounded(ZeckproofError):
    """Positions keep growing, so the search would not end."""


def positions_of_total(game: Rewriting, total: int) -> int:
    """How many lists, or multisets, of terms have this total value."""
    parts = [game.sequence(index) for index in game.sequence.indices_up_to(total)]
    ways = [1] + [0] * total
    if game.ordered:
        for n in range(1, total + 1):
            ways[n] = sum(ways[n - part] for part in parts if part <= n)
    else:
        for part in parts:
            for n in range(part, total + 1):
                ways[n] += ways[n - part]
    return ways[total]


def _bytes_each(game: Rewriting, start: Position) -> int:
    # A tuple and its entry in a dict that is being doubled. Positions have about half the terms of n ones.
    return 200 + 4 * len(start)


@cache
def _reaches_most(game: Rewriting) -> bool:
    """Whether games from a few ones reach most positions of their total, so that counting those is an estimate."""
    n = next((n for n in range(2, 60) if positions_of_total(game, n * game.sequence(1)) > 300), 60)
    return 2 * len(_label(game, (1,) * n, game.successors, len, None)) > positions_of_total(game, n * game.sequence(1))


def expected_positions(game: Rewriting, start: Position) -> int | None:
    """About how many positions a search from `start` meets, if that can be told without searching."""
    if set(start) != {1} or len(start) < 12 or not _reaches_most(game):
        return None
    return min(positions_of_total(game, min(game.value(start), LARGEST_COUNTED)), 10**30)


def require_room(game: Rewriting, start: Position) -> int | None:
    """Refuse a search that will not fit. Returns `expected_positions`."""
    positions = expected_positions(game, start)
    if positions is not None:
        cut = positions == 10**30 or game.value(start) > LARGEST_COUNTED
        job = f"searching {'more than' if cut else 'the'} {positions:.3g} positions for n = {len(start)}"
        memory.require(positions * _bytes_each(game, start), job, at_least=cut)
    return positions


def explore(
    game: Rewriting, start: Position, rule: Callable[[list[Label]], Label], moves: Moves | None = None
) -> dict[Position, Label]:
    """`reference.label` from `start`, by all the game's moves or only by `moves`."""
    return _label(game, start, moves or game.successors, rule, None if moves else require_room(game, start))


def _label(
    game: Rewriting, start: Position, moves: Moves, rule: Callable[[list[Label]], Label], expected: int | None
) -> dict[Position, Label]:
    # A position past these sizes, and worth more than the start, is taken to be growing without end.
    most_terms, highest = 4 * len(start) + 100, max(start, default=0) + 500
    met = work = 0

    def watched(position: Position) -> Sequence[Position]:
        nonlocal met, work
        large = len(position) > most_terms or max(position, default=0) > highest
        if large and game.value(position) > game.value(start):
            raise Unbounded(
                f"the game seems to grow without end: a rule raises the value, and play from {len(start)} terms "
                f"reached {len(position)} terms with indices up to {max(position)}"
            )
        options = moves(position)
        met, work = met + 1, work + len(options) * len(position)
        if met == STRIDE or work > 1000 * STRIDE:
            advance(met)
            met = work = 0
            if (free := memory.available()) < reserve:
                raise TooLarge(f"the search has filled the memory at hand: {memory.show_bytes(free)} is left")
        return options

    reserve = memory.available() // 4  # a dict that doubles needs room for both tables
    with progress.task("searching", expected) as advance:
        try:
            return reference.label(start, watched, rule)
        except Cycle as cycle:
            raise Cycle(cycle.positions, " → ".join(show_position(p, game) for p in cycle.positions)) from None
