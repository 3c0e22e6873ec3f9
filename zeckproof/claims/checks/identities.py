"""Identities and limits, by sympy."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Any

from zeckproof.claims.checks.symbolic import to_sympy
from zeckproof.claims.findings import Check, Finding, Step, Verdict
from zeckproof.errors import SpecError
from zeckproof.kernel.notation import show
from zeckproof.kernel.terms import Term

Equation = tuple[str, Any, Any]


class Algebra(Check):
    ceiling = Verdict.PROVED

    def __init__(self, equations: Callable[..., Any], terms: Sequence[Term] = ()) -> None:
        self.equations, self.terms = equations, terms

    def run(self, deep: bool) -> Finding:
        import sympy

        given = to_sympy(*self.terms)
        steps = [
            Step("read from the statement", show(term), "sympy")
            for term, expression in zip(self.terms, given, strict=True)
            if not expression.is_Symbol
        ]
        for name, left, right in _read(self.equations(*given)):
            left, right = sympy.sympify(left, strict=True), sympy.sympify(right, strict=True)
            statement = f"{left} = {right}"
            # Numbers first: they catch sympy's own conventions, such as sums over a reversed range.
            for values in _samples(left.free_symbols | right.free_symbols):
                sides = [_value(side, values) for side in (left, right)]
                if _differ(*sides):
                    found = {str(v): int(x) if x.is_Integer else str(x) for v, x in values.items()}
                    found |= {"left": str(sides[0]), "right": str(sides[1])}
                    return Finding(Verdict.REFUTED, ("sympy",), f"{name}: {statement} is false", counterexample=found)
            left, right = left.doit(), right.doit()
            if left.has(sympy.nan, sympy.zoo) or not (left == right or sympy.simplify(left - right) == 0):
                return Finding(Verdict.UNKNOWN, ("sympy",), f"{name}: sympy cannot settle {statement}")
            steps.append(Step(name, statement, "sympy"))
        return Finding(Verdict.PROVED, ("sympy",), steps=tuple(steps), trusts=("sympy",))


def _read(given: Any) -> list[Equation]:
    if isinstance(given, tuple) and len(given) == 2 and not isinstance(given[0], tuple):
        return [("the identity", *given)]
    equations = list(given) if isinstance(given, Iterable) else []
    if not equations or not all(isinstance(e, tuple) and len(e) == 3 for e in equations):
        raise SpecError("an identity returns its two sides, `return left, right`, or yields (name, left, right)")
    return equations


def _samples(symbols: set[Any]) -> Iterator[dict[Any, Any]]:
    """Small values of the variables that agree with what was assumed of them."""
    import sympy

    numbers = [*map(sympy.Integer, (0, 1, 2, 3, 4, 5, 8, -1, -2)), sympy.Rational(1, 2)]
    unknowns = sorted(symbols, key=str)
    allowed = [
        [x for x in numbers if all(getattr(x, f"is_{k}") == v for k, v in s.assumptions0.items())] for s in unknowns
    ]
    for values in islice(product(*allowed), 60):
        yield dict(zip(unknowns, values, strict=True))


def _value(expression: Any, values: dict[Any, Any]) -> Any:
    """With numbers put in, and each finite sum added up term by term, so that a reversed range is empty."""
    import sympy

    def added(term: Any, *limits: Any) -> Any:
        *inner, (k, low, high) = limits
        if not (low.is_Integer and high.is_Integer and high - low < 1000):
            return sympy.Sum(term, *limits)
        term = sympy.Sum(term, *inner) if inner else term
        return sympy.Add(*(_value(term, {k: x}) for x in range(low, high + 1)))

    return expression.subs(values).replace(sympy.Sum, added).doit()


def _differ(left: Any, right: Any) -> bool:
    import sympy

    if (
        left == right
        or not (left.is_number and right.is_number)
        or any(s.has(sympy.nan, sympy.zoo) for s in (left, right))
    ):
        return False
    return (left - right).equals(0) is False


def algebra(equations: Callable[..., Any], *, of: Term | Sequence[Term] = ()) -> Check:
    """`equations` returns two sympy expressions that should be equal, or yields (name, left, right) triples.

    It is called with each term in `of` as a sympy expression, so that it can work on the very expression that a
    lemma states. Defined functions arrive as undefined sympy functions of the same name.
    """
    terms = tuple(of) if isinstance(of, list | tuple) else (of,)
    for term in terms:
        if not isinstance(term, Term):
            raise SpecError(f"of= takes a term or a list of terms, such as a lemma's statement, not {term!r}")
    return Algebra(equations, terms)
