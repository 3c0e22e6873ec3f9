"""The reference solver, watched while it runs."""

from collections.abc import Callable, Sequence
from typing import Any

from zeckproof import progress
from zeckproof.errors import TooLarge
from zeckproof.games.protocol import AnyGame
from zeckproof.solve import memory, reference
from zeckproof.solve.reference import Cycle, Label

STRIDE = 4096


def explore(
    game: AnyGame,
    start: Any,
    rule: Callable[[list[Label]], Label],
    moves: Callable[[Any], Sequence[Any]] | None = None,
    expected: int | None = None,
) -> dict[Any, Label]:
    """`reference.label` from `start`, by all the game's moves or only by `moves`."""
    successors, watch = moves or game.successors, game.watch(start)
    met = work = reserve = 0

    def watched(position: Any) -> Sequence[Any]:
        nonlocal met, work, reserve
        watch(position)
        options = successors(position)
        met, work = met + 1, work + len(options) * game.size(position)
        if met == STRIDE or work > 1000 * STRIDE:
            advance(met)
            met = work = 0
            free = memory.available()
            reserve = reserve or 1 + free // 4  # a dict that doubles needs room for both tables
            if free < reserve:
                raise TooLarge(f"the search has filled the memory at hand: {memory.show_bytes(free)} is left")
        return options

    with progress.task("searching", expected) as advance:
        try:
            return reference.label(start, watched, rule)
        except Cycle as cycle:
            raise Cycle(cycle.positions, game.show) from None
