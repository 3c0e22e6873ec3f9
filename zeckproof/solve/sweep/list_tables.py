"""What the compiled loops need to know about an ordered game: the moves in each kind of leaf, and the schedules.

list_schedules.py explains leaves and batches. A stretch is as much of a block as one schedule covers.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep import list_loops
from zeckproof.solve.sweep.cells import FULL, WIDE, ZERO
from zeckproof.solve.sweep.ledger import Array
from zeckproof.solve.sweep.list_loops import LEAF_WORDS, place_in_tile
from zeckproof.solve.sweep.list_schedules import LANES, Kind, Schedule, cut_up, schedule_of
from zeckproof.solve.sweep.lists import Lists
from zeckproof.solve.sweep.plan import Block
from zeckproof.solve.sweep.ranking import Suffix

STRETCH = 2**25  # positions at most. More would fill the batches better, but a schedule takes a bit for each


@dataclass(frozen=True, eq=False)
class ListTables:
    ranking: Lists
    leaf_size: int
    kinds: dict[Suffix, Kind]  # of the leaf at the top of each suffix
    moves: Array  # (here, there), as places in a leaf
    tile_moves: Array  # the same, as places in a tile

    def mark_stuck(self, wins: Array, block: Block) -> None:
        if all(read.length < block.size for read in block.reads):
            zeros = np.zeros_like(wins)
            for read in block.reads:
                list_loops.read_bits(wins, read.here, zeros, 0, read.length)
            self._sweep_bits(wins, zeros, block, FULL)
            np.invert(wins, out=wins)

    def sweep(self, cells: Array, block: Block, measure: Measure, inputs: Mapping[int, Array]) -> None:
        if measure not in WIDE:
            for source, here, there, length in block.reads:
                list_loops.read_bits(cells, here, inputs[source], there, length)
            self._sweep_bits(cells, cells, block, ZERO)
            return
        for source, here, there, length in block.reads:
            list_loops.read_cells(cells, here, inputs[source], there, length, WIDE[measure])
        for first, runs, schedule in self._stretches(block):
            for here, there, length in runs:
                list_loops.read_cells(cells, here, cells, there, length, WIDE[measure])
            list_loops.sweep_cells(cells[first:], WIDE[measure], tuple(schedule), self.moves)

    def _sweep_bits(self, wins: Array, settled: Array, block: Block, always: np.uint64) -> None:
        tile = np.zeros(LANES * LEAF_WORDS, np.uint64)
        for first, runs, schedule in self._stretches(block):
            for here, there, length in runs:
                list_loops.read_bits(wins, here, settled, there, length)
            list_loops.sweep_bits(wins, settled, first, tuple(schedule), self.tile_moves, always, tile)

    def _stretches(self, block: Block) -> Iterator[tuple[int, list[list[int]], Schedule]]:
        """From the highest down: the first rank, the runs of moves into higher stretches, and the schedule."""
        if block.size <= STRETCH:
            yield 0, [], _schedule(self, block.suffix, block.size)
            return
        firsts, suffixes, suffix_of, runs, starts = cut_up(self.ranking, block.suffix, block.size, STRETCH)
        for k in reversed(range(len(suffix_of))):
            schedule = _schedule(self, suffixes[suffix_of[k]], int(firsts[k + 1] - firsts[k]))
            yield int(firsts[k]), runs[starts[k] : starts[k + 1]].tolist(), schedule


@lru_cache(maxsize=32)
def _schedule(tables: ListTables, suffix: Suffix, size: int) -> Schedule:
    return schedule_of(cut_up(tables.ranking, suffix, size, tables.leaf_size), tables.kinds)


def leaves_of(ranking: Lists, block_size: int) -> ListTables:
    leaf_size = min(block_size, STRETCH, 64 * LEAF_WORDS)

    def moves_from(suffix: Suffix, first: int) -> Array:
        """A row (here, there) for each move that leaves the suffix alone, from the rank `first` up."""
        parts = [np.empty((0, 2), np.int64)]
        for offset, longer, runs in ranking.branches(suffix):
            if offset >= first:
                parts += [np.arange(length)[:, None] + (here - first, there - first) for here, there, length in runs]
                parts.append(all_moves[longer] + (offset - first))
        return np.concatenate(parts)

    levels: list[set[Suffix]] = [set() for _ in range(ranking.total)] + [{Suffix(ranking.total)}]
    for level in reversed(levels):
        for branch in (branch for suffix in level for branch in ranking.branches(suffix)):
            levels[branch.suffix.room].add(branch.suffix)

    all_moves: dict[Suffix, Array] = {}
    distinct: dict[tuple[int, bytes], Kind] = {}
    kinds, rows = {}, 0
    for suffix in (suffix for level in levels for suffix in sorted(level)):
        tail = ranking.tail(suffix, leaf_size)
        moves = moves_from(suffix, tail)
        if not tail:
            all_moves[suffix] = moves
        if (key := (ranking.counts[suffix.room] - tail, moves.astype(np.uint16).tobytes())) not in distinct:
            distinct[key] = Kind(key[0], rows, rows := rows + len(moves))
        kinds[suffix] = distinct[key]
    moves = np.frombuffer(b"".join(written for _, written in distinct), np.uint16).reshape(-1, 2).copy()
    return ListTables(ranking, leaf_size, kinds, moves, place_in_tile(moves))
