"""What Lean's `grind` can see of arithmetic, and the hints that take it further.

It multiplies out, and then treats each product of unknowns as a new unknown. It does not know that the integers keep
their order among the reals. So z3 is asked about the same weakened formulas, and picks the hints that are needed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, islice
from math import isqrt
from typing import NamedTuple

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import (
    INT,
    REAL,
    TRUE,
    Sort,
    Term,
    build,
    if_,
    lift,
    subterms,
    variables,
)

MOST_PRODUCTS = 1500

Monomial = tuple[Term, ...]
Polynomial = dict[Monomial, Fraction]


class Hint(NamedTuple):
    """A lemma of Library.lean at these terms, and what it says."""

    lemma: str
    arguments: tuple[Term, ...]
    premise: Term
    conclusion: Term


@cache
def _unknown(name: str, domain: Sort, count: int, sort: Sort) -> Function:
    return Function(name, variables(" ".join(f"x{k}" for k in range(count)), domain), sort)


class Linear:
    """Terms as Lean sees them. `wary` does not count on its seeing that products of equal factors are equal."""

    def __init__(self, *, wary: bool = False) -> None:
        self._wary = wary
        self._seen: dict[Term, Term] = {}
        self._polynomials: dict[Term, Polynomial] = {}
        self._rank: dict[Term, int] = {}
        self.weakened = False

    def __call__(self, term: Term) -> Term:
        if term not in self._seen:
            if term.op == "to_real" or (term.op in ("+", "-", "*") and any(map(_is_hard, subterms(term)))):
                self.weakened = True
                summands = [self._monomial(m, c, term.sort) for m, c in self.polynomial(term).items()]
                self._seen[term] = sum(summands[1:], summands[0]) if summands else lift(0, term.sort)
            elif term.op == "sqrt":
                self._seen[term] = _unknown("sqrt", REAL, 1, REAL)(self(term.args[0]))
            else:
                self._seen[term] = build(term.op, tuple(map(self, term.args)), term.sort, term.label)
        return self._seen[term]

    def _monomial(self, monomial: Monomial, coefficient: Fraction, sort: Sort) -> Term:
        factors = [self._cast(t) if t.op == "to_real" else self(t) for t in monomial]
        scale = lift(int(coefficient) if sort == INT else coefficient)
        if len(factors) > 1:
            own = [self._rank[leaf] for leaf in monomial if self._wary]
            return scale * _unknown(f"product {own}", sort, len(factors), sort)(*factors)
        return scale * factors[0] if factors else scale

    def _cast(self, leaf: Term) -> Term:
        """Lean does not notice when two remainders are equal, so each has a real number of its own."""
        own = f" {self._rank[leaf]}" if leaf.args[0].op in ("div", "mod") else ""
        return _unknown(f"cast{own}", INT, 1, REAL)(self(leaf.args[0]))

    def polynomial(self, term: Term) -> Polynomial:
        if term not in self._polynomials:
            self._polynomials[term] = {m: c for m, c in self._expand(term).items() if c}
        return self._polynomials[term]

    def _expand(self, term: Term) -> Polynomial:
        op, args = term.op, term.args
        if op == "to_real" and args[0].op in ("+", "-", "*", "const", "ite"):
            op, args = args[0].op, args[0].args
            if op == "ite":
                return self.polynomial(if_(args[0], lift(args[1], REAL), lift(args[2], REAL)))
            args = tuple(lift(a, REAL) for a in args)
            term = term.args[0]
        if op == "const":
            return {(): Fraction(term.label)}
        if op not in ("+", "-", "*"):
            leaf = simplified(term)
            if leaf is not term:
                return self.polynomial(leaf)
            self._rank.setdefault(leaf, len(self._rank))
            return {(leaf,): Fraction(1)}
        left, right = map(self.polynomial, args)
        if op != "*":
            return {m: left.get(m, Fraction()) + (1 if op == "+" else -1) * right.get(m, 0) for m in [*left, *right]}
        product: Polynomial = {}
        for m, c in left.items():
            for n, d in right.items():
                key = tuple(sorted(m + n, key=self._rank.__getitem__))
                product[key] = product.get(key, 0) + c * d
        return product

    def hints(self, literals: Sequence[Term], implied: Callable[[list[Term]], set[Term]]) -> Iterator[list[Hint]]:
        """Ever more hints that may show the literals to clash. `implied` picks the formulas that plainly follow.

        A hint whose premises follow comes first, since every other one doubles the cases that Lean must try.
        """
        sort = REAL if any(t.sort == REAL for t in subterms(*literals)) else INT
        choices = [t for t in subterms(*literals) if t.op == "ite" and t.sort in (INT, REAL)]
        known = implied([c for t in choices for c in (t.args[0], ~t.args[0])])
        taken = {t: t.args[1 + k] for t in choices for k, c in enumerate((t.args[0], ~t.args[0])) if c in known}
        inside = set(subterms(*(t for t in subterms(*literals) if _is_hard(t))))
        cases = [*_with_branches(literals, taken), *(t == branch for t, branch in taken.items() if t in inside)]
        casts = list(_casts(subterms(*cases))) if sort == REAL else []
        known = implied([hint.premise for hint in casts])
        sure = [hint for hint in casts if hint.premise in known]
        if casts:
            yield sure
            yield casts
        factors, zeros = _signs(cases, sort)
        written = [lift(t, sort) for t in subterms(*cases, *literals) if t.op == "*"]
        monomials = dict.fromkeys(m for t in factors + zeros + written for m in self.polynomial(t))
        leaves = list(dict.fromkeys(leaf for m in monomials if len(m) > 1 for leaf in m))
        # A factor may be pinned to 0, to 1 or to another factor, though no literal says so.
        values = [*leaves, lift(0, sort), lift(1, sort)]
        pinned = {_before_cast(x - y) == 0: x - y for x, y in combinations(values, 2) if x.op != "const"}
        known = implied(list(pinned))
        zeros += [zero for formula, zero in pinned.items() if formula in known]
        for doubtful in (False, True):
            near = [t for t in factors if any(set(leaves) & set(m) for m in self.polynomial(t))]
            bounds = [t for leaf in leaves for t in _bounds(leaf)]
            known = implied([_before_cast(t) >= 0 for t in bounds])
            near += [t for t in bounds if doubtful or (_before_cast(t) >= 0) in known]
            squares = [*leaves, *(t for x, y in combinations(leaves, 2) for t in (x - y, x + y))]
            found = [_hint("square", (t,), TRUE, t * t >= 0) for t in squares]
            found += [_hint("positive_square", (t,), t != 0, t * t > 0) for t in squares]
            pairs = list(combinations_with_replacement(dict.fromkeys(near), 2))
            triples = ((a * b, c) for a, b in pairs for c in near)
            for products in (pairs, triples):
                for a, b in islice(products, MOST_PRODUCTS):
                    found.append(_hint("product", (a, b), (a >= 0) & (b >= 0), a * b >= 0))
                    found.append(_hint("positive_product", (a, b), (a > 0) & (b > 0), a * b > 0))
                multiples = self._multiples(zeros, monomials, found)
                yield sure + multiples + [hint for hint in found if "positive" not in hint.lemma]
                yield casts + multiples + found
            linked = (t for t in factors + zeros if any(set(leaves) & set(m) for m in self.polynomial(t)))
            leaves = list(dict.fromkeys([leaf for t in linked for m in self.polynomial(t) for leaf in m] + leaves))

    def _multiples(self, zeros: Sequence[Term], monomials: Iterable[Monomial], hints: Sequence[Hint]) -> list[Hint]:
        """Each equation, times whatever turns one of its monomials into one that occurs."""
        products = (h.arguments[0] * h.arguments[-1] for h in hints)
        waiting = list(dict.fromkeys([*monomials, *(m for t in products for m in self.polynomial(t))]))
        seen = set(waiting)
        found = dict[tuple[Term, Term], None]()
        for monomial in waiting:
            for zero in zeros:
                for divisor in (m for m in self.polynomial(zero) if m and Counter(m) < Counter(monomial)):
                    first, *rest = (Counter(monomial) - Counter(divisor)).elements()
                    for leaf in rest:
                        first = first * leaf
                    if len(found) < MOST_PRODUCTS:
                        found[zero, first] = None
                        new = [m for m in self.polynomial(zero * first) if m not in seen and len(m) <= len(monomial)]
                        seen.update(new)
                        waiting += new
        return [_hint("multiple", (a, b), a == 0, a * b == 0) for a, b in found]


@cache
def simplified(term: Term) -> Term:
    """As the kernel would write it."""
    return build(term.op, tuple(map(simplified, term.args)), term.sort, term.label)


def _is_hard(term: Term) -> bool:
    return term.op == "to_real" or (term.op == "*" and all(a.op != "const" for a in term.args))


def _casts(terms: Sequence[Term]) -> Iterator[Hint]:
    pairs = [t.args for t in terms if t.op in ("<", "<=", "=") and t.args[0].sort == INT]
    for a, b in (t.args for t in terms if t.op in ("div", "mod")):
        pairs += [(a, b * (a // b.label) + a % b.label), (a % b.label, lift(0)), (a % b.label, b)]
    pairs += [(t, lift(0)) for t in terms if t.sort == INT and t.op in ("var", "call")]
    for a, b in dict.fromkeys(pairs):
        for low, high in ((a, b), (b, a), (a + 1, b), (b + 1, a)):
            yield _hint("cast ℝ", (low, high), low <= high, lift(low, REAL) <= lift(high, REAL))


def _before_cast(term: Term) -> Term:
    """x or x − y as an integer, if x and y are."""
    if term.op == "to_real":
        return term.args[0]
    if term.op == "-" and {"to_real"} <= {a.op for a in term.args} <= {"to_real", "const"}:
        left, right = (a.args[0] if a.args else lift(int(a.label)) for a in term.args)
        return left - right
    return term


def _with_branches(literals: Sequence[Term], taken: Mapping[Term, Term]) -> list[Term]:
    """With each `if` that is decided replaced by its branch."""
    new: dict[Term, Term] = {}
    for t in subterms(*literals):
        new[t] = new[taken[t]] if t in taken else build(t.op, tuple(new[a] for a in t.args), t.sort, t.label)
    return [new[literal] for literal in literals]


def _signs(literals: Sequence[Term], sort: Sort) -> tuple[list[Term], list[Term]]:
    """The terms that the literals say are at least 0, and those that they say are 0."""
    factors, zeros = [], []
    for literal in literals:
        atom = literal.args[0] if literal.op == "not" else literal
        if atom.op in ("<", "<=", "=") and atom.args[0].sort in (INT, REAL):
            low, high = atom.args if atom is literal else reversed(atom.args)
            whole_step = atom.op != "=" and low.sort == INT and (atom.op == "<") == (atom is literal)
            gap = lift(high - low - 1 if whole_step else high - low, sort)
            if atom.op != "=":
                factors.append(gap)
            elif atom is literal:
                zeros.append(gap)
    return factors, zeros


def _bounds(leaf: Term) -> list[Term]:
    """Terms that may well be at least 0. The root of a number lies between two close fractions."""
    if leaf.op == "sqrt" and leaf.args[0].op == "const" and leaf.args[0].label >= 0:
        below = Fraction(isqrt(int(leaf.args[0].label * 10**6)), 10**3)
        above = below + Fraction(1, 10**3)
        return [leaf, leaf - below, below - leaf, above - leaf, leaf - above]
    return [leaf, leaf - 1, -leaf]


def _hint(lemma: str, arguments: tuple[Term, ...], premise: Term, conclusion: Term) -> Hint:
    return Hint(f"Zeck.{lemma}", arguments, premise, conclusion)
