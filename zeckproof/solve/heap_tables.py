"""The fast solver for heap games: an array with a cell for each position in a box.

The cells are taken in order, and each is labelled from the cells that its moves lead to. In Wythoff's game (2, 3) is
won as soon as the loop over its moves meets (2, 1), which is lost. An option with no label yet is labelled first.
Where moves leave the box, the box is made larger. The loop is written out in Python from the game's own terms. It runs
as it is while the work is small, and numba compiles it after that.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from zeckproof.errors import TooLarge, ZeckproofError
from zeckproof.games.arithmetic import as_python
from zeckproof.games.heaps import Heaps, Sizes
from zeckproof.kernel.terms import INT, Term, subterms
from zeckproof.solve.reference import Measure

if TYPE_CHECKING:  # numpy is slow to load, and most commands do without it
    import numpy as np
    from numpy.typing import NDArray

MEASURES = ("normal", "misere", "grundy")
MOST_CELLS = 2**25
MOST_STEPS = 20 * 10**9  # choices tried, for one table
UNCOMPILED_STEPS = 1_500_000  # about as long as numba takes to start
AT_A_TIME = 10**8  # steps, between two chances for Ctrl-C
TOO_MANY = "this table of a heap game has too many moves to go through"

# A label is 0 for lost and 1 for won, or a Grundy value. Other cells hold one of these.
NO_POSITION, UNKNOWN, OPEN, NEW = -1, -2, -3, -4
WAITING = -5  # less the cell that must be labelled first
STEPS, NEXT, STAMP, OVERFLOW = range(4)  # places in the notes. From OVERFLOW on, each heap has one


class Job(NamedTuple):
    game: Heaps
    start: Sizes
    measure: Measure

    @property
    def size(self) -> int:
        return prod(size + 1 for size in self.start)


_last: dict[tuple[Heaps, Measure], NDArray[np.int32]] = {}  # a game asks about one position after another


def labels_of(job: Job, positions: Sequence[Sizes]) -> list[int]:
    """The labels of the start, or of some of its options."""
    key = job.game, job.measure
    if key not in _last or not all(_is_labelled(_last[key], position) for position in positions):
        _last.clear()
        sides = [size + 1 for size in job.start]
        _last[key] = _filled(job.game, sides, positions, job.measure, MOST_STEPS)
    return [int(_last[key][position]) for position in positions]


def _is_labelled(table: NDArray[np.int32], position: Sizes) -> bool:
    inside = all(size < side for size, side in zip(position, table.shape, strict=True))
    return inside and table[position] >= 0


def table(game: Heaps, side: int, measure: Measure, steps: int) -> NDArray[np.int32]:
    """The label of each position whose heaps are below `side`. Raises TooLarge if that takes more steps."""
    sides = [side] * len(game.heaps)
    return _filled(game, sides, None, measure, steps)[tuple(map(slice, sides))]


def _filled(
    game: Heaps, box: Sequence[int], wanted: Sequence[Sizes] | None, measure: Measure, steps: int
) -> NDArray[np.int32]:
    """A table in which the wanted positions have labels, or else all in the box."""
    import numpy as np

    sides = [max([side, *(position[heap] + 1 for position in wanted or ())]) for heap, side in enumerate(box)]
    while True:
        _require_room(game, sides)
        found = np.full(sides, NEW, np.int32)
        cells = np.arange(found.size, dtype=np.int32).reshape(sides)[tuple(map(slice, box))].ravel()
        needed = cells
        if wanted is not None:
            needed = np.array([np.ravel_multi_index(position, sides) for position in wanted], np.int32)
            cells = np.concatenate([cells, needed])
        notes = np.zeros(OVERFLOW + len(sides), np.int64)
        steps = _run(game, measure, found, cells, notes, steps)
        if not (found.ravel()[needed] == UNKNOWN).any():
            return found
        if not notes[OVERFLOW:].any():
            raise ZeckproofError("the game need not end, as it can cycle: --engine reference shows where")
        sides = [2 * side if left else side for side, left in zip(sides, notes[OVERFLOW:], strict=True)]


def _require_room(game: Heaps, sides: Sequence[int]) -> None:
    if prod(sides) > MOST_CELLS:
        raise TooLarge(f"a table of a heap game may have at most {MOST_CELLS:,} cells, and this needs more")
    largest = dict(zip(game.heaps, sides, strict=True))
    for kind, spans in zip(game.kinds, game.spans, strict=True):
        for number, lows, highs in spans:
            largest[number] = _largest([*lows, *highs], largest)
        if _largest([game.allowed, game.condition(kind), *kind.after], largest) >= 2**62:
            raise TooLarge("the rules compute numbers that are too large for a table: use --engine reference")


def _largest(terms: Sequence[Term], variables: dict[Term, int]) -> int:
    """A bound on the absolute value of every part of the terms."""
    bounds: dict[Term, int] = {}
    for part in subterms(*terms):
        inner = [bounds[argument] for argument in part.args]
        if part.op == "var":
            bounds[part] = variables[part]
        elif part.op == "const":
            bounds[part] = abs(part.label)
        elif part.sort == INT:
            bounds[part] = prod(inner) if part.op == "*" else sum(inner)
        else:
            bounds[part] = 0
    return max(bounds.values())


def _run(
    game: Heaps, measure: Measure, found: NDArray[np.int32], cells: NDArray[np.int32], notes: Any, steps: int
) -> int:
    """Label the cells, and return how many steps are left."""
    import numpy as np

    path, seen = np.zeros(found.size + 1, np.int32), np.zeros(found.size + 1, np.int64)
    arrays: list[Any] = [found.ravel(), cells, path, np.array(found.shape, np.int64), seen, notes]
    notes[STEPS] = given = min(steps, UNCOMPILED_STEPS)
    finished = _fill(_labeller(game, measure), *(array.data for array in arrays))
    steps -= given - int(notes[STEPS])
    while not finished:
        if steps <= 0:
            raise TooLarge(TOO_MANY)
        fill, label = _compiled(game, measure)
        notes[STEPS] = given = min(steps, AT_A_TIME)
        finished = fill(label, *arrays)
        steps -= given - int(notes[STEPS])
    return steps


@lru_cache(maxsize=16)
def _compiled(game: Heaps, measure: Measure) -> tuple[Any, Any]:
    from numba import njit

    return njit(_fill), njit(_labeller(game, measure))


def _fill(label: Callable[..., int], found: Any, cells: Any, path: Any, sides: Any, seen: Any, notes: Any) -> bool:
    """Whether every cell was reached before the steps ran out. Another call goes on from there."""
    for place in range(notes[NEXT], len(cells)):
        if found[cells[place]] != NEW:
            continue
        depth = 0
        path[0] = cells[place]
        while depth >= 0:
            if notes[STEPS] < 0:
                for back in range(depth + 1):
                    found[path[back]] = NEW
                notes[NEXT] = place
                return False
            found[path[depth]] = OPEN
            result = label(found, path[depth], sides, seen, notes)
            if result <= WAITING:
                depth += 1
                path[depth] = WAITING - result
            else:
                found[path[depth]] = result
                depth -= 1
    return True


@lru_cache(maxsize=16)
def _labeller(game: Heaps, measure: Measure) -> Callable[..., int]:
    """A function that gives the label of one cell, or says which option it waits for."""
    heaps = range(len(game.heaps))
    lines = ["def label(found, cell, sides, seen, notes):"]
    for heap in reversed(heaps):
        lines += [f"side{heap} = sides[{heap}]", f"x{heap} = cell % side{heap}", f"cell //= side{heap}"]
    allowed = as_python(game.where, {heap: f"x{place}" for place, heap in enumerate(game.heaps)})
    lines += [f"notes[{STEPS}] -= {len(game.kinds) + 4}", f"if not {allowed}: return {NO_POSITION}"]
    lines += [f"notes[{STAMP}] += 1", f"stamp = notes[{STAMP}]", "stuck = True", "known = True"]

    at_move = ["stuck = False"]
    option = "0"
    for heap in heaps:
        at_move += [f"{'elif' if heap else 'if'} y{heap} >= side{heap}: notes[{OVERFLOW + heap}] = 1; known = False"]
        option = f"({option} * side{heap} + y{heap})"
    at_move += ["else:", f" value = found[{option}]"]
    at_move += [" if value >= 0: seen[value] = stamp" if measure == "grundy" else " if value == 0: return 1"]
    at_move += [f" elif value == {NEW}: return {WAITING} - {option}", " elif value < 0: known = False"]
    spend = f"notes[{STEPS}] -= max(0, high - low + 1)"
    lines += game.loops([spend, f"if notes[{STEPS}] < -{AT_A_TIME}: raise TooLarge({TOO_MANY!r})"], at_move)

    lines += [f"if not known: return {UNKNOWN}"]
    if measure == "grundy":
        lines += ["value = 0", "while seen[value] == stamp: value += 1", "return value"]
    else:
        lines += ["return 1 if stuck else 0" if measure == "misere" else "return 0"]
    scope: dict[str, Any] = {"TooLarge": TooLarge}
    exec("\n ".join(lines), scope)
    label: Callable[..., int] = scope["label"]
    return label
