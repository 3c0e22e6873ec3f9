"""Multisets of the first few indices, given by their counts, for proofs by hand."""

from zeckproof.errors import SpecError
from zeckproof.kernel.terms import Like, Term
from zeckproof.kernel.values import integer
from zeckproof.prover.lemmas import Hint
from zeckproof.prover.library.counted import counted
from zeckproof.semantics.lists import A

MOST_INDICES = 12


class FewIndices:
    """The ascending lists of the indices 1 to `highest`. Calling it with the counts gives the list.

    >>> from zeckproof.logic import evaluate
    >>> evaluate(FewIndices(3)(2, 0, 1))
    (1, 1, 3)
    """

    def __init__(self, highest: int) -> None:
        if integer(highest, "the highest index", least=1) > MOST_INDICES:
            raise SpecError(f"FewIndices takes at most {MOST_INDICES} indices, not {highest}")
        indices = frozenset(range(1, highest + 1))
        self._counted = counted(indices, indices)
        self.only_ones = self._counted.start
        """The lemma that the list with n ones and nothing else is `ones(n)`."""

    def __call__(self, *counts: Like) -> Term:
        if len(counts) != len(self._counted.indices):
            raise SpecError(f"give a count for each of the {len(self._counted.indices)} indices, not {len(counts)}")
        return self._counted(dict(enumerate(counts, 1)))

    def replacing(self, position: Term, left: Like, right: Like, after: Term) -> Hint:
        """Hints for a move between two such lists, whose counts are at least 0.

        `has_terms(position, left)` holds just if `left` is `made_of` these indices, and its counts are no larger. Then
        `after` is `after_exchange(position, left, right)`, if `right` is made of them too and the counts agree.
        """
        if not all(isinstance(side, Term) and side.label is self._counted.function for side in (position, after)):
            raise SpecError("replacing takes positions that were made by calling this FewIndices with their counts")
        now = dict(zip(self._counted.counts.values(), position.args, strict=True))
        holds = self._counted.holds.at({**now, A: left})
        return holds, self._counted.replacing(left, right, dict(enumerate(after.args, 1)), now)
