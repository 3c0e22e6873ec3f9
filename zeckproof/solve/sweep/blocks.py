"""Settle one block from the blocks that it reads, and check its samples. Threads and Dask workers both call this."""

from collections.abc import Mapping

import numpy as np

from zeckproof.errors import TooLarge
from zeckproof.solve import reference
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep import loops
from zeckproof.solve.sweep.job import BITS, Mismatch, Summary, Task
from zeckproof.solve.sweep.ledger import Array, cell_type
from zeckproof.solve.sweep.plan import Block
from zeckproof.solve.sweep.steps import Steps

SPARE_WORDS = 3  # the compiled loop reads, and ors zeros into, the words just past a run

_WIDE = {"grundy": loops.GRUNDY, "longest": loops.LONGEST, "shortest": loops.SHORTEST}


def settle(tables: Steps, task: Task, inputs: Mapping[int, Array]) -> tuple[Array, Summary]:
    """The block's cells and its summary. `inputs` has the cells of each block that it reads."""
    block, measure = task.block, task.measure
    if measure in _WIDE:
        cells, losing = _wide_cells(tables, block, measure, inputs), 0
    else:
        cells, losing = _bits(tables, block, measure == "misere", inputs)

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
    return cells, Summary(losing, [label_of(rank) for rank in task.asked])


def label(cells: Array, place: int, measure: Measure) -> int:
    """A cell as the reference solver would label its position."""
    if measure not in _WIDE:
        return int(cells[place // 64]) >> place % 64 & 1
    cell = int(cells[place])
    if measure == "grundy":
        return cell.bit_length() - 1
    return cell - 1 if measure == "longest" else (1 << BITS[measure]) - 1 - cell


def _stack(tables: Steps) -> Array:
    return np.empty((len(tables.counts), 3), np.uint64)


def _bits(tables: Steps, block: Block, misere: bool, inputs: Mapping[int, Array]) -> tuple[Array, int]:
    wins = np.zeros(block.size // 64 + SPARE_WORDS, np.uint64)
    common = (tables.span(block), tables.steps, tables.near, tables.far)
    if misere and all(read.length < block.size for read in block.reads):
        # Some positions may have no move, and those win.
        zeros = np.zeros_like(wins)
        for read in block.reads:
            loops.win_by_moves(wins, read.here, zeros, 0, read.length)
        loops.sweep_bits(wins, zeros, *common, tables.stuck, _stack(tables))
        np.invert(wins, out=wins)
    for source, here, there, length in block.reads:
        loops.win_by_moves(wins, here, inputs[source], there, length)
    return wins, int(loops.sweep_bits(wins, wins, *common, tables.stuck[:0], _stack(tables)))


def _wide_cells(tables: Steps, block: Block, measure: Measure, inputs: Mapping[int, Array]) -> Array:
    cells, kind = np.zeros(block.size, cell_type(measure)), _WIDE[measure]
    for source, here, there, length in block.reads:
        loops.gather(cells, here, inputs[source], there, length, kind)
    span = tables.span(block)
    loops.sweep_cells(cells, kind, span, tables.steps, tables.option_starts, tables.options, _stack(tables))
    if not cells.all():
        what = "a Grundy value" if measure == "grundy" else "the length of a game"
        raise TooLarge(f"{what} does not fit the fast solver's {BITS[measure]} bits: use --engine reference")
    return cells
