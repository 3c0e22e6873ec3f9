"""What the compiled loops need to know about a game on multisets. multisets.py explains levels, lines and planes."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep import multiset_loops
from zeckproof.solve.sweep.cells import WIDE
from zeckproof.solve.sweep.ledger import Array
from zeckproof.solve.sweep.multiset_loops import Lines, Moves, Nodes
from zeckproof.solve.sweep.multisets import LINE, CountChange, Multisets
from zeckproof.solve.sweep.plan import Block

_BELOW = np.array([(1 << k) - 1 for k in range(65)], np.uint64)


class Levels(NamedTuple):
    nodes: Nodes
    moves: Moves
    lines: Lines

    def mark_stuck(self, wins: Array, block: Block) -> None:
        multiset_loops.mark_stuck(wins, block.first, block.first + block.size, self.nodes, self.moves)

    def sweep(self, cells: Array, block: Block, measure: Measure, inputs: Mapping[int, Array]) -> None:
        kind, here = WIDE.get(measure), (block.first, block.first + block.size)
        for source, _, there, length in block.reads:
            stretch = (source, source + there, source + there + length)
            multiset_loops.sweep(cells, here, inputs[source], stretch, *self, kind)
        multiset_loops.sweep(cells, here, cells, (block.first, *here), *self, kind)


def levels_of(ranking: Multisets) -> Levels:
    # A node that is larger than the whole ranking is never met.
    ways = np.array([[min(size, ranking.size) for size in row] for row in ranking.ways], np.int64)
    own, inner = (ways, -ways) if ranking.rising else (0 * ways, np.diff(ways, axis=0, prepend=0))
    nodes = Nodes(np.array(ranking.worth), ways, own, inner, ranking.rising)

    steps = sorted(ranking.steps, key=lambda step: (step.lowest > LINE, step.highest, step.taken[-1]))
    on_lines = [step for step in steps if step.lowest <= LINE]
    takes, taken, given = (
        np.array([getattr(step, side) for step in steps], np.int64).reshape(-1, ranking.top + 1)
        for side in ("takes", "taken", "given")
    )
    spans = [(step.lowest, step.highest, step.taken.index(step.taken[-1])) for step in steps]
    keys = [(step.lowest > LINE) * (ranking.top + 2) + step.highest for step in steps]
    starts = np.searchsorted(keys, np.arange(2 * (ranking.top + 2))).reshape(2, -1)
    moves = Moves(takes, taken, given, np.array(spans, np.int64).reshape(-1, 3), starts)
    return Levels(nodes, moves, _lines(nodes, on_lines))


def _lines(nodes: Nodes, steps: list[CountChange]) -> Lines:
    sizes, begins = nodes.ways[LINE], nodes.inner[LINE + 1]
    words = -(-sizes // 64)
    starts = np.concatenate([[0], np.cumsum(words)])
    room = np.repeat(np.arange(len(sizes)), words)
    place = 64 * (starts[room + 1] - 1 - np.arange(len(room)))  # in its line
    rows = np.column_stack([(begins[room] + place).view(np.uint64), _BELOW[np.minimum(sizes[room] - place, 64)]])
    entries = np.zeros((len(room), len(steps), 3), np.uint64)
    for number, step in enumerate(steps):
        rest = np.maximum(room - step.taken[LINE], 0)
        length = np.where(room >= step.taken[LINE], sizes[rest], 0)
        after = np.minimum(rest + step.given[LINE], len(sizes) - 1)
        # The positions that hold too few of the terms that the rank grows with come first.
        here, there = (
            sizes[whole] - sizes[np.minimum(rest + (side[1] if nodes.rising else side[2] - side[1]), whole)]
            for whole, side in ((room, step.taken), (after, step.given))
        )
        legal = _BELOW[np.clip(here + length - place, 0, 64)] & ~_BELOW[np.clip(here - place, 0, 64)]
        near = legal & _BELOW[np.clip(64 - (there - here), 0, 64)] if step.highest <= LINE else 0
        entries[:, number, 0] = legal ^ near
        entries[:, number, 1] = (begins[after] + place + there - here).view(np.uint64)
        entries[:, number, 2] = near
    return Lines(starts.astype(np.uint64), rows, entries)
