"""The sweep cut into blocks. Each is a run of positions that share a suffix, and reads slices of earlier blocks."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from zeckproof.solve.sweep.ranking import Ranking, Suffix


class Read(NamedTuple):
    """A run of moves out of a block. `here` counts from that block's first rank, and `there` from `source`.

    Among multisets the moves are too scattered to list, and a read is only a stretch of ranks in which some end.
    """

    source: int
    here: int
    there: int
    length: int


@dataclass(frozen=True)
class Block:
    """A piece of the ranking. A block is known by its first rank."""

    first: int
    size: int
    suffix: Suffix
    reads: tuple[Read, ...]

    @property
    def inputs(self) -> list[int]:
        return sorted({read.source for read in self.reads})


Plan = Mapping[int, Block]  # highest ranks first, which is an order to work in


def plan(ranking: Ranking, start: int, most: int) -> Plan:
    """Blocks of at most `most` positions: the one that holds rank `start`, and all that it needs."""
    pieces = list(ranking.pieces(start, most))[::-1]
    firsts = [first for first, _, _, _ in pieces]
    blocks, wanted = {}, {firsts[0]}
    for first, size, suffix, runs in pieces:
        if first in wanted:
            reads = []
            for here, there, length in runs:
                met = slice(bisect_right(firsts, there) - 1, bisect_right(firsts, there + length - 1))
                for source, held, _, _ in pieces[met]:
                    low, high = max(there, source), min(there + length, source + held)
                    reads.append(Read(source, here + low - there - first, low - source, high - low))
            blocks[first] = Block(first, size, suffix, tuple(reads))
            wanted.update(read.source for read in reads)
    return dict(reversed(blocks.items()))


def most_alive(blocks: Plan, ahead: int) -> int:
    """The most positions held at once, if no block is begun until all but the last `ahead` before it are done."""
    last_reader = {first: turn for turn, block in enumerate(blocks.values()) for first in (block.first, *block.inputs)}
    released = [0] * len(blocks)
    for first, turn in last_reader.items():
        released[turn] += blocks[first].size
    begun = list(accumulate(block.size for block in blocks.values()))
    gone = accumulate(released[:-1], initial=0)
    return max(begun[min(turn + ahead, len(begun) - 1)] - size for turn, size in enumerate(gone))


def remaining(blocks: Plan, done: Iterable[int], at_hand: Iterable[int]) -> list[Block]:
    """The blocks not done, and those done but no longer at hand that they need, in the plan's order."""
    wanted, kept = blocks.keys() - set(done), set(at_hand)
    for block in reversed(list(blocks.values())):
        if block.first in wanted:
            wanted.update(source for source in block.inputs if source not in kept)
    return [block for block in blocks.values() if block.first in wanted]
