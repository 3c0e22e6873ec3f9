"""Normal forms: quotients of polynomials in generators, and what the kernel can show of them.

A generator stands for a variable or for something like √5, 2ⁿ or ⌊n/2⌋. It may obey one relation gᵏ = (a form in
earlier generators). A real one is also a variable of the kernel, with facts about it. Every relation and fact is true
of what the generator stands for, so what follows from them is true. What does not follow may be true as well.
"""

import operator
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy
from sympy.polys.polyerrors import NotAlgebraic

from zeckproof.evidence.algebra.values import RELATIONS, Evaluation, Unavailable, Undefined, interval, sign
from zeckproof.kernel.terms import INT, TRUE, Sort, Term, all_of, free_variables, implies, lift, variable
from zeckproof.kernel.theorems import NotProved, confirm
from zeckproof.prover.lemmas import Lemma, lemma

Form = Any


class Outside(Exception):
    """Why an identity is not in the fragment that can be proved."""


def is_zero_number(number: Any) -> bool:
    """Whether a number written with radicals is 0: its minimal polynomial is x."""
    with suppress(Unavailable, Undefined):
        evaluation = Evaluation()
        if not evaluation.agree(evaluation.value(number, {}), Fraction(0)):
            return False
    with suppress(NotAlgebraic, NotImplementedError):
        x = sympy.Dummy()
        return bool(sympy.minimal_polynomial(number, x) == x)
    return False


class Forms:
    def __init__(self) -> None:
        self.lemmas: list[Lemma] = []  # what the kernel showed
        self.doubt: Term | None = None  # values that meet this break the last thing that it could not show
        self.terms: dict[Form, Term] = {}  # the real generators
        self.numbers: dict[Form, Any] = {}  # the constant ones
        self.relations: dict[Form, tuple[int, Form]] = {}
        self.never_zero: set[Form] = set()
        self._generators: dict[Hashable, Form] = {}
        self._facts: dict[Term, None] = {}
        self._scope = TRUE

    def generator(self, key: Hashable, name: str, sort: Sort | None) -> Form:
        if key not in self._generators:
            made = self._generators[key] = sympy.Dummy(name)
            while any(term.label == name for term in self.terms.values()):
                name += "′"
            if sort:
                self.terms[made] = variable(name, sort)
        return self._generators[key]

    def know(self, fact: Term, *, always: bool = False) -> None:
        """A fact met within a sum's range, or in one case of a Piecewise, is known only there."""
        self._facts[fact if always or self._scope is TRUE else implies(self._scope, fact)] = None

    @contextmanager
    def given(self, condition: Term) -> Iterator[None]:
        outer, self._scope = self._scope, self._scope & condition
        try:
            yield
        finally:
            self._scope = outer

    def is_real(self, form: Form) -> bool:
        return not form.has(sympy.I) and form.free_symbols <= self.terms.keys()

    def is_whole(self, form: Form) -> bool:
        """Whether it is a polynomial with integer coefficients in integers."""
        top, bottom = form.as_numer_denom()
        return self.is_real(form) and bottom == 1 and self._term(top).sort == INT

    def is_integer(self, form: Form) -> bool:
        top, bottom = form.as_numer_denom()
        if not (bottom.is_Integer and self.is_whole(top)):
            return False
        return bottom == 1 or self._shown(self._term(top) % int(bottom) == 0, "a value is an integer")

    def _term(self, form: Form) -> Term:
        if form.is_Rational:
            return lift(form.p if form.q == 1 else Fraction(form.p, form.q))
        if form.is_Symbol:
            return self.terms[form]
        if form.is_Pow:
            if form.exp > 64:
                raise Outside("a side condition has too high a degree")
            return self._term(form.base) ** int(form.exp)
        return reduce(operator.add if form.is_Add else operator.mul, map(self._term, form.args))

    def formula(self, form: Form, relation: str) -> Term:
        """`form relation 0`, for the kernel. Its denominators are already known not to vanish."""
        if not self.is_real(form):
            raise Outside("a comparison is of values not known to be real")
        top, bottom = form.as_numer_denom()
        same_sign = top if relation in ("==", "!=") or (bottom.is_Rational and bottom > 0) else top * bottom
        compared: Term = RELATIONS[relation](self._term(same_sign), 0)
        return compared

    def shows(self, form: Form, relation: str, name: str = "a side condition") -> bool:
        """Whether `form relation 0` is shown for all values."""
        if form.free_symbols <= self.numbers.keys():
            with suppress(Unavailable, Undefined):
                evaluation = Evaluation()
                value = evaluation.value(form, {g: evaluation.value(self.numbers[g], {}) for g in form.free_symbols})
                if not evaluation.rough:
                    if relation == "!=" and 0 not in abs(interval(value)):
                        return True
                    return bool(RELATIONS[relation](sign(value), 0)) and self.is_real(form)
        if relation == "!=":
            factors = [f.as_base_exp()[0] for f in sympy.Mul.make_args(form.as_numer_denom()[0])]
            if all(f in self.never_zero or (f.is_Rational and f != 0) or f == sympy.I for f in factors):
                return True
        return self.is_real(form) and self._shown(self.formula(form, relation), name)

    def _shown(self, goal: Term, name: str) -> bool:
        if goal is TRUE:
            return True
        wanted = set(free_variables(goal, self._scope))
        known = list[Term]()
        while more := [f for f in self._facts if f not in set(known) and wanted & set(free_variables(f))]:
            known += more
            wanted |= set(free_variables(*more))
        premise = all_of(*known, self._scope)
        stated = lemma(name, goal if premise is TRUE else implies(premise, goal))
        if not any(stated.statement is other.statement for other in self.lemmas):
            try:
                confirm(stated.statement, stated.theorem(), ())
            except NotProved:
                self.doubt = premise & ~goal
                return False
            self.lemmas.append(stated)
        return True

    def numerator(self, form: Form) -> Form:
        """A polynomial that is 0 just where the form is, with every relation applied."""
        top = sympy.expand(form.as_numer_denom()[0])
        for g, (degree, value) in sorted(self.relations.items(), key=lambda item: -item[0].dummy_index):
            if top.has(g):
                terms = (term.as_coeff_exponent(g) for term in sympy.Add.make_args(top))
                lowered = sympy.Add(*(c * g ** (k % degree) * value ** (k // degree) for c, k in terms))
                top = sympy.expand(lowered.as_numer_denom()[0])
        return top

    def is_zero(self, form: Form) -> bool:
        top = self.numerator(form)
        coefficients: dict[Form, Form] = {}
        for term in sympy.Add.make_args(top):
            constant, rest = term.as_independent(*(top.free_symbols - self.numbers.keys()), sympy.Dummy(), as_Add=False)
            coefficients[rest] = coefficients.get(rest, 0) + constant
        if all(is_zero_number(c.xreplace(self.numbers)) for c in coefficients.values()):
            return True
        return bool(top.free_symbols - self.numbers.keys()) and self.shows(top, "==", "the two sides are equal")
