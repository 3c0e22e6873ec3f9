"""The multisets of one total, ranked by their counts with that of the highest index most significant.

The terms that fit the total are its levels, numbered from 1. The positions that share their counts above a level have
consecutive ranks, and are called a node of that level. Its room is the value that those counts leave. A node of level 2
is a line, and one of level 3 a plane.

A move adds the same numbers to the counts of any position, so it keeps positions in order. In a node of the lowest
level that it touches, it maps one run of ranks onto another.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from zeckproof.games.rules import Position
from zeckproof.solve.counting.counts import multisets_of
from zeckproof.solve.sweep.ranking import Piece, Ranking, Rewrite, Run, Suffix, Unserved

LINE, PLANE = 2, 3
MOST_ENTRIES = 4_000_000  # in the table of moves on lines, which has one for each such move and each 64 positions


class CountChange(NamedTuple):
    """A rewrite, by level: the copies that it takes and gives, and their value up to that level."""

    takes: list[int]
    gives: list[int]
    taken: list[int]
    given: list[int]
    lowest: int  # that it takes or gives
    highest: int  # whose count it changes


class Multisets(Ranking):
    """With `rising`, the rank grows with each count. Otherwise it falls, which suits moves that break terms up."""

    busy = 4

    def __init__(self, total: int, values: Mapping[int, int], rewrites: Iterable[Rewrite], rising: bool) -> None:
        super().__init__(total, values, rewrites)
        self.rising = rising
        # Terms too large to occur make sure that there is a level above the planes.
        self.worth = [0, *values.values(), *[total + 1] * (PLANE + 1 - len(values))]
        self.top = len(self.worth) - 1
        self.ways = multisets_of(self.worth[1:], total)  # the size of a node, by level and room
        self.size = self.ways[self.top][total]
        self.steps = [self._step(left, right) for left, right in self.rewrites]
        self._images: dict[tuple[int, int, int, bool], int] = {}
        on_lines = sum(step.lowest <= LINE for step in self.steps)
        if on_lines * sum(-(-size // 64) for size in self.ways[LINE]) > MOST_ENTRIES:
            raise Unserved(f"{on_lines:,} different moves touch the two lowest indices, too many at this value")
        # A fit to the built-in games. Nearly all the time goes into lines, and a line begins where a count is 0.
        lines = self.size - (self.ways[self.top][total - self.worth[LINE]] if self.worth[LINE] <= total else 0)
        self.effort = 20 * on_lines**0.5 * lines / max(1, self.size)

    def _counts(self, position: Position) -> list[int]:
        counts = Counter(position)
        return [0, *(counts[index] for index in self.values), *[0] * (self.top - len(self.values))]

    def _terms(self, counts: Sequence[int]) -> Position:
        return sum(((index,) * copies for index, copies in zip(self.values, counts[1:], strict=False)), ())

    def _step(self, left: Position, right: Position) -> CountChange:
        takes, gives = self._counts(left), self._counts(right)
        taken, given = (list(accumulate(map(mul, side, self.worth))) for side in (takes, gives))
        levels = range(self.top + 1)
        lowest = min(k for k in levels if takes[k] or gives[k])
        highest = max(k for k in levels if takes[k] != gives[k])
        return CountChange(takes, gives, taken, given, lowest, highest)

    def offset(self, level: int, room: int, left: int) -> int:
        """Where in a node the positions begin whose count at this level leaves the room `left`."""
        ways = self.ways[level]
        return ways[room] - ways[left] if self.rising else ways[left] - self.ways[level - 1][left]

    def _rooms(self, level: int, room: int) -> Sequence[int]:
        """Those of the nodes one level down that hold a position, highest ranks first."""
        rooms = [left for left in range(room, -1, -self.worth[level]) if self.ways[level - 1][left]]
        return rooms[::-1] if self.rising else rooms

    def rank(self, position: Position) -> int:
        rank, room, counts = 0, self.total, self._counts(position)
        for level in range(self.top, 0, -1):
            if counts[level] or not self.rising:
                rank += self.offset(level, room, room := room - counts[level] * self.worth[level])
        return rank

    def position(self, rank: int) -> Position:
        room, counts = self.total, [0] * (self.top + 1)
        for level in range(self.top, 0, -1):
            left = next(left for left in self._rooms(level, room) if self.offset(level, room, left) <= rank)
            counts[level] = (room - left) // self.worth[level]
            rank, room = rank - self.offset(level, room, left), left
        return self._terms(counts)

    def pieces(self, start: int, most: int) -> Iterator[Piece]:
        """Each is some neighbouring nodes inside one node. A plane is never cut."""
        for piece in self._pieces(self.top, self.total, 0, dict.fromkeys(range(len(self.steps)), 0), most):
            if piece.first + piece.size <= start:
                return
            yield piece

    def _pieces(self, level: int, room: int, base: int, moves: dict[int, int], most: int) -> Iterator[Piece]:
        """Those of the node at `base`. `moves` has each step that its upper counts allow, and the node it leads to."""
        group: list[int] = []
        size = 0
        for left in self._rooms(level, room):
            inside = self.ways[level - 1][left]
            if group and size + inside > most:
                yield self._piece(level, room, base, moves, group)
                group, size = [], 0
            if inside > most and level - 1 > PLANE:
                first = base + self.offset(level, room, left)
                yield from self._pieces(level - 1, left, first, self._below(level, room, left, moves), most)
            else:
                group.append(left)
                size += inside
        if group:
            yield self._piece(level, room, base, moves, group)

    def _below(self, level: int, room: int, left: int, moves: dict[int, int]) -> dict[int, int]:
        """From a node's moves, those of the node inside it with the room `left`."""
        found = {}
        for number, there in moves.items():
            step = self.steps[number]
            spare, rest = room - step.taken[level], left - step.taken[level - 1]
            if 0 <= rest <= spare and self.ways[level - 1][rest]:
                found[number] = there + self.offset(level, spare + step.given[level], rest + step.given[level - 1])
        return found

    def _piece(self, level: int, room: int, base: int, moves: dict[int, int], group: list[int]) -> Piece:
        first = base + self.offset(level, room, group[-1])
        end = base + self.offset(level, room, group[0]) + self.ways[level - 1][group[0]]
        stretches = []
        for number, there in moves.items():
            step = self.steps[number]
            spare, below = room - step.taken[level], step.taken[level - 1]
            rests = [k - below for k in group if 0 <= k - below <= spare] if step.highest >= level else []
            if rests := [rest for rest in rests if self.ways[level - 1][rest]]:
                low, high = (self._image(number, level, spare, rests[-last], not last) for last in (True, False))
                stretches.append((there + low, there + high + 1))
        runs, covered = [], end
        for low, high in sorted(stretches):
            if (low := max(low, covered)) < high:
                runs.append(Run(first, low, high - low))
                covered = high
        return Piece(first, end - first, Suffix(room), runs)

    def _image(self, number: int, level: int, spare: int, rest: int, highest: bool) -> int:
        """The lowest or highest place that a step reaches in a node.

        Beside what it gives, the position there holds `spare` up to this level, and `rest` of that below it.
        """
        given = self.steps[number].given
        place = self.offset(level, spare + given[level], rest + given[level - 1])
        if not given[level - 1]:
            return place + highest * (self.ways[level - 1][rest] - 1)
        if (key := (number, level, rest, highest)) not in self._images:
            self._images[key] = self._image(number, level - 1, rest, self._rooms(level - 1, rest)[highest - 1], highest)
        return place + self._images[key]

    def without(self, sides: Iterable[Position]) -> Iterator[Position]:
        """A set of sides is an integer with a bit for each."""
        barred = [self._counts(side) for side in set(sides)]
        needing = [Counter[int]() for _ in self.worth]  # by level and count
        ending = [0] * len(self.worth)  # by their lowest level
        for bit, side in enumerate(barred):
            ending[next(level for level, copies in enumerate(side) if copies)] |= 1 << bit
            for level, copies in enumerate(side):
                needing[level][copies] |= 1 << bit
        counts, dead = [0] * len(self.worth), set()

        def fill(level: int, room: int, possible: int) -> Iterator[Position]:
            if not level:
                yield self._terms(counts)
            elif (level, room, possible) not in dead:
                met, barren = 0, True
                for copies, left in enumerate(range(room, -1, -self.worth[level])):
                    counts[level], met = copies, met | needing[level][copies]
                    if possible & met & ending[level]:
                        break
                    for position in fill(level - 1, left, possible & met) if self.ways[level - 1][left] else ():
                        barren = False
                        yield position
                if barren:
                    dead.add((level, room, possible))

        return fill(self.top, self.total, (1 << len(barred)) - 1)
