"""The value of a sympy expression at given numbers, computed here and not by sympy.

A value is a Fraction where it can be, and otherwise an interval that contains it. What can only be estimated, such as
most limits, marks the whole evaluation as `rough`. A rough evaluation refutes nothing.
"""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import pairwise
from typing import Any

import mpmath
import sympy
from mpmath.ctx_iv import MPIntervalContext

iv = MPIntervalContext()
iv.prec = 1200  # bits: enough for n² to cancel at n = 2^512, where limits are estimated

MOST_STEPS = 20_000  # of one evaluation
MOST_BITS = 50_000  # of an exact power
LARGEST_INDEX = 2_000  # of a factorial, or of a sequence that is computed term by term
TOLERANCE = 1e-6  # of an estimate

RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

At = Mapping[Any, Any]


class Undefined(Exception):
    """The expression has no value there."""


class Unavailable(Exception):
    """It may have a value, but we cannot compute it."""


def interval(x: Any) -> Any:
    return iv.mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def written(x: Any) -> str:
    if isinstance(x, Fraction) and max(abs(x.numerator), x.denominator) < 10**100:
        return str(x)
    real, imaginary = (mpmath.nstr(mpmath.mpf(part.mid), 15) for part in (interval(x).real, interval(x).imag))
    return f"about {real}" + ("" if imaginary == "0.0" else f" + {imaginary}·I")


def sign(x: Any) -> int:
    if isinstance(x, Fraction):
        return (x > 0) - (x < 0)
    if isinstance(x, iv.mpc) or (0 in x and x.delta != 0):
        raise Unavailable("a sign cannot be told")
    return int(x.a > 0) - int(x.b < 0)


