"""Where the boxes and arrows of a graph with no cycle go. This is Sugiyama's method, which Graphviz's dot uses too.

Each box lies in a row below all that lead to it. An arrow that passes a row takes a place in it, so it meets no box.
"""

from bisect import bisect, insort
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean, median
from typing import NamedTuple

from zeckproof.errors import TooLarge

HEIGHT, CAPTION = 18, 9  # of a box and of an arrow's caption, in points
GAP, LANE, MARGIN = 12, 6, 4  # between boxes, beside an arrow, and around it all
STEEP = 0.8  # the most that an arrow goes sideways for each point down, as it passes a row
SWEEPS = 8
MOST_ROWS = 15_000  # TeX must hold every bend in its memory

Point = tuple[float, float]


class Route(NamedTuple):
    """From `start`, Bézier curves: two controls and an end for each."""

    start: Point
    curves: list[tuple[Point, Point, Point]]
    caption: Point


class Layout(NamedTuple):
    """y grows downwards."""

    width: float
    height: float
    centres: list[Point]
    routes: list[Route]


class _Rows:
    """Places are numbered: first the boxes, then those that arrows take on their way."""

    def __init__(self, widths: Sequence[float], arrows: Sequence[tuple[int, int]], captions: Sequence[float]) -> None:
        self.boxes = len(widths)
        self.widths = list(widths)
        self.level = [0] * len(widths)
        self.step = 2 if any(captions) else 1  # captions have rows of their own
        for source, target in sorted(arrows):
            self.level[target] = max(self.level[target], self.level[source] + self.step)
        if (length := sum(self.level[target] - self.level[source] for source, target in arrows)) > MOST_ROWS:
            raise TooLarge(f"a picture's arrows may go down {MOST_ROWS:,} rows in all, and these go down {length:,}")
        self.chains = []
        for (source, target), caption in zip(arrows, captions, strict=True):
            passed = range(self.level[source] + 1, self.level[target])
            self.chains.append([source, *range(len(self.level), len(self.level) + len(passed)), target])
            self.widths += [caption if level == passed[0] else 0 for level in passed]
            self.level += passed
        self.above: list[list[int]] = [[] for _ in self.level]
        self.below: list[list[int]] = [[] for _ in self.level]
        for upper, lower in (pair for chain in self.chains for pair in pairwise(chain)):
            self.above[lower].append(upper)
            self.below[upper].append(lower)
        self.rows: list[list[int]] = [[] for _ in range(max(self.level) + 1)]
        for place, level in enumerate(self.level):
            self.rows[level].append(place)

    def untangle(self) -> None:
        """Sort each row by where its neighbours are, downwards and upwards in turn. Keep the fewest crossings."""
        order = {place: k for row in self.rows for k, place in enumerate(row)}
        tried = []
        for rows, near in [(self.rows, self.above), (self.rows[::-1], self.below)] * SWEEPS:
            for row in rows:
                row.sort(key=lambda place: fmean([order[other] for other in near[place] or [place]]))
                order.update((place, k) for k, place in enumerate(row))
            tried.append((sum(self._crossings(row, order) for row in self.rows), [row[:] for row in self.rows]))
        self.rows = min(tried)[1]

    def _crossings(self, row: list[int], order: dict[int, int]) -> int:
        ends, crossings = list[int](), 0
        for end in (k for place in row for k in sorted(order[lower] for lower in self.below[place])):
            crossings += len(ends) - bisect(ends, end)
            insort(ends, end)
        return crossings

    def across(self) -> list[float]:
        """Each place's x: as near to its neighbours' as the order and the widths in its row allow."""
        from scipy.optimize import isotonic_regression

        x = [0.0] * len(self.level)
        packed = [list(accumulate(map(self._apart, row, row[1:]), initial=0.0)) for row in self.rows]
        for row, least in zip(self.rows, packed, strict=True):
            for place, offset in zip(row, least, strict=True):
                x[place] = offset - least[-1] / 2
        for k in [*range(len(self.rows)), *reversed(range(len(self.rows)))] * SWEEPS:
            row, least = self.rows[k], packed[k]
            wanted = [fmean([x[other] for other in self.above[p] + self.below[p] or [p]]) for p in row]
            slack = isotonic_regression([want - offset for want, offset in zip(wanted, least, strict=True)]).x
            for place, offset, more in zip(row, least, slack.tolist(), strict=True):
                x[place] = offset + more
        left = min(centre - width / 2 for centre, width in zip(x, self.widths, strict=True))
        return [round(centre - left + MARGIN + 0.01) for centre in x]  # whole points, the same on every machine

    def _apart(self, left: int, right: int) -> float:
        return (self.widths[left] + self.widths[right]) / 2 + (GAP if min(left, right) < self.boxes else LANE)


