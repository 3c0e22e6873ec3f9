"""Where the states and arrows of an automaton go, from left to right. The page and the paper draw the same."""

from collections.abc import Sequence
from math import cos, sin
from typing import NamedTuple

from zeckproof.notation.definitions import Record
from zeckproof.report.graph.layers import HEIGHT, Point, Route, lay_out

RADIUS = HEIGHT / 2
LINE = 8  # points, for each letter of a label
DIGIT = 4  # its width
LOOP = 13  # how far a loop rises above its state
ENTRY = 16  # the length of the arrow into the first state


class State(NamedTuple):
    name: int
    centre: Point
    accepting: bool


class Label(NamedTuple):
    centre: Point
    text: str


class Drawn(NamedTuple):
    """y grows downwards. An arrow is its first point, and then two controls and an end for each Bézier curve."""

    width: float
    height: float
    states: list[State]
    arrows: list[list[Point]]
    labels: list[Label]


def drawn(diagram: Record) -> Drawn:
    names = diagram["states"]
    letters: dict[tuple[int, int], list[str]] = {}
    for source, letter, target in diagram["arrows"]:
        letters.setdefault((names.index(source), names.index(target)), []).append(letter)
    loops = {source: letters.pop((source, target)) for source, target in list(letters) if source == target}

    # The layout runs downwards and allows no cycle. So an arrow that goes back is reversed, and the whole is turned.
    room = [HEIGHT + 2 * (LOOP + LINE * len(loops[k]) if k in loops else 0) for k in range(len(names))]
    forwards = [(min(ends), max(ends)) for ends in letters]
    layout = lay_out(room, forwards, [LINE * len(some) for some in letters.values()])
    stretch = 1 + DIGIT * len(diagram["arrows"][0][1]) / 24

    def turned(point: Point) -> Point:
        return ENTRY + stretch * point[1], point[0]

    centres = [turned(centre) for centre in layout.centres]
    x, y = centres[0]
    arrows = [[(x - RADIUS - ENTRY, y), (x - RADIUS - ENTRY, y), (x - RADIUS - 1, y), (x - RADIUS, y)]]
    labels = []
    for ((source, target), some), route in zip(letters.items(), layout.routes, strict=True):
        points = [turned(point) for point in _points(route)]
        points = _joining(points if source < target else points[::-1], centres[source], centres[target])
        arrows.append(points)
        labels += _stacked(some, turned(route.caption))
    for state, some in loops.items():
        x, y = centres[state]
        rim, top = y - 0.87 * RADIUS, y - RADIUS - 1.3 * LOOP
        arrows.append([(x - RADIUS / 2, rim), (x - 1.3 * RADIUS, top), (x + 1.3 * RADIUS, top), (x + RADIUS / 2, rim)])
        labels += _stacked(some, (x, y - RADIUS - LOOP - LINE * len(some) / 2))
    states = [State(name, centre, name in diagram["accepting"]) for name, centre in zip(names, centres, strict=True)]
    return Drawn(ENTRY + stretch * layout.height, layout.width, states, arrows, labels)


def _points(route: Route) -> list[Point]:
    return [route.start, *(point for curve in route.curves for point in curve)]


def _joining(points: list[Point], source: Point, target: Point) -> list[Point]:
    """With each end moved from the side of a box to the rim of the state's circle, and its control with it."""
    points = list(points)
    for end, control, (x, y) in ((0, 1, source), (-1, -2, target)):
        (old_x, old_y), (control_x, control_y) = points[end], points[control]
        angle = max(-1, min(1, (old_y - y) / RADIUS))
        new_x, new_y = x + (RADIUS if old_x > x else -RADIUS) * cos(angle), y + RADIUS * sin(angle)
        points[end], points[control] = (new_x, new_y), (control_x, control_y + new_y - old_y)
    return points


def _stacked(letters: Sequence[str], centre: Point) -> list[Label]:
    x, y = centre
    return [Label((x, y + LINE * (place - (len(letters) - 1) / 2)), letter) for place, letter in enumerate(letters)]
