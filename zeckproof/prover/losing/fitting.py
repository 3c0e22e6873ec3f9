"""Guessing a table of lost positions. In a class of residues none is lost, or all, or those past a threshold."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from math import prod
from typing import Any, NamedTuple

from zeckproof.kernel.evaluation import compiled, slot
from zeckproof.kernel.terms import Term, all_of, any_of
from zeckproof.prover.by_counts import ByCounts
from zeckproof.prover.lengths.weights import linear
from zeckproof.prover.losing.tables import falling_weights, shifts_of
from zeckproof.semantics.lists import P, count

POSITIONS = 25_000  # that are solved, as the data
MOST_INDICES = 5
MOST_CLASSES = 72
FEWEST_SEEN = 8  # positions in each class


class Table(NamedTuple):
    region: Term
    lost: Term


def solved(moves: ByCounts, misere: bool) -> dict[tuple[int, ...], bool]:
    """Whether each position is lost, for the lightest positions. Every move from one of them leads to another."""
    weights = falling_weights(moves)
    slots = [slot(c) for c in moves.position.counts.values()]
    steps = list(zip((compiled(option.fits) for option in moves.options), shifts_of(moves), strict=True))
    lost: dict[tuple[int, ...], bool] = {}
    by_weight = {0: {(0,) * len(weights)}}
    while len(lost) < (POSITIONS if len(weights) > 1 else 2000):
        weight = min(by_weight)
        for counts in sorted(by_weight.pop(weight)):
            values = dict(zip(slots, counts, strict=True))
            later = [tuple(map(int.__add__, counts, shift)) for fits, shift in steps if fits(values, {})]
            lost[counts] = not any(map(lost.__getitem__, later)) if later else not misere
            for k, w in enumerate(weights):
                by_weight.setdefault(weight + w, set()).add((*counts[:k], counts[k] + 1, *counts[k + 1 :]))
    return lost


def tables(moves: ByCounts, misere: bool) -> Iterator[Table]:
    """The simplest that fits all positions; then for each slice, in which a few counts are small, the widest first."""
    import numpy as np

    indices, data = list(moves.position.counts), solved(moves, misere)
    points = np.array(list(data))
    lost = np.array(list(data.values()))
    size = len(indices)
    slants = sorted(product(range(-2, 3) if size <= 3 else range(-1, 2), repeat=size), key=lambda a: sum(map(abs, a)))
    slices = [
        dict.fromkeys(few, most) for k in range(size) for few in combinations(range(1, size), k) for most in (2, 1, 0)
    ]
    for limits in {tuple(limits.items()): limits for limits in slices}.values():
        kept = np.all([points[:, k] <= limits.get(k, 10**9) for k in range(size)], axis=0)
        for moduli in _moduli(size, limits):
            if (classes := _fitted(points[kept], lost[kept], moduli, np.array(slants[1:]))) is not None:
                region = all_of(count(indices[k], P) <= most for k, most in limits.items())
                yield Table(region, any_of(_written(indices, moduli, limits, *fit) for fit in classes))
                break


def _moduli(size: int, limits: Mapping[int, int]) -> list[tuple[int, ...]]:
    """A small count is its own residue."""
    found: list[tuple[int, ...]] = [()]
    for k in range(size):
        options = [limits[k] + 1] if k in limits else range(1, MOST_CLASSES + 1)
        found = [(*begun, m) for begun in found for m in options if prod(begun) * m <= MOST_CLASSES]
    return sorted(found, key=prod)[:600]


def _fitted(points: Any, lost: Any, moduli: Sequence[int], slants: Any) -> list[Any] | None:
    """For each class with a lost position: its residues, and any slant and threshold for its quotients."""
    import numpy as np

    classes = np.ravel_multi_index((points % moduli).T, moduli)
    fits = []
    for number, residues in enumerate(product(*map(range, moduli))):
        if (here := np.flatnonzero(classes == number)).size < FEWEST_SEEN:
            return None
        if (marked := lost[here]).all():
            fits.append((residues, None, 0))
        elif marked.any():
            for some in (slice(200), slice(None)):  # most guesses fail on the lightest positions
                heights = points[here[some]] // moduli @ slants.T
                lowest = heights[marked[some]].min(axis=0, initial=10**9)
                if not (apart := lowest > heights[~marked[some]].max(axis=0, initial=-(10**9))).any():
                    return None
            fits.append((residues, slants[apart.argmax()].tolist(), int(lowest[apart.argmax()])))
    return fits


def _written(
    indices: Sequence[int],
    moduli: Sequence[int],
    limits: Mapping[int, int],
    residues: Sequence[int],
    slant: Sequence[int] | None,
    least: int,
) -> Term:
    counts = [count(index, P) for index in indices]
    parts = [(c if k in limits else c % moduli[k]) == residues[k] for k, c in enumerate(counts) if moduli[k] > 1]
    if slant is None:
        return all_of(parts)
    quotients = [(a, c if m == 1 else c // m) for a, c, m in zip(slant, counts, moduli, strict=True)]
    above, below = (linear((sign * a, q) for a, q in quotients if sign * a > 0) for sign in (1, -1))
    return all_of(parts, below <= -least if above.op == "const" else above >= below + least)
