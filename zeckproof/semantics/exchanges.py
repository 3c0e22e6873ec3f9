"""A move in a multiset, for a spec that defines its own."""

from zeckproof.kernel.terms import Like, Term
from zeckproof.semantics.multisets import together, within, without


def has_terms(position: Like, terms: Like) -> Term:
    """The position holds each index at least as often as `terms` does.

    >>> has_terms([1, 1, 2], [1, 2])
    within([1, 2], [1, 1, 2])
    """
    return within(terms, position)


def after_exchange(position: Like, taken: Like, given: Like) -> Term:
    """The ascending position with some terms taken out, and others put in their places.

    >>> from zeckproof.logic import evaluate
    >>> evaluate(after_exchange([1, 1, 2, 5], [1, 2], [3]))
    (1, 3, 5)
    """
    return together(given, without(taken, position))
