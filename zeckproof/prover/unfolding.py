"""Gathering formulas that might settle a goal: definitions unfolded, and lemmas instantiated. Not trusted."""

from collections.abc import Collection
from typing import NamedTuple

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import TRUE, Term, substitute, subterms
from zeckproof.kernel.theorems import equation
from zeckproof.prover.matching import Binding

MOST_FORMULAS = 2500


class Candidate(NamedTuple):
    """`source` with its variables replaced. The source is a function, for its definition, or a lemma."""

    source: object
    binding: Binding


class Unfolding:
    def __init__(self, opaque: Collection[Function] = ()) -> None:
        self.formulas: dict[Term, Candidate] = {}
        self.calls: dict[Function, list[Term]] = {}
        self._opaque = opaque
        self._equations: dict[Function, Term] = {}
        self._tried: set[tuple[object, ...]] = set()
        self._seen: set[int] = set()
        self._folded: list[Term] = []
        self._unfolded: set[int] = set()

    @property
    def full(self) -> bool:
        return len(self.formulas) >= MOST_FORMULAS

    def mention(self, term: Term) -> None:
        for call in subterms(term, seen=self._seen):
            if call.op == "call":
                self.calls.setdefault(call.label, []).append(call)
                if call.label.body is not None and call.label not in self._opaque:
                    self._folded.append(call)

    def has_unfolded(self, call: Term) -> bool:
        return call.number in self._unfolded

    def is_new(self, source: object, binding: Binding) -> bool:
        key = (id(source), frozenset((id(v), id(t)) for v, t in binding.items()))
        new = key not in self._tried and not self.full
        self._tried.add(key)
        return new

    def add(self, formula: Term, source: object, binding: Binding) -> None:
        if formula is not TRUE and formula not in self.formulas:
            self.formulas[formula] = Candidate(source, binding)
            self.mention(formula)

    def unfold(self) -> None:
        """Unfold each call once, and go on through the calls that this brings up and that cannot go on for ever."""
        now, later = self._folded, []
        while now and not self.full:
            self._folded = []
            for call in now:
                self._unfolded.add(call.number)
                function = call.label
                if function not in self._equations:
                    self._equations[function] = equation(function)
                binding = function.at(call.args)
                self.add(substitute(self._equations[function], binding), function, binding)
            now = [call for call in self._folded if _bottoms_out(call)]
            later += [call for call in self._folded if not _bottoms_out(call)]
        self._folded = later


def _bottoms_out(call: Term) -> bool:
    function: Function = call.label
    if function not in function.uses:
        return True
    arguments = function.at(call.args)
    measure = [arguments.get(m, m) for m in function.decreasing]
    return bool(measure) and all(m.op in ("const", "cons", "nil") for m in measure)