def lay_out(widths: Sequence[float], arrows: Sequence[tuple[int, int]], captions: Sequence[float]) -> Layout:
    """Boxes of these widths, and arrows from a box to a later one, each with the width of its caption or 0."""
    grid = _Rows(widths, arrows, captions)
    grid.untangle()
    x, y = grid.across(), [MARGIN + HEIGHT / 2]
    half = [(CAPTION if level % grid.step else HEIGHT) / 2 for level in range(len(grid.rows))]
    for level, row in enumerate(grid.rows[:-1]):
        # Arrows that go far sideways need more height, or they would lie on one another.
        sideways = max(abs(x[lower] - x[place]) for place in row for lower in grid.below[place])
        y.append(y[-1] + half[level] + half[level + 1] + max(24 / grid.step, sideways / 6))

    def port(box: int, other: int, near: list[list[int]]) -> float:
        """The arrows at one side of a box are spread along it."""
        ranked = sorted(near[box], key=x.__getitem__)
        return x[box] + (ranked.index(other) - (len(ranked) - 1) / 2) * min(10, 0.8 * widths[box] / len(ranked))

    routes = []
    for chain in grid.chains:
        source, *passed, target = chain
        points = [(port(source, chain[1], grid.below), y[grid.level[source]] + HEIGHT / 2)]
        points += [(x[place], y[grid.level[place]]) for place in passed]
        points.append((port(target, chain[-2], grid.above), y[grid.level[target]] - HEIGHT / 2))
        curves = _smooth(points, [0, *(half[grid.level[place]] for place in passed), 0])
        routes.append(Route(points[0], curves, (x[chain[1]], y[grid.level[chain[1]]])))
    right = max(centre + width / 2 for centre, width in zip(x, grid.widths, strict=True))
    centres = [(x[box], y[grid.level[box]]) for box in range(len(widths))]
    return Layout(right + MARGIN, y[-1] + HEIGHT / 2 + MARGIN, centres, routes)


def _smooth(points: list[Point], halves: list[float]) -> list[tuple[Point, Point, Point]]:
    """Through the points, and straight for `halves` above and below each, too steeply to reach a box beside it."""
    chords = [(x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in pairwise(points)]
    # The lesser of two slopes, or none where the arrow turns back, so that it never overshoots.
    slopes = [median([before, after, 0]) for before, after in pairwise([chords[0], *chords, chords[-1]])]
    slopes = [median([-STEEP, slope, STEEP]) for slope in slopes]
    marks = [
        (x + slope * down, y + down, slope)
        for (x, y), slope, half in zip(points, slopes, halves, strict=True)
        for down in ((-half, half) if half > CAPTION / 2 else (0,))
    ]
    curves = []
    for (x0, y0, slope0), (x1, y1, slope1) in pairwise(marks):
        reach = 0.4 * (y1 - y0)
        curves.append(((x0 + slope0 * reach, y0 + reach), (x1 - slope1 * reach, y1 - reach), (x1, y1)))
    return curves
