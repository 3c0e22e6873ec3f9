"""A formula on natural numbers in disjunctive normal form, as cases that are lists of literals.

A remainder or a quotient is taken out by cases on the residue: k ≤ n // 2 becomes "n is even and 2·k ≤ n, or n is odd
and 2·k ≤ n − 1".
"""

from collections.abc import Sequence
from itertools import product
from math import prod

from zeckproof.games.arithmetic import ONE, Form, at_least_zero, form_of, natural, plus
from zeckproof.kernel.terms import BOOL, Term, all_of, free_variables, lift, replaced, subterms
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.digits.literals import Accepted, AtLeast, Congruent, Literal
from zeckproof.prover.heaps.models import solve
from zeckproof.semantics.digits import Automaton, Numeration

Case = list[Literal]

MOST_CASES = 64
LARGEST_MODULUS = 16


def cases_of(numeration: Numeration, formula: Term) -> list[Case]:
    """Without the cases that arithmetic rules out, or the inequalities that follow from the rest of their case."""
    found = [_simplified(case) for case in _Splitter(numeration).cases(formula, True)]
    return [case for case in found if case is not None]


def _simplified(case: Case) -> Case | None:
    kept = list({literal.formula: literal for literal in case}.values())
    arithmetic = [literal for literal in kept if not isinstance(literal, Accepted)]
    tracks = natural(free_variables(*(literal.formula for literal in arithmetic)))
    if arithmetic and solve(tracks & all_of(literal.formula for literal in arithmetic)) is None:
        return None
    for literal in reversed(list(arithmetic)):
        others = all_of(other.formula for other in arithmetic if other is not literal)
        if solve(tracks & others & ~literal.formula) is None:
            arithmetic.remove(literal)
            kept.remove(literal)
    return kept


def _both(parts: Sequence[list[Case]]) -> list[Case]:
    if prod(map(len, parts)) > MOST_CASES:
        raise NotProved(f"a condition falls into more than {MOST_CASES} cases")
    return [[literal for case in chosen for literal in case] for chosen in product(*parts)]


def _either(parts: Sequence[list[Case]]) -> list[Case]:
    return [case for part in parts for case in part]


class _Splitter:
    def __init__(self, numeration: Numeration) -> None:
        self.numeration = numeration

    def cases(self, formula: Term, truth: bool) -> list[Case]:
        """Those in which the formula has this truth value."""
        match formula.op, formula.args:
            case "const", _:
                return [[]] if formula.label == truth else []
            case "not", (inner,):
                return self.cases(inner, not truth)
            case "and" | "or", parts:
                joined = _both if (formula.op == "and") == truth else _either
                return joined([self.cases(part, truth) for part in parts])
            case "=>", (premise, conclusion):
                return self.cases(~premise | conclusion, truth)
            case "=", (left, right) if left.sort == BOOL:
                return self._by_test(left, right, ~right, truth)
            case "ite", (test, then, otherwise):
                return self._by_test(test, then, otherwise, truth)
            case "call", tracks if isinstance(formula.label.tag, Automaton):
                return [[Accepted(formula.label.tag, tracks, truth)]]
        return self._compared(formula, truth)

    def _by_test(self, test: Term, then: Term, otherwise: Term, truth: bool) -> list[Case]:
        passed = _both([self.cases(test, True), self.cases(then, truth)])
        return passed + _both([self.cases(test, False), self.cases(otherwise, truth)])

    def _compared(self, comparison: Term, truth: bool) -> list[Case]:
        for part in subterms(comparison):
            if part.op == "ite":
                then, otherwise = (replaced(comparison, {part: branch}) for branch in part.args[1:])
                return self._by_test(part.args[0], then, otherwise, truth)
        for part in subterms(comparison):
            if part.op == "mod":
                residues: dict[Term, list[int]] = {}  # by what the comparison then comes to
                for residue in range(self._modulus(part)):
                    residues.setdefault(replaced(comparison, {part: lift(residue)}), []).append(residue)
                return _either(
                    [_both([self._congruent(part, some), self.cases(rest, truth)]) for rest, some in residues.items()]
                )
        forms = at_least_zero(comparison)
        if not forms:
            raise NotProved(f"{comparison} cannot be read digit by digit")
        if truth:
            return _both([self._at_least(form) for form in forms])
        return _either([self._at_least(plus({ONE: -1}, form, -1)) for form in forms])

    def _at_least(self, form: Form) -> list[Case]:
        for part, coefficient in form.items():
            if part.op == "div":
                modulus = self._modulus(part)
                whole = plus(plus({}, plus(form, {part: coefficient}, -1), modulus), form_of(part.args[0]), coefficient)
                by_residue = [
                    _both([self._congruent(part, [residue]), self._at_least(plus(whole, {ONE: residue}, -coefficient))])
                    for residue in range(modulus)
                ]
                return _either(by_residue)
        if form.keys() <= {ONE}:
            return [[]] if form.get(ONE, 0) >= 0 else []
        return [[AtLeast(self.numeration, _linear(form))]]

    def _congruent(self, division: Term, residues: list[int]) -> list[Case]:
        return [[Congruent(self.numeration, _linear(form_of(division.args[0])), self._modulus(division), residues)]]

    def _modulus(self, division: Term) -> int:
        modulus: int = division.args[1].label
        if modulus > LARGEST_MODULUS:
            raise NotProved(f"digits serve for divisors up to {LARGEST_MODULUS}, and not for {division}")
        return modulus


def _linear(form: Form) -> Form:
    for part in form:
        if part is not ONE and part.op != "var":
            raise NotProved(f"{part} cannot be read digit by digit")
    return form
