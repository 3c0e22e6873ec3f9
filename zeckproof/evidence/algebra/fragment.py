"""The identities that can be proved. docs/reference/algebra.md lists them.

Each side is read into a normal form, and each side condition is shown on the way, for all values. Anything not named
here is outside the fragment. sympy may guess a sum's closed form, but the guess is then proved by induction.
"""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from zeckproof.evidence.algebra.forms import Form, Forms, Outside
from zeckproof.evidence.algebra.values import rational_limit
from zeckproof.kernel.terms import INT, REAL, TRUE, Term, all_of, any_of, lift

MOST_TERMS = 200  # of a sum or product that is written out
HIGHEST_POWER = 1_000
ONE, HALF = sympy.S.One, sympy.S.Half

Bound = Mapping[Any, Form]  # the indices of the sums that we are inside


class Fragment(Forms):
    def __init__(self, left: Any, right: Any) -> None:
        super().__init__()
        self.left, self.right = left, right
        self.symbols: dict[Any, Form] = {}
        self._roots: dict[tuple[Form, Form], dict[int, Form]] = {}
        self._logarithms: dict[Form, Form] = {}
        self._bases: list[Form] = []

    def prove(self) -> None:
        """Raises Outside unless both sides are defined and equal for all values."""
        if not self.is_zero(self.read(self.left, {}) - self.read(self.right, {})):
            raise Outside("the two sides have different normal forms")

    def _need(self, form: Form, relation: str, what: str) -> None:
        if not self.shows(form, relation, what):
            raise Outside(f"it was not shown that {what}")

    def _over(self, form: Form, written: Any) -> Form:
        self._need(form, "!=", f"{written} is never 0")
        return 1 / form

    def read(self, e: Any, bound: Bound) -> Form:
        if e.is_Rational or e == sympy.I:
            return e
        if isinstance(e, sympy.Limit) and (limit := rational_limit(e)) is not None:
            return limit
        if not isinstance(e, sympy.Expr) or e.is_Matrix or not e.is_commutative:
            raise Outside(f"{e} is outside the fragment")
        if e.is_Symbol:
            return bound[e] if e in bound else self._symbol(e)
        if isinstance(e, sympy.Sum | sympy.Product):
            return self._series(e, e.limits, bound)
        if isinstance(e, sympy.Piecewise):
            return self._cases(e, bound)
        if isinstance(e, sympy.log) and len(e.args) == 1:
            return self._log(e.args[0], bound)
        if not (e.is_Add or e.is_Mul or e.is_Pow or e.is_Function or e.is_NumberSymbol or e.func in _EXTREMES):
            raise Outside(f"{e} is outside the fragment")
        return self._operation(e, [self.read(a, bound) for a in e.args])

    def _operation(self, e: Any, args: list[Form]) -> Form:
        f, x = e.func, args[0] if args else ONE
        if f in (sympy.Add, sympy.Mul):
            return f(*args)
        if f is sympy.Pow:
            return self._power(x, args[1], e.base)
        if e == sympy.GoldenRatio:
            return self._phi()
        if e == sympy.E or f is sympy.exp:
            return self._exp(x)
        if e in (sympy.pi, sympy.TribonacciConstant):
            return self._constant(e)
        if f in (sympy.sin, sympy.cos, sympy.tan, sympy.sinh, sympy.cosh):
            turn = ONE if f in (sympy.sinh, sympy.cosh) else sympy.I
            z = self._exp(turn * x)
            odd, even = (z - 1 / z) / (2 * turn), (z + 1 / z) / 2
            if f is sympy.tan:
                return odd * self._over(even, sympy.cos(e.args[0], evaluate=False))
            return odd if f in (sympy.sin, sympy.sinh) else even
        if f in (sympy.fibonacci, sympy.lucas) and len(args) == 1 and self.is_integer(x):
            up, down = (self._power(base, x, "φ") for base in (self._phi(), 1 - self._phi()))
            return up + down if f is sympy.lucas else (up - down) / (2 * self._phi() - 1)
        if f is sympy.binomial and args[1].is_Integer and 0 <= args[1] <= MOST_TERMS:
            return sympy.Mul(*((x - k) / (k + 1) for k in range(args[1])))
        if isinstance(e, AppliedUndef):
            sort = INT if f.is_integer is True else REAL if f.is_real is True else None
            return self.generator((f, *map(sympy.cancel, args)), f.__name__, sort)
        if all(map(self.is_real, args)):
            if f in (sympy.floor, sympy.ceiling):
                return self._floor(x) if f is sympy.floor else -self._floor(-x)
            if f is sympy.Mod:
                return x - args[1] * self._floor(x * self._over(args[1], e.args[1]))
            if f is sympy.Abs:
                return self._either(self.formula(x, ">="), x, -x)
            if f is sympy.sign:
                return self._either(self.formula(x, ">"), ONE, self._either(self.formula(x, "<"), -ONE, 0 * ONE))
            if f in _EXTREMES:
                for y in args[1:]:
                    x = self._either(self.formula(x - y, _EXTREMES[f]), x, y)
                return x
        raise Outside(f"{e} is outside the fragment")

    def _symbol(self, x: Any) -> Form:
        if x.is_finite is False:
            raise Outside(f"{x} is infinite")
        made = self.symbols[x] = self.generator(x, x.name, INT if x.is_integer else REAL if x.is_real else None)
        if x.is_zero is False:
            self.never_zero.add(made)
        if x.is_real:
            signs = {">=": x.is_nonnegative, "<=": x.is_nonpositive, "!=": x.is_nonzero}
            for relation in (relation for relation, holds in signs.items() if holds):
                self.know(self.formula(made, relation), always=True)
            if x.is_even or x.is_odd:
                self.know(self.terms[made] % 2 == int(bool(x.is_odd)), always=True)
        return made

    def _constant(self, number: Any) -> Form:
        made = self.generator(number, str(number), REAL)
        self.numbers[made] = number
        self.know(self.formula(made - 1, ">"), always=True)
        return made

    def _phi(self) -> Form:
        return (1 + self._power(5 * ONE, HALF, 5)) / 2

    # Functions that the kernel can describe exactly

    def _floor(self, x: Form) -> Form:
        if x.is_Rational:
            return sympy.Integer(x.p // x.q)
        if self.is_whole(x):
            return x
        made = self.generator(("floor", sympy.cancel(x)), "floor", INT)
        self.know(self.formula(x - made, ">=") & self.formula(x - made - 1, "<"))
        return made

    def _either(self, condition: Term, a: Form, b: Form) -> Form:
        if condition.op == "const":
            return a if condition.label else b
        sort = INT if self.is_whole(a) and self.is_whole(b) else REAL
        made = self.generator(("either", id(condition), a, b), "cases", sort)
        self.know((condition & self.formula(made - a, "==")) | (~condition & self.formula(made - b, "==")))
        return made

    def _cases(self, e: Any, bound: Bound, start: int = 0) -> Form:
        branch, written = e.args[start]
        condition = self._condition(written, bound)
        if condition is TRUE:
            return self.read(branch, bound)
        if start == len(e.args) - 1:
            if not self._shown(condition, "some case of a Piecewise applies"):
                raise Outside(f"it was not shown that some case of {e} applies")
            return self.read(branch, bound)
        with self.given(condition):
            then = self.read(branch, bound)
        with self.given(~condition):
            otherwise = self._cases(e, bound, start + 1)
        return self._either(condition, then, otherwise)

    def _condition(self, e: Any, bound: Bound) -> Term:
        if e in (sympy.true, sympy.false):
            return lift(bool(e))
        if e.is_Relational:
            return self.formula(self.read(e.lhs, bound) - self.read(e.rhs, bound), e.rel_op)
        if not isinstance(e, sympy.And | sympy.Or | sympy.Not):
            raise Outside(f"{e} is outside the fragment")
        parts = [self._condition(part, bound) for part in e.args]
        return ~parts[0] if isinstance(e, sympy.Not) else (all_of if isinstance(e, sympy.And) else any_of)(parts)

    # Powers and logarithms

    def _power(self, base: Form, exponent: Form, written: Any) -> Form:
        if exponent.is_Integer:
            if abs(exponent) > HIGHEST_POWER:
                raise Outside(f"a power is above {HIGHEST_POWER:,}")
            return (base if exponent >= 0 else self._over(base, written)) ** abs(exponent)
        base, terms = sympy.cancel(base), _terms(exponent)
        if exponent.is_Rational and exponent > 0 and not base.is_Rational:
            self._need(base, ">=", f"{written} is never negative")
            return self._raised(base, exponent, ONE, ">=")
        if self.shows(base, ">", f"{written} is positive"):
            return self._positive_power(base, exponent)
        if not self.is_integer(exponent):
            raise Outside(f"it was not shown that {written} is positive, or that its exponent is an integer")
        splits = all(c.is_Integer and self.is_whole(part) for c, part in terms)
        if splits and base != -1 and base.free_symbols <= self.numbers.keys() and self.shows(base, "<"):
            return self._power(-ONE, exponent, -1) * self._positive_power(-base, exponent)
        if not self.shows(base, "!=", f"{written} is never 0"):
            self._need(exponent, ">=", f"the exponent of {written} is never negative")
            splits = splits and all(c >= 0 and self.shows(part, ">=") for c, part in terms)
        return sympy.Mul(*(self._raised(base, c, part, "") for c, part in (terms if splits else [(ONE, exponent)])))

    def _positive_power(self, base: Form, exponent: Form) -> Form:
        factors = [(base, 1)]
        if base.is_Rational:
            factors = _primes(base)
        elif base.free_symbols <= self.numbers.keys():  # such as φ − 1, which is 1/φ
            self._bases = self._bases or [sympy.cancel(self._phi())]
            known = ((old, k) for old in self._bases for k in (1, -1, 2, -2, 3, -3))
            factors = [next(((old, k) for old, k in known if self.numerator(base - old**k) == 0), (base, 1))]
            if factors[0][0] not in self._bases:
                self._bases += [factors[0][0]]
        return sympy.Mul(*(self._raised(b, c * k, part, ">") for b, k in factors for c, part in _terms(exponent)))

    def _exp(self, x: Form) -> Form:
        return sympy.Mul(
            *(
                self._positive_power(self._logarithms[part], c)
                if part in self._logarithms
                else self._raised(sympy.E, c, part, ">")
                for c, part in _terms(x)
            )
        )

    def _raised(self, base: Form, c: Any, part: Form, sign: str) -> Form:
        """base^(c·part), as a power of a generator for base^(part/d). `sign` compares the base with 0, if known."""
        if abs(c.p) > HIGHEST_POWER:
            raise Outside(f"a power is above {HIGHEST_POWER:,}")
        roots = self._roots.setdefault((base, part), {})
        if not roots and part == 1 and base != sympy.E:
            roots[1] = base
        if not roots and base == sympy.E and part.xreplace(self.numbers) == sympy.I * sympy.pi:
            roots[1] = -ONE
        real = self.is_real(base) and self.is_real(part)
        while not any(d % c.q == 0 for d in roots):
            last = max(roots, default=0)
            d = math.lcm(last, c.q) if last else 1
            whole = d == 1 and base.is_Integer and (base == -1 or self._counts(part))
            made = roots[d] = self.generator((base, part, d), "power", INT if whole else REAL if real else None)
            if last or base == -1:
                self.relations[made] = (d // last, roots[last]) if last else (2, ONE)
            if base == sympy.E or (base.is_Rational and base != 0):
                self.never_zero.add(made)
            if (base.free_symbols | part.free_symbols) <= self.numbers.keys():
                self.numbers[made] = (base ** (part / d)).xreplace(self.numbers)
        used = min(d for d in roots if d % c.q == 0)
        for made in (made for d, made in roots.items() if d <= used and made in self.terms):
            if sign:
                self.know(self.formula(made, sign))
            if made in self.relations and made != base:
                degree, value = self.relations[made]
                self.know(self.formula(made**degree - value, "=="))
        return roots[used] ** (c * used)

    def _counts(self, part: Form) -> bool:
        """Whether it is a variable that was declared an integer, at least 0."""
        return any(made == part and x.is_integer and x.is_nonnegative for x, made in self.symbols.items())

    def _log(self, e: Any, bound: Bound) -> Form:
        x = sympy.cancel(self.read(e, bound))
        self._need(x, ">", f"{e} is positive")
        with suppress(Outside):  # the laws of logarithms, where every part is positive too
            if e.is_Mul:
                return sympy.Add(*(self._log(factor, bound) for factor in e.args))
            if (e.is_Pow or isinstance(e, sympy.exp)) and self.is_real(exponent := self.read(e.exp, bound)):
                return exponent * (self._log(e.base, bound) if e.is_Pow else 1)
        total = sympy.S.Zero
        for factor, k in _primes(x) if x.is_Rational else [(x, 1)]:
            made = self.generator(("log", factor), "log", REAL)
            self._logarithms[made] = factor
            if factor.free_symbols <= self.numbers.keys():
                self.numbers[made] = sympy.log(factor.xreplace(self.numbers), evaluate=False)
            total += k * made
        return total

    # Sums and products

    def _series(self, e: Any, limits: Any, bound: Bound) -> Form:
        if not limits:
            return self.read(e.function, bound)
        *inner, (k, start, end) = limits
        if start.is_infinite or end.is_infinite:
            raise Outside(f"{e} has infinitely many terms")
        low = self.read(start, bound)
        high = self.read(end, bound)
        adds = isinstance(e, sympy.Sum)
        join = sympy.Add if adds else sympy.Mul
        if not (self.is_integer(low) and self.is_integer(high)):
            raise Outside(f"it was not shown that {start} and {end} are integers")
        count = sympy.expand(high - low + 1)
        # sympy has simplified the term by what is assumed of the index, so that must hold all along the range.
        if k.assumptions0.items() - sympy.Dummy(integer=True).assumptions0.items() and count != 0:
            if k.assumptions0.items() - sympy.Dummy(integer=True, positive=True).assumptions0.items():
                raise Outside(f"too much is assumed of the index {k}")
            self._need(low, ">" if k.is_zero is False else ">=", f"the index {k} is as it was declared")
        if count.is_Integer and count <= MOST_TERMS:
            return join(*(self._series(e, inner, {**bound, k: low + j}) for j in range(count)))
        self._need(count, ">=", f"the range from {start} to {end} never reverses")
        index = self.generator(object(), k.name, INT)
        in_range = self.formula(index - low, ">=") & self.formula(index - high, "<=")
        with self.given(in_range):
            term = self._series(e, inner, {**bound, k: index})
        top = sympy.Dummy("top", integer=True)
        for guess in self._guesses(e, limits, top):
            with suppress(Outside):
                with self.given(in_range):
                    before, after = (self.read(guess, {**bound, top: j}) for j in (index - 1, index))
                    if not self.is_zero(join(before, term) - after):
                        continue
                first, last = (self.read(guess, {**bound, top: j}) for j in (low - 1, high))
                if adds or self.is_zero(first - 1):
                    return last - first if adds else last
        raise Outside(f"no closed form was proved for {e}")

    def _guesses(self, e: Any, limits: Any, top: Any) -> Iterator[Any]:
        """What the sum or product may come to when it ends at `top`. Nothing here is trusted."""
        *inner, (k, start, end) = limits
        unknown, gap = sympy.Dummy(), self.left - self.right
        rest = gap.xreplace({e: unknown})
        if len(limits) == len(e.limits) and rest.has(unknown) and not rest.has(sympy.Sum, sympy.Product):
            slope = rest.diff(unknown)
            if not slope.has(unknown) and len(end.free_symbols) == 1:
                (n,) = end.free_symbols
                other = -rest.xreplace({unknown: 0}) / slope
                step = end.diff(n)
                linear = step.is_Rational and step != 0
                yield other.subs(n, (top - end.subs(n, 0)) / step) if linear else other.subs(end, top)
        with suppress(Exception):
            term = e.function.rewrite(sympy.fibonacci, sympy.sqrt).rewrite(sympy.lucas, sympy.sqrt)
            guess = e.func(term, *inner, (k, start, top)).doit()
            if guess.has(sympy.Sum, sympy.Product):
                guess = e.func(term.expand(), *inner, (k, start, top)).doit()
            if not guess.has(sympy.Sum, sympy.Product):
                yield guess


_EXTREMES = {sympy.Max: ">=", sympy.Min: "<="}


def _terms(form: Form) -> list[tuple[Any, Form]]:
    """Each term, as its rational coefficient and the rest."""
    return [term.as_coeff_Mul(rational=True) for term in sympy.Add.make_args(sympy.expand(form)) if term != 0]


def _primes(number: Any) -> list[tuple[Form, int]]:
    """A positive rational as a product of powers. A factor that is hard to split stays whole."""
    return [(sympy.Integer(p), k) for p, k in sympy.factorrat(number, limit=10_000).items() if p != 1]
