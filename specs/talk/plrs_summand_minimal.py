"""Which positive linear recurrences have summand-minimal greedy decompositions.

The theorem is due to Cordwell, Hlavacek, Huynh, Miller, Peterson and Vu. Here it is checked, not proved.

Here a(0) = 1, earlier terms are 0, and the constant sequence is left out. Other first terms make it false: with
1, 3, 4, 7, … the greedy choice takes 6 = 4 + 1 + 1, and not 3 + 3.
"""

from collections.abc import Sequence
from operator import mul, sub

from zeckproof.prelude import *

LARGEST = 3000


def terms(signature: Sequence[int]) -> list[int]:
    """The different terms up to LARGEST of a(n) = c1·a(n − 1) + … + ct·a(n − t). Before a(0) = 1 they are 0."""
    a = [1]
    while (term := sum(map(mul, signature, reversed(a)))) <= LARGEST:
        a.append(term)
    return sorted(set(a))


def greedy_counts(terms: Sequence[int]) -> list[int]:
    """For each n up to LARGEST, the number of summands when the largest term that fits is always taken."""
    counts = [0]
    for term, following in zip(terms, [*terms[1:], LARGEST + 1], strict=True):
        for n in range(term, following):
            counts.append(counts[n - term] + 1)
    return counts


def witness(terms: Sequence[int]) -> int | None:
    """The least n with a sum shorter than the greedy one, if there is one up to LARGEST.

    Below the least such n greedy sums are shortest, so its short sum is one term and the greedy sum of the rest.
    """
    counts = greedy_counts(terms)
    savings = {term: list(map(sub, counts[term:], counts)) for term in terms}
    beaten = [term + [s > 1 for s in saved].index(True) for term, saved in savings.items() if max(saved) > 1]
    return min(beaten, default=None)


def minimal_when_decreasing(c1: int, c2: int, c3: int, c4: int) -> object:
    """Zeros at the end make the shorter signatures."""
    if c1 + c2 + c3 + c4 == 1:
        return True  # the constant sequence is left out
    n = witness(terms((c1, c2, c3, c4)))
    return observed((n is None) == (c1 >= c2 >= c3 >= c4), least_witness=n)


def claims(spec: Spec) -> None:
    spec.state(
        "plrs-summand-minimal",
        f"""Take a(n) = c1·a(n − 1) + … + ct·a(n − t) with c1, ct ≥ 1, a(0) = 1 and earlier terms 0, other than the
        constant sequence. Its greedy decompositions of the numbers up to {LARGEST} are all summand minimal exactly when
        c1 ≥ … ≥ ct.""",
        by=exhaustive(minimal_when_decreasing, c1=range(1, 4), c2=range(4), c3=range(4), c4=range(4)),
        source="talk, Positive Linear Recurrence Sequences",
        latex=r"\mathrm{summand\ minimal} \Leftrightarrow c_1 \geq c_2 \geq \cdots \geq c_t",
    )
