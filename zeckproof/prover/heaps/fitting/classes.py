"""A formula by classes of residues. In each class no position is marked, or all are, or those on one side of a line.

In the black-hole game on three indices, one class is a mod 3 = 0, b = 0 and c mod 4 = 0. Its lost positions are those
with ⌊c/4⌋ ≤ ⌊a/3⌋.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from zeckproof.games.arithmetic import term_of
from zeckproof.kernel.terms import Term, all_of, any_of
from zeckproof.prover.heaps.tables import Sample

MOST_HEAPS = 5
MOST_CLASSES = 72
MOST_TRIED = 600  # choices of a modulus for each heap
SMALL = 5
FEWEST_SEEN = 8  # positions in each class
FIRST_LOOK = 200  # positions of a class. Most lines fail on these


class _Class(NamedTuple):
    """Its marked positions are all of it, or those whose quotients, times `slant`, add up to at least `least`."""

    residues: tuple[int, ...]
    slant: list[int] | None = None
    least: int = 0


def by_residues(heaps: Sequence[Term], sample: Sample) -> Term | None:
    """With as few classes as will do. A heap that stays small, as `where` may keep it, goes by its value."""
    if len(heaps) > MOST_HEAPS:
        return None
    largest = sample.positions.max(axis=0).tolist()
    return fitted_on_a_slice(heaps, sample, {place: most for place, most in enumerate(largest) if most <= SMALL})


def fitted_on_a_slice(heaps: Sequence[Term], sample: Sample, limits: Mapping[int, int]) -> Term | None:
    """As `by_residues`, for the positions in which the heap at each of these places is at most its limit."""
    import numpy as np

    inside = np.all(sample.positions[:, list(limits)] <= list(limits.values()), axis=1)
    sliced = Sample(sample.positions[inside], sample.marked[inside])
    coefficients = range(-2, 3) if len(heaps) <= 3 else range(-1, 2)
    slants = sorted(product(coefficients, repeat=len(heaps)), key=lambda slant: sum(map(abs, slant)))[1:]
    for moduli in _moduli(len(heaps), limits):
        classes = _marked_classes(sliced, moduli, np.array(slants))
        if classes is not None:
            return any_of(_formula(heaps, moduli, limits, found) for found in classes)
    return None


def _moduli(width: int, limits: Mapping[int, int]) -> list[tuple[int, ...]]:
    """A heap with a limit is its own residue."""
    found: list[tuple[int, ...]] = [()]
    for place in range(width):
        options = [limits[place] + 1] if place in limits else range(1, MOST_CLASSES + 1)
        found = [(*begun, modulus) for begun in found for modulus in options if prod(begun) * modulus <= MOST_CLASSES]
    return sorted(found, key=prod)[:MOST_TRIED]


def _marked_classes(sample: Sample, moduli: Sequence[int], slants: Any) -> list[_Class] | None:
    """The classes that have a marked position. None if one of them fits no line, or has too few positions."""
    import numpy as np

    class_of = np.ravel_multi_index((sample.positions % moduli).T, moduli)
    classes = []
    for number, residues in enumerate(product(*map(range, moduli))):
        members = np.flatnonzero(class_of == number)
        if 0 < members.size < FEWEST_SEEN:
            return None
        marked = sample.marked[members]
        if members.size and marked.all():
            classes.append(_Class(residues))
        elif marked.any():
            for some in (slice(FIRST_LOOK), slice(None)):
                heights = sample.positions[members[some]] // moduli @ slants.T
                lowest = heights[marked[some]].min(axis=0, initial=10**9)
                separates = lowest > heights[~marked[some]].max(axis=0, initial=-(10**9))
                if not separates.any():
                    return None
            plainest = separates.argmax()
            classes.append(_Class(residues, slants[plainest].tolist(), int(lowest[plainest])))
    return classes


def _formula(heaps: Sequence[Term], moduli: Sequence[int], limits: Mapping[int, int], found: _Class) -> Term:
    parts = []
    for place, (heap, modulus, residue) in enumerate(zip(heaps, moduli, found.residues, strict=True)):
        if modulus > 1:
            parts.append((heap if place in limits else heap % modulus) == residue)
    if found.slant is None:
        return all_of(parts)
    quotients = [heap // modulus if modulus > 1 else heap for heap, modulus in zip(heaps, moduli, strict=True)]
    above = term_of({quotient: c for quotient, c in zip(quotients, found.slant, strict=True) if c > 0})
    below = term_of({quotient: -c for quotient, c in zip(quotients, found.slant, strict=True) if c < 0})
    return all_of(parts, below <= -found.least if above.op == "const" else above >= below + found.least)
