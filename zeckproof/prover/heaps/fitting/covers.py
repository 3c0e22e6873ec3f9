"""A formula by a greedy cover of the marked positions.

The cover is made of cases, each a conjunction of up to three atoms such as a − b ≤ 1 or (a + b) mod 3 = 0. It takes
the first marked position that no case covers, and searches for the case that holds there, holds of no unmarked
position, and covers the most. For two-heap Nim the first case, a = b, covers them all.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import gcd
from typing import Any

from zeckproof.games.arithmetic import term_of
from zeckproof.kernel.terms import Term, all_of, any_of, lift
from zeckproof.prover.heaps.tables import Sample

MOST_CASES, MOST_ATOMS = 16, 3
BEAM = 40  # conjunctions kept at each length
MOST_WORK = 10**10  # bits compared
OVERHEAD = 1250  # of one comparison, in bits
MODULI = range(2, 13)
THRESHOLDS = (0, 1, -1, 2, -2, 3, -3)

Bits = int  # a set of positions, by their rows


def _bits(truths: Any) -> Bits:
    import numpy as np

    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")


def by_a_cover(heaps: Sequence[Term], sample: Sample, numbers: Sequence[int]) -> Term | None:
    atoms: dict[Bits, Term] = {}
    for truths, atom in _atoms(heaps, sample, numbers):
        atoms.setdefault(_bits(truths), atom)
    left, unmarked = _bits(sample.marked), _bits(~sample.marked)
    cases: list[tuple[Bits, Term]] = []
    work = 0
    while left:
        first = left & -left
        true_there = {bits: atom for bits, atom in atoms.items() if bits & first}
        work += (MOST_ATOMS - 1) * BEAM * len(true_there) * (len(sample.marked) + OVERHEAD)
        if len(cases) == MOST_CASES or work > MOST_WORK:
            return None
        found = _best_case(true_there, left, unmarked)
        if found is None:
            return None
        cases.append(found)
        left &= ~found[0]
    return any_of(_needed(cases))


def _needed(cases: list[tuple[Bits, Term]]) -> Iterator[Term]:
    """Those that the others do not cover."""
    kept = dict(cases)
    for bits, case in cases:
        uncovered = bits
        for other in kept.keys() - {bits}:
            uncovered &= ~other
        if uncovered:
            yield case
        else:
            del kept[bits]


def _best_case(atoms: dict[Bits, Term], left: Bits, unmarked: Bits) -> tuple[Bits, Term] | None:
    def promise(bits: Bits) -> float:
        return (bits & left).bit_count() ** 2 / (bits & (left | unmarked)).bit_count()

    best, most = None, 0
    beam: dict[Bits, tuple[Term, ...]] = {-1: ()}
    for _ in range(MOST_ATOMS):
        longer: dict[Bits, tuple[Term, ...]] = {}
        for held, parts in beam.items():
            for bits, atom in atoms.items():
                both = held & bits
                covered = (both & left).bit_count()
                if covered > most and both & unmarked:
                    longer.setdefault(both, (*parts, atom))
                elif covered > most:
                    best, most = (both, all_of(parts, atom)), covered
        beam = {bits: longer[bits] for bits in sorted(longer, key=promise, reverse=True)[:BEAM]}
    return best


def _atoms(heaps: Sequence[Term], sample: Sample, numbers: Sequence[int]) -> Iterator[tuple[Any, Term]]:
    """Each with its truth at every position, the plainest first."""
    import numpy as np

    largest = int(sample.positions.max())
    near = sorted({number + more for number in numbers for more in (0, 1) if 3 < number + more <= largest})[:8]
    forms = [(form, sample.positions @ np.array(form)) for form in _forms(len(heaps))]
    for form, values in forms:
        added = term_of({heap: c for heap, c in zip(heaps, form, strict=True) if c > 0})
        taken = term_of({heap: -c for heap, c in zip(heaps, form, strict=True) if c < 0})
        for threshold in [*THRESHOLDS, *near, *(-number for number in near)]:
            other = taken + threshold if min(form) < 0 else lift(threshold)
            yield values == threshold, added == other
            yield values <= threshold, added <= other
            yield values >= threshold, other <= added
            yield values != threshold, added != other
    for modulus in sorted({*MODULI, *near}):
        for form, values in forms:
            if max(map(abs, form)) == 1:
                residue, residues = term_of(dict(zip(heaps, form, strict=True))) % modulus, values % modulus
                yield from ((residues == value, residue == value) for value in range(modulus))
    for moduli in product(sorted({*MODULI, *near}), repeat=2) if len(heaps) == 2 else ():
        truths = sample.positions[:, 0] % moduli[0] == sample.positions[:, 1] % moduli[1]
        yield truths, heaps[0] % moduli[0] == heaps[1] % moduli[1]


def _forms(count: int) -> list[tuple[int, ...]]:
    """Coefficients for the heaps, up to a common factor or sign."""
    coefficients = range(-2, 3) if count < 3 else range(-1, 2)
    forms = [form for form in product(coefficients, repeat=count) if form > (0,) * count and gcd(*form) == 1]
    return sorted(forms, key=lambda form: (sum(map(abs, form)), [-abs(c) for c in form]))[:150]
