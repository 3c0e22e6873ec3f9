"""A formula on one heap: a period, after a few exceptions."""

from collections.abc import Sequence

from zeckproof.kernel.terms import Term
from zeckproof.prover.heaps.tables import Sample
from zeckproof.semantics.heaps import Periodic

MOST_LISTED = 400  # residues and exceptions


def period_of(values: Sequence[int | None]) -> Periodic | None:
    """The least period that holds through the second half of the values, and at least twice there."""
    import numpy as np

    array = np.array([-1 if value is None else value for value in values])
    for period in range(1, len(values) // 4):
        start = int(max(np.flatnonzero(array[period:] != array[:-period])[-1:], default=-1)) + 1
        if start < len(values) // 2:
            return Periodic(tuple(values[:start]), tuple(values[start : start + period]))
    return None


def by_a_period(heap: Term, sample: Sample) -> Term | None:
    values = [0] * (int(sample.positions.max()) + 1)
    for (size,), marked in sample.listed():
        values[size] = int(marked)
    periodic = period_of(values)
    if periodic is None or (periodic.first + periodic.cycle).count(1) > MOST_LISTED:
        return None
    return periodic.takes(heap, 1)
