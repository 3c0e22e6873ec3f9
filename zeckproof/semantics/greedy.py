"""What is said of greedy decompositions, for any sequence that rises from 1."""

from functools import cache

from zeckproof.games.recurrence import Recurrence
from zeckproof.kernel.functions import Bool, Int, List, define
from zeckproof.kernel.terms import empty, head, tail
from zeckproof.semantics.lists import length, total

index_sum = total("index_sum", lambda i: i)


class Greedy:
    def __init__(self, F: Recurrence) -> None:
        @define
        def Z(n: Int) -> Int:
            """The number of terms in the greedy decomposition of n."""
            return length(F.greedy(n))

        @define
        def IZ(n: Int) -> Int:
            """The sum of the indices in the greedy decomposition of n."""
            return index_sum(F.greedy(n))

        @define
        def least(n: Int) -> Int:
            """The least index in the greedy decomposition of n."""
            return head(F.greedy(n))

        @define
        def is_greedy(P: List, a: Int) -> Bool:
            """Each term of P, with a and the terms before it, adds up to less than the next term of the sequence."""
            return empty(P) | ((a + F(head(P)) < F(head(P) + 1)) & is_greedy(tail(P), a + F(head(P))))

        self.Z = Z
        self.IZ = IZ
        self.least = least
        self.is_greedy = is_greedy


greedy_in = cache(Greedy)
