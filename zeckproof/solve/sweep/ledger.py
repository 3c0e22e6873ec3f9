"""Which blocks are done, which are still needed, and where they are kept."""

from collections import Counter
from collections.abc import Collection
from typing import Any

from numpy.typing import NDArray

from zeckproof.errors import ZeckproofError
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep.job import BITS, Summary
from zeckproof.solve.sweep.plan import Block, Plan, remaining

Array = NDArray[Any]


def cell_type(measure: Measure) -> str:
    return "uint64" if BITS[measure] == 1 else f"uint{BITS[measure]}"


class Lost(ZeckproofError):
    """A block that is still needed has gone. The sweep can go on from what its store still has."""


class Store:
    """Keeps blocks in memory."""

    def __init__(self) -> None:
        self.summaries: dict[int, Summary] = {}
        self.cells: dict[int, Array] = {}

    def intact(self) -> Collection[int]:
        """The blocks whose cells are at hand."""
        return list(self.cells)

    def get(self, first: int) -> Array:
        return self.cells[first]

    def put(self, first: int, cells: Array, summary: Summary) -> None:
        self.cells[first], self.summaries[first] = cells, summary

    def release(self, first: int) -> None:
        self.cells.pop(first, None)


class Ledger:
    """The work that a store's contents leave to do. A block is released as soon as its last reader is done."""

    def __init__(self, plan: Plan, store: Store) -> None:
        intact = store.intact()
        self.store, self.blocks = store, remaining(plan, store.summaries, intact)
        self.unfinished = {block.first for block in self.blocks}
        self._readers = Counter(source for block in self.blocks for source in block.inputs)
        self._waiting: list[Block] = []
        self._earliest = self._admitted = 0
        for first in set(intact) - self._readers.keys():
            store.release(first)

    def take(self, ahead: int, ready_only: bool) -> list[Block]:
        """The blocks to begin now: no more than `ahead` past the first unfinished one, which bounds the memory."""
        while self._earliest < len(self.blocks) and self.blocks[self._earliest].first not in self.unfinished:
            self._earliest += 1
        admitted = self._waiting + self.blocks[self._admitted : self._earliest + ahead + 1]
        self._admitted, self._waiting = self._earliest + ahead + 1, []
        taken: list[Block] = []
        for block in admitted:
            (self._waiting if ready_only and self.unfinished.intersection(block.inputs) else taken).append(block)
        return taken

    def finish(self, block: Block) -> list[int]:
        """Note a block as done. Returns the blocks that this releases."""
        self.unfinished.remove(block.first)
        self._readers.subtract(block.inputs)
        released = [first for first in (block.first, *block.inputs) if not self._readers[first]]
        for first in released:
            self.store.release(first)
        return released
