"""What an exchange of some terms of a multiset for others does to a total."""

from functools import cache

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import implies
from zeckproof.prover.lemmas import Lemma, lemma
from zeckproof.prover.library.lists import additive
from zeckproof.prover.library.multisets import ignores_order
from zeckproof.semantics.lists import A, B, P
from zeckproof.semantics.multisets import together, within, without


@cache
def exchanged(function: Function) -> Lemma:
    """For a function made by `total`: its value once the terms of A have been taken from P, and those of B put in.

    >>> from zeckproof.logic import total
    >>> exchanged(total("w", lambda i: i)).theorem().statement
    within(A, P) ⇒ w(together(B, without(A, P))) = w(P) − w(A) + w(B)
    """
    rest = without(A, P)
    symmetry = ignores_order(function, 0)
    stated = implies(within(A, P), function(together(B, rest)) == function(P) - function(A) + function(B))
    return lemma(f"{function.name} after an exchange", stated).by(
        [symmetry.taken_out(), additive(function)(B=rest)],
        [symmetry.put_in(A=B, P=rest), additive(function)(A=B, B=rest)],
        depth=0,
    )
