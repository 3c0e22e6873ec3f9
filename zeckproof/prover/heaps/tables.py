"""The small positions of a heap game, solved. Every guess is made from these."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from zeckproof.errors import TooLarge
from zeckproof.games.heaps import Heaps, Sizes
from zeckproof.kernel.terms import INT, subterms
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.proposals import searched_once
from zeckproof.solve import heap_tables
from zeckproof.solve.reference import Measure

if TYPE_CHECKING:  # numpy is slow to load, and most commands do without it
    import numpy as np
    from numpy.typing import NDArray

MOST_STEPS = 600_000_000  # choices tried, for one table


class Sample(NamedTuple):
    """Positions, one to a row and those with the fewest stones first, and whether each has some property."""

    positions: NDArray[np.int64]
    marked: NDArray[np.bool_]

    def listed(self) -> list[tuple[Sizes, bool]]:
        return list(zip(map(tuple, self.positions.tolist()), self.marked.tolist(), strict=True))


@searched_once
def _labels(game: Heaps, side: int, measure: Measure) -> NDArray[np.int32]:
    with suppress(TooLarge):  # a failure is remembered, and must not keep the table that it came from
        return heap_tables.table(game, side, measure, MOST_STEPS).copy()
    raise NotProved(f"the positions with heaps below {side} are too much work to solve")


def labels(game: Heaps, side: int, grundy: bool = False) -> NDArray[np.int32]:
    """0 at each lost position whose heaps are below `side`, more at a won one, and less where there is none."""
    return _labels(game, side, "grundy" if grundy else "misere" if game.misere else "normal")


def lost_positions(game: Heaps, side: int) -> Sample:
    import numpy as np

    table = labels(game, side)
    positions = np.argwhere(table >= 0)
    positions = positions[np.argsort(positions.sum(axis=1), kind="stable")]
    return Sample(positions, table[tuple(positions.T)] == 0)


def small_side(game: Heaps) -> int:
    """The side of a table that takes a moment."""
    return {1: 300, 2: 28, 3: 12, 4: 8, 5: 5}.get(len(game.heaps), 4)


def side_to_show(game: Heaps) -> int:
    """`small_side`, or less if moves lead so far that its table is too much work. Raises NotProved if all are."""
    small = small_side(game)
    for side in (small, small // 2):
        with suppress(NotProved):
            return len(labels(game, side))
    return len(labels(game, max(2, small // 5)))


def numbers_in(game: Heaps) -> list[int]:
    """The constants of the rules, without their signs. Periods and thresholds tend to lie near them."""
    parts = subterms(game.where, *(term for kind in game.kinds for term in (kind.when, *kind.after)))
    return sorted({abs(part.label) for part in parts if part.op == "const" and part.sort == INT})
