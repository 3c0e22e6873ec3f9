"""What the compiled loop needs to know about an ordered game: the steps for each suffix, and the moves in each leaf.

A leaf is a run of positions so short that the compiled loop settles them one by one.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep import list_loops
from zeckproof.solve.sweep.cells import WIDE
from zeckproof.solve.sweep.ledger import Array
from zeckproof.solve.sweep.list_loops import DESCEND, LEAF, LEAF_WORDS, MOVES
from zeckproof.solve.sweep.lists import Lists
from zeckproof.solve.sweep.plan import Block
from zeckproof.solve.sweep.ranking import Suffix


class Steps(NamedTuple):
    """A step is a row of `steps`, and its ranks count from the first position with its suffix:

    (MOVES, here, there, length)  a run of moves into positions that are settled
    (DESCEND, offset, step, end)  do the steps from `step` up to `end`, for a longer suffix that begins at `offset`
    (LEAF, offset, row, length)   settle a leaf, whose positions have the rows from `row` on in the tables below
    """

    counts: list[int]
    steps: Array
    spans: dict[Suffix, tuple[int, int]]  # the steps of each suffix
    option_starts: Array  # for each row, where its entries in `options` begin
    options: Array  # the places in the leaf that a position can move to
    near: Array  # for each row, the bits of its own word that can move to it, and its own
    far: Array  # the same for the words of the leaf, counting down from its own
    stuck: Array  # a bit for each row: it has no move within its leaf

    def span(self, block: Block) -> tuple[int, int, int]:
        """The steps that settle a block, and the number of positions with its suffix that lie below it."""
        below = self.counts[block.suffix.room] - block.size
        step, end = self.spans[block.suffix]
        return step, step + int(np.count_nonzero(self.steps[step:end, 1] >= below)), below

    def _stack(self) -> Array:
        return np.empty((len(self.counts), 3), np.uint64)

    def mark_stuck(self, wins: Array, block: Block) -> None:
        if all(read.length < block.size for read in block.reads):
            zeros = np.zeros_like(wins)
            for read in block.reads:
                list_loops.read_bits(wins, read.here, zeros, 0, read.length)
            self._sweep_bits(wins, zeros, block, self.stuck)
            np.invert(wins, out=wins)

    def sweep(self, cells: Array, block: Block, measure: Measure, inputs: Mapping[int, Array]) -> int:
        if measure not in WIDE:
            for source, here, there, length in block.reads:
                list_loops.read_bits(cells, here, inputs[source], there, length)
            return self._sweep_bits(cells, cells, block, self.stuck[:0])
        for source, here, there, length in block.reads:
            list_loops.read_cells(cells, here, inputs[source], there, length, WIDE[measure])
        moves = (self.steps, self.option_starts, self.options)
        list_loops.sweep_cells(cells, WIDE[measure], self.span(block), *moves, self._stack())
        return 0

    def _sweep_bits(self, wins: Array, settled: Array, block: Block, stuck: Array) -> int:
        moves = (self.steps, self.near, self.far, stuck)
        return int(list_loops.sweep_bits(wins, settled, self.span(block), *moves, self._stack()))


def steps_of(ranking: Lists, block_size: int) -> Steps:
    leaf_size = min(block_size, 64 * LEAF_WORDS)

    def moves_from(suffix: Suffix, first: int) -> Array:
        """A row (here, there) for each move that leaves the suffix alone, from the rank `first` up."""
        parts = [np.empty((0, 2), np.int64)]
        for offset, longer, runs in ranking.branches(suffix):
            if offset >= first:
                parts.append(all_moves[longer] + offset)
                parts += [np.arange(length)[:, None] + (here, there) for here, there, length in runs]
        return np.concatenate(parts) - first

    levels: list[set[Suffix]] = [set() for _ in range(ranking.total)] + [{Suffix(ranking.total)}]
    for level in reversed(levels):
        for branch in (branch for suffix in level for branch in ranking.branches(suffix)):
            levels[branch.suffix.room].add(branch.suffix)

    all_moves: dict[Suffix, Array] = {}
    steps: list[tuple[int, ...]] = []
    spans: dict[Suffix, tuple[int, int]] = {}
    leaves, rows = [], 0
    for suffix in (suffix for level in levels for suffix in sorted(level)):
        begin, tail = len(steps), ranking.tail(suffix, leaf_size)
        if length := ranking.counts[suffix.room] - tail:
            steps.append((LEAF, tail, rows, length))
            moves = moves_from(suffix, tail)
            if not tail:
                all_moves[suffix] = moves
            leaves.append(np.column_stack([moves, moves + rows]))
            rows += -(-length // 64) * 64
        for offset, longer, runs in ranking.branches(suffix):
            if offset < tail:
                steps += [(MOVES, *run) for run in runs]
                steps.append((DESCEND, offset, *spans[longer]))
        spans[suffix] = (begin, len(steps))

    here, there, here_row, there_row = np.concatenate(leaves).astype(np.uint64).T
    far = np.zeros((rows, LEAF_WORDS), np.uint64)
    np.bitwise_or.at(far, (there_row, there // 64 - here // 64), np.uint64(1) << here % 64)
    near = far[:, 0] | np.uint64(1) << np.arange(rows, dtype=np.uint64) % 64
    order = np.argsort(here_row)
    option_starts = np.searchsorted(here_row[order], np.arange(rows + 1, dtype=np.uint64)).astype(np.uint32)
    options = there[order].astype(np.uint16)
    stuck = np.packbits(np.append(np.diff(option_starts) == 0, [False] * 128), bitorder="little").view("<u8")
    return Steps(ranking.counts, np.array(steps, np.uint64), spans, option_starts, options, near, far, stuck)