def _apply(operation: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    exact = isinstance(a, Fraction) and isinstance(b, Fraction)
    return operation(a, b) if exact else operation(interval(a), interval(b))


@lru_cache(maxsize=4096, typed=True)
def _recalled(function: Callable[..., Any], *args: Any) -> Any:
    """Powers and logarithms are slow, and the same ones come up at every sample."""
    return function(*args)


def _floor(x: Any) -> Fraction:
    if isinstance(x, Fraction):
        return Fraction(math.floor(x))
    if isinstance(x, iv.mpf) and abs(x).b < 2**iv.prec:
        low, high = (mpmath.libmp.to_int(end, "f") for end in x._mpi_)
        if low == high:
            return Fraction(int(low))
    raise Unavailable("a floor cannot be told")


def _exp(x: Any) -> Any:
    if abs(interval(x)).b > 2**600:
        raise Unavailable("a power is too large")
    return iv.exp(interval(x))


def _power(base: Any, exponent: Any) -> Any:
    whole = isinstance(exponent, Fraction) and exponent.denominator == 1
    if isinstance(base, iv.mpc) and whole and abs(exponent) < 1000 and 0 not in abs(base):
        return base ** int(exponent)
    if whole and 0 <= exponent < 1000 and not isinstance(base, Fraction):
        return base ** int(exponent)
    if sign(base) == 0:
        if sign(exponent) < 0:
            raise Undefined("it divides by 0")
        return Fraction(sign(exponent) == 0)
    if sign(base) < 0:
        if not whole:
            raise Undefined("it takes a root of a negative number")
        return _power(-base, exponent) * (-1 if exponent % 2 else 1)
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator < 100:
        (top, exact), (bottom, too) = (sympy.integer_nthroot(x, exponent.denominator) for x in base.as_integer_ratio())
        if exact and too and (max(top, bottom) - 1).bit_length() * abs(exponent.numerator) < MOST_BITS:
            return Fraction(top, bottom) ** exponent.numerator
    return _exp(interval(exponent) * iv.log(interval(base)))


def _close(a: Any, b: Any) -> bool:
    a, b = interval(a), interval(b)
    return bool(abs(a - b).b <= (TOLERANCE * max(abs(a).a, abs(b).a) + TOLERANCE**2).a)


def _settled(values: list[Any]) -> Any:
    """The limit of values whose error halves each time, or falls faster, by Richardson's extrapolation."""
    values = [interval(x) for x in values]
    gaps = [abs(b - a).b for a, b in pairwise(values)]
    if _close(values[-1], values[-2]):
        return values[-1]
    if gaps[-1] < gaps[-2]:
        for order in range(1, len(values) - 1):
            values = [(2**order * b - a) / (2**order - 1) for a, b in pairwise(values)]
            if _close(values[-1], values[-2]):
                return values[-1]
    raise Unavailable("a limit does not settle")


def rational_limit(limit: Any) -> Any:
    """The limit at infinity of a quotient of polynomials over the rationals, if it is one and that is finite."""
    term, x, point, _ = limit.args
    plain = all(
        part == x or part.is_Rational or part.is_Add or part.is_Mul or (part.is_Pow and part.exp.is_Integer)
        for part in sympy.preorder_traversal(term)
    )
    if not plain or point != sympy.oo:
        return None
    if any(p.exp < 0 and sympy.cancel(p.base) == 0 for p in term.atoms(sympy.Pow)):
        return None
    top, bottom = (sympy.Poly(part, x) for part in term.as_numer_denom())
    return None if top.degree() > bottom.degree() else top.nth(bottom.degree()) / bottom.LC()


class Evaluation:
    def __init__(self) -> None:
        self.rough, self._steps = False, 0

    def agree(self, a: Any, b: Any) -> bool:
        """False is certain, unless the evaluation is rough. True means only that no difference shows."""
        if self.rough:
            return _close(a, b)
        if isinstance(a, Fraction) and isinstance(b, Fraction):
            return a == b
        gap = abs(interval(a) - interval(b))
        size = abs(interval(a)).b
        if gap.a > (size / 2 ** (iv.prec - 20)).b:  # a margin for the last bits of mpmath's functions
            return False
        if gap.b > ((1 + size) / 2**100).b:
            raise Unavailable("too much precision is lost")
        return True

    def value(self, e: Any, at: At) -> Any:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise Unavailable("it has too many terms")
        if e.is_Rational:
            return Fraction(e.p, e.q)
        if e.is_Symbol:
            return at[e]
        if e in (sympy.nan, sympy.zoo):
            raise Undefined(f"it holds {e}")
        if isinstance(e, sympy.Sum | sympy.Product):
            return self._series(e, e.limits, at)
        if isinstance(e, sympy.Limit):
            return self._limit(e, at)
        if isinstance(e, sympy.Piecewise):
            for branch, condition in e.args:
                if self._holds(condition, at):
                    return self.value(branch, at)
            raise Undefined("no case of a Piecewise applies")
        if not isinstance(e, sympy.Expr) or e.is_Matrix:
            raise Unavailable(f"{e} is not a number")
        if isinstance(e, sympy.Integral | sympy.Derivative):
            return self._estimate(e, at)
        found = self._operation(e, [self.value(a, at) for a in e.args])
        return self._estimate(e, at) if found is None else found

    def _operation(self, e: Any, args: list[Any]) -> Any:
        x: Any = args[0] if args else None
        match type(e).__name__ if type(e).__module__ and type(e).__module__.startswith("sympy.") else "":
            case "Add" | "Mul":
                return reduce(lambda a, b: _apply(operator.add if e.is_Add else operator.mul, a, b), args)
            case "Pow":
                return _recalled(_power, *args)
            case "Pi" | "Exp1" | "GoldenRatio" | "ImaginaryUnit" as name:
                return +{"Pi": iv.pi, "Exp1": iv.e, "GoldenRatio": (1 + iv.sqrt(5)) / 2}.get(name, iv.mpc(0, 1))
            case "exp":
                return _exp(x)
            case "log" if len(args) == 1:
                if sign(x) <= 0:
                    raise Undefined("it takes the logarithm of a number that is not positive")
                return Fraction(0) if isinstance(x, Fraction) and x == 1 else _recalled(iv.log, interval(x))
            case "sin" | "cos" | "tan" as name:
                if isinstance(x, Fraction) and x == 0:
                    return Fraction(name == "cos")
                if abs(interval(x)).b > 2**600:
                    raise Unavailable("an angle is too large")
                sin, cos = iv.sin(interval(x)), iv.cos(interval(x))
                return sin if name == "sin" else cos if name == "cos" else sin * _power(cos, Fraction(-1))
            case "Abs":
                return abs(x)
            case "sign":
                return Fraction(sign(x))
            case "floor":
                return _floor(x)
            case "ceiling":
                return -_floor(-args[0])
            case "Mod":
                times = _floor(_apply(operator.mul, x, _power(args[1], Fraction(-1))))
                return _apply(operator.sub, x, _apply(operator.mul, times, args[1]))
            case "Max" | "Min" as name:
                way = 1 if name == "Max" else -1
                return reduce(lambda a, b: a if way * sign(_apply(operator.sub, a, b)) >= 0 else b, args)
            case "fibonacci" | "lucas" | "factorial" | "binomial" | "harmonic" as name if all(
                isinstance(a, Fraction) and a.denominator == 1 for a in args
            ):
                return _counted(name, *map(int, args))
        return None

    def _holds(self, condition: Any, at: At) -> bool:
        if condition in (sympy.true, sympy.false):
            return bool(condition)
        if condition.is_Relational:
            gap = _apply(operator.sub, self.value(condition.lhs, at), self.value(condition.rhs, at))
            return bool(RELATIONS[condition.rel_op](sign(gap), 0))
        if not isinstance(condition, sympy.And | sympy.Or | sympy.Not):
            raise Unavailable(f"{condition} is not a comparison")
        parts = (self._holds(part, at) for part in condition.args)
        return all(parts) if isinstance(condition, sympy.And) else any(parts) == isinstance(condition, sympy.Or)

    def _series(self, e: Any, limits: Any, at: At) -> Any:
        """Over the integers from one end to the other, so that a reversed range is empty."""
        if not limits:
            return self.value(e.function, at)
        *inner, (k, low, high) = limits
        join, total = (operator.add, Fraction(0)) if isinstance(e, sympy.Sum) else (operator.mul, Fraction(1))
        first = -int(_floor(-self.value(low, at)))
        last = first + 511 if high == sympy.oo else int(_floor(self.value(high, at)))
        if last - first > LARGEST_INDEX:
            raise Unavailable("it has too many terms")
        partial = []
        for index in range(first, last + 1):
            term = self._series(e, inner, {**at, k: Fraction(index)})
            partial.append(total := _apply(join, total, interval(term) if high == sympy.oo else term))
        if high != sympy.oo:
            return total
        self.rough = True
        if abs(partial[-1] - partial[-2]).a > abs(partial[63] - partial[62]).b / 2:
            raise Unavailable("the terms of a series do not die away")
        return _settled([partial[2**j - 1] for j in range(3, 10)])

    def _limit(self, e: Any, at: At) -> Any:
        if (exact := rational_limit(e)) is not None:
            return self.value(exact, at)
        term, x, point, direction = e.args
        self.rough = True

        def along(way: int, odd: int) -> Any:
            # Each is the square of the last, so an error like 1/log x halves.
            far = [Fraction(way * (2 ** (2**j) + odd)) for j in range(4, 10)]
            near = far if point.is_infinite else [_apply(operator.add, self.value(point, at), 1 / y) for y in far]
            return _settled([self.value(term, {**at, x: y}) for y in near])

        way = -1 if point == -sympy.oo or (str(direction) == "-" and point != sympy.oo) else 1
        found = [along(way, 0), along(way, 1)]
        if not point.is_infinite and str(direction) != "-":
            try:  # sympy's default is the limit from the right, where a reader expects both sides
                found.append(along(-1, 0))
            except Undefined:
                if str(direction) == "+-":
                    raise
        if not all(_close(found[0], other) for other in found):
            raise Unavailable("a limit depends on how it is approached")
        return found[0]

    def _estimate(self, e: Any, at: At) -> Any:
        """sympy's own numerical value, for what has no bounds here."""
        self.rough = True
        numbers = {x: at[x] for x in e.free_symbols}
        if all(isinstance(x, Fraction) for x in numbers.values()):
            ready = e.doit(deep=False) if isinstance(e, sympy.Derivative) else e
            found = ready.subs({x: sympy.Rational(y.numerator, y.denominator) for x, y in numbers.items()}).evalf(20)
            if found.is_Float or found == 0:
                return iv.mpf(str(found))
        raise Unavailable(f"{e} has no value that can be computed")


def _counted(name: str, n: int, *more: int) -> Any:
    if name in ("fibonacci", "lucas") and not more:
        if not 0 <= n <= LARGEST_INDEX:
            up, down = (_power((1 + s * iv.sqrt(5)) / 2, Fraction(n)) for s in (1, -1))
            return up + down if name == "lucas" else (up - down) / iv.sqrt(5)
        a, b = (2, 1) if name == "lucas" else (0, 1)
        for _ in range(n):
            a, b = b, a + b
        return Fraction(a)
    if max(map(abs, (n, *more))) > LARGEST_INDEX:
        raise Unavailable(f"an argument of {name} is too large")
    if name == "binomial":
        (k,) = more
        return Fraction(math.prod(range(n - k + 1, n + 1)), math.factorial(k)) if k >= 0 else Fraction(0)
    if more:
        return None
    if n < 0:
        raise Undefined(f"it takes {name} of a negative number")
    return Fraction(math.factorial(n) if name == "factorial" else sum(Fraction(1, k) for k in range(1, n + 1)))
