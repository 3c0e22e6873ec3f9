"""The words in which the lost positions of the classical heap games are told, and sentences made of them."""

from collections.abc import Sequence
from functools import reduce
from itertools import permutations
from typing import NamedTuple

from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.functions import Bool, Int, define
from zeckproof.kernel.terms import Term, all_of, head, if_
from zeckproof.semantics.lists import total

F = Recurrence("F", first=[1, 2], coefficients=[1, 1])
shifted_value = total("shifted_value", lambda i: F(i + 1))


@define(measure=lambda a, b: a + b)
def nim_sum(a: Int, b: Int) -> Int:
    """The sum of a and b in base 2, without carrying."""
    return if_((a < 0) | (b < 0) | (a + b == 0), 0, 2 * nim_sum(a // 2, b // 2) + (a + b) % 2)


@define
def least_term(n: Int) -> Int:
    """The least term in the Zeckendorf decomposition of n, or 0 if n is 0."""
    return if_(n <= 0, 0, F(head(F.greedy(n))))


@define
def starts_at_odd_index(n: Int) -> Bool:
    """The least term in the Zeckendorf decomposition of n is one of F(1) = 1, F(3) = 3, F(5) = 8, …"""
    return (n >= 1) & (head(F.greedy(n)) % 2 == 1)


@define
def zeckendorf_shift(n: Int) -> Int:
    """What n becomes when each term of its Zeckendorf decomposition is replaced by the next Fibonacci number."""
    return shifted_value(F.greedy(n))


# What a winning move may mention besides arithmetic: how a theorem writes it, and how it explains that.
SYMBOLS = {nim_sum: "⊕", least_term: "λ", zeckendorf_shift: "σ"}
GLOSSES = {
    nim_sum: "$⊕$ adds in base 2 without carrying",
    least_term: "$λ$ gives the least term of the Zeckendorf decomposition",
    zeckendorf_shift: "$σ$ replaces each term of the Zeckendorf decomposition by the next",
}


class Sentence(NamedTuple):
    formula: Term
    words: str  # with mathematics between dollar signs


def sentences(heaps: Sequence[Term]) -> list[Sentence]:
    """The answers that the literature gives, for these heaps. A certificate names one by its place."""
    if len(heaps) < 2:
        return []
    whole = reduce(nim_sum, heaps)
    small = all_of(heap <= 1 for heap in heaps)
    found = [
        Sentence(whole == 0, "the heaps' nim-sum is 0"),
        Sentence(
            (small & (whole == 1)) | (~small & (whole == 0)),
            "some heap exceeds 1 and the heaps' nim-sum is 0, or none does and it is 1",
        ),
    ]
    if len(heaps) == 2:
        a, b = heaps
        pair = [starts_at_odd_index(x) & (y == zeckendorf_shift(x)) for x, y in permutations(heaps)]
        words = (
            f"${a}$ and ${b}$ are both 0, or the smaller heap's Zeckendorf decomposition starts at an odd "
            "index ($F_{1} = 1$, $F_{2} = 2$) and the larger is its shift, with each term replaced by the next"
        )
        found.append(Sentence((a + b == 0) | pair[0] | pair[1], words))
        for n, quota in permutations(heaps):
            words = f"${n}$ is 0, or ${quota}$ is below the least Zeckendorf term of ${n}$"
            found.append(Sentence((n == 0) | (quota < least_term(n)), words))
    return found
