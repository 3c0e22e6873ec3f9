"""One sweep: what is asked, how it is cut up, and what it needs. Nothing here imports numba."""

import random
from dataclasses import dataclass
from functools import cached_property

from zeckproof.errors import ZeckproofError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import cores
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep.conditions import last_resorts, ranking_of
from zeckproof.solve.sweep.plan import Block, Plan, most_alive, plan

BITS: dict[Measure, int] = {"normal": 1, "misere": 1, "grundy": 32, "shortest": 16, "longest": 16}
SAMPLES = 8  # in each block
ROUGH_BLOCKS = 1024  # a plan with blocks of this share of the positions takes a tenth of a second to make
OVERHEAD = 250_000_000  # bytes: numba, the compiled code and the plan

THREADS = cores.usable()
AHEAD = min(8 * THREADS, 128)  # blocks that may be begun beyond the first unfinished one


class Mismatch(ZeckproofError):
    """The sweep and the plain move code disagree: a fault of the program or of the machine."""


@dataclass(frozen=True)
class Task:
    """A block, and ranks in it to re-derive, each with the ranks that the plain move code says it leads to."""

    block: Block
    measure: Measure
    samples: dict[int, list[int]]
    asked: list[int]
    given: dict[int, int]  # the labels of the ranks whose only moves are last resorts


@dataclass(frozen=True)
class Summary:
    """What outlives a block: how many of its positions lose, and the labels of the ranks asked for."""

    losing: int
    answers: list[int]


class Job:
    """Raises Unserved, with the reason, unless the sweep serves the game at the start's value.

    `block_size` is the most positions in a block. Its default does not depend on the machine, so that a checkpoint
    can be resumed on another.
    """

    def __init__(self, game: Rewriting, start: Position, measure: Measure, block_size: int | None = None) -> None:
        self.game, self.start, self.measure = game, start, measure
        self.ranking = ranking_of(game, game.value(start))
        self.rank = self.ranking.rank(start)
        self.size = self.ranking.size - self.rank  # no ordinary move leads to a lower rank
        resorting, self.searched = last_resorts(game, self.ranking, measure)
        self.given = {self.ranking.rank(position): self.searched[position] for position in resorting}
        megabyte = 2**23 // BITS[measure]
        self.block_size = block_size or max(min(max(self.size // 64, megabyte), 8 * megabyte), self.size // 2**15)

    def __str__(self) -> str:
        digits = str(self.size)
        size = f"{self.size:,}" if len(digits) < 16 else f"{digits[0]}.{digits[1]}e{len(digits) - 1}"
        return f"sweeping {size} positions of n = {self.ranking.total}"

    @cached_property
    def exact(self) -> bool:
        """Whether the positions swept are exactly those that can be reached from the start."""
        return self.rank == 0 and self.ranking.has_one_source()

    @cached_property
    def plan(self) -> Plan:
        return plan(self.ranking, self.rank, self.block_size)

    @cached_property
    def alive(self) -> int:
        """The most bytes of blocks that are needed at once. For a large job it is read off a coarser plan."""
        if self.size // self.block_size <= ROUGH_BLOCKS:
            return self.bytes(most_alive(self.plan, AHEAD))
        rough = plan(self.ranking, self.rank, self.size // ROUGH_BLOCKS)
        return self.bytes(most_alive(rough, 0) + AHEAD * self.block_size)

    def bytes(self, positions: int) -> int:
        return positions * BITS[self.measure] // 8

    def task(self, block: Block) -> Task:
        draw = random.Random(block.first)
        ranks = [block.first + draw.randrange(block.size) for _ in range(SAMPLES)]
        holds_start = block.first <= self.rank
        given = {rank: label for rank, label in self.given.items() if 0 <= rank - block.first < block.size}
        samples = {rank: self._options(rank) for rank in [*ranks, *[self.rank] * holds_start] if rank not in given}
        asked = [self.rank, *samples.get(self.rank, ())] if holds_start else []
        return Task(block, self.measure, samples, asked, given)

    def _options(self, rank: int) -> list[int]:
        return sorted(map(self.ranking.rank, self.game.successors(self.ranking.position(rank))))
