"""Settle one block from the blocks that it reads, and check its samples. Threads and Dask workers both call this."""

from collections.abc import Mapping
from typing import Protocol, cast

from zeckproof.errors import TooLarge
from zeckproof.solve import reference
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep.cells import WIDE, blank, count_bits, label, preset
from zeckproof.solve.sweep.job import BITS, Mismatch, Summary, Task
from zeckproof.solve.sweep.ledger import Array
from zeckproof.solve.sweep.list_tables import leaves_of
from zeckproof.solve.sweep.lists import Lists
from zeckproof.solve.sweep.multiset_tables import levels_of
from zeckproof.solve.sweep.multisets import Multisets
from zeckproof.solve.sweep.plan import Block
from zeckproof.solve.sweep.ranking import Ranking


class Tables(Protocol):
    """A game as arrays, with the compiled loops that read them."""

    def mark_stuck(self, wins: Array, block: Block) -> None:
        """Set the bits of the positions that have no move. All are 0 before."""

    def sweep(self, cells: Array, block: Block, measure: Measure, inputs: Mapping[int, Array]) -> None:
        """Finish the cells, given those of each block that this one reads."""


def tables_of(ranking: Ranking, block_size: int) -> Tables:
    return levels_of(ranking) if isinstance(ranking, Multisets) else leaves_of(cast(Lists, ranking), block_size)


def settle(tables: Tables, task: Task, inputs: Mapping[int, Array]) -> tuple[Array, Summary]:
    """The block's cells and its summary. `inputs` has the cells of each block that it reads."""
    block, measure = task.block, task.measure
    cells = blank(block.size, measure)
    if measure == "misere":
        tables.mark_stuck(cells, block)
    for rank, known in task.given.items():
        preset(cells, rank - block.first, measure, known)
    tables.sweep(cells, block, measure, inputs)
    if measure in WIDE and not cells.all():
        what = "a Grundy value" if measure == "grundy" else "the length of a game"
        raise TooLarge(f"{what} does not fit the fast solver's {BITS[measure]} bits: use --engine reference")

    def label_of(rank: int) -> int:
        if 0 <= rank - block.first < block.size:
            return label(cells, rank - block.first, measure)
        for source, _, there, length in block.reads:
            if 0 <= rank - source - there < length:
                return label(inputs[source], rank - source, measure)
        raise Mismatch(f"the sweep missed a move to the position of rank {rank:,}, so it gives no result")

    for rank, options in task.samples.items():
        if label_of(rank) != reference.RULES[measure]([label_of(option) for option in options]):
            raise Mismatch(f"the position of rank {rank:,} disagrees with its options, so the sweep gives no result")
    losing = 0 if measure in WIDE else block.size - count_bits(cells, block.size)
    return cells, Summary(losing, [label_of(rank) for rank in task.asked])
