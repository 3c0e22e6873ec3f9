"""The equations that a spec's function gives, as pairs of numerical expressions."""

import sys
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any, NamedTuple

import sympy

from zeckproof.errors import SpecError
from zeckproof.kernel.hashing import operation_at

_SHAPE = "an identity returns its two sides, `return left, right`, or yields (name, left, right)"
_NOT_A_SPECS = {"sympy", "mpmath", "zeckproof", *sys.stdlib_module_names}
# By id, since they are looked up at every call that sympy makes, and hashing code is slow.
_WORKING_OUT = {id(kind.doit.__code__) for kind in (sympy.Sum, sympy.Product, sympy.Limit, sympy.Integral)}


class Equation(NamedTuple):
    name: str
    left: Any
    right: Any
    stated: bool = True  # or else a step that sympy took while the sides were built
    is_an_eq: bool = False  # whether it was given as Eq(left, right), which on numbers is just true or false

    def __str__(self) -> str:
        return f"{self.left} = {self.right}"


def equations_of(function: Callable[[], Any], on_numbers: bool = False) -> list[Equation]:
    given, worked_out = _watching(lambda: _triples(function()))
    equations: list[Equation] = []
    for name, left, right in given:
        equations += _numerical(str(name), _side(left), _side(right), on_numbers)
    for asked, answer in worked_out:
        if isinstance(asked, sympy.Integral) and [len(ends) for ends in asked.limits] == [1]:
            asked, answer = asked.function, sympy.Derivative(answer, *asked.variables)
        # Where the answer is a whole side, the identity that was meant is about what was asked.
        place = next((k for k, e in enumerate(equations) if e.stated and answer in (e.left, e.right)), None)
        if place is None or answer.is_number:
            equations.append(Equation("a step by sympy", asked, answer, stated=False))
        else:
            side = "left" if equations[place].left == answer else "right"
            equations[place] = equations[place]._replace(**{side: asked})
    for equation in equations:
        _refuse_slips(equation)
    return equations


def _watching(function: Callable[[], Any]) -> tuple[Any, list[tuple[Any, Any]]]:
    """The result, and each sum, product, limit or integral that sympy worked out meanwhile, with its answer.

    `summation(...)` leaves no trace in its answer, which may be false: it lets a range reverse, or end at a fraction.
    Nor does `n == 0`, which for a symbol is just False. That is refused.
    """
    asked: list[Any] = []
    found: dict[Any, Any] = {}

    def watch(frame: FrameType, event: str, answer: Any) -> None:
        if id(frame.f_code) in _WORKING_OUT:
            if event == "call":
                asked.append(frame.f_locals["self"])
            elif event == "return" and (last := asked.pop()) != answer and answer is not None and not asked:
                found[last] = answer
        elif event == "call" and _is_decided_too_early(frame):
            raise SpecError(
                f"Python decides == and `in` for {frame.f_locals['self']} without knowing its value: "
                "write sympy.Piecewise((a, sympy.Eq(n % 2, 0)), (b, True)) for `a if n % 2 == 0 else b`"
            )

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        return function(), list(found.items())
    finally:
        sys.setprofile(before if callable(before) else None)


def _is_decided_too_early(frame: FrameType) -> bool:
    """Whether this is a call, from a spec's own code, that compares or looks up an expression in symbols."""
    if frame.f_code.co_name not in ("__eq__", "__ne__", "__hash__") or frame.f_back is None:
        return False
    caller = frame.f_back
    expression = frame.f_locals.get("self")
    is_a_librarys = caller.f_globals.get("__name__", "").partition(".")[0] in _NOT_A_SPECS
    if is_a_librarys or not isinstance(expression, sympy.Expr):
        return False
    return operation_at(caller) in ("COMPARE_OP", "CONTAINS_OP") and bool(expression.free_symbols)


def _triples(given: Any) -> list[Any]:
    if isinstance(given, sympy.Eq) or given is sympy.true or given is sympy.false:
        given = (given, True)
    if isinstance(given, tuple) and len(given) == 2 and not isinstance(given[0], tuple):
        return [("the identity", *given)]
    equations = list(given) if isinstance(given, Iterable) else []
    if not equations or not all(isinstance(e, tuple) and len(e) == 3 for e in equations):
        raise SpecError(_SHAPE)
    return equations


def _side(given: Any) -> Any:
    try:
        return sympy.sympify(given, strict=True)
    except sympy.SympifyError:
        raise SpecError(f"{given!r} is not a sympy expression. Give a formula's terms with of=") from None


def _numerical(name: str, left: Any, right: Any, on_numbers: bool) -> Iterator[Equation]:
    sides = (left, right)
    if any(isinstance(side, sympy.MatrixBase | sympy.Tuple) for side in sides):
        shapes: list[Any] = [(len(s),) if isinstance(s, sympy.Tuple) else getattr(s, "shape", None) for s in sides]
        if shapes[0] != shapes[1] or 0 in shapes[0]:
            raise SpecError(f"{name}: the two sides must have one shape, with at least one entry")
        entries = (s.as_explicit() if isinstance(s, sympy.MatrixExpr) else s for s in sides)
        for place, (a, b) in enumerate(zip(*entries, strict=True), 1):
            yield from _numerical(f"{name}, entry {place}", a, b, on_numbers)
    elif not on_numbers and all(side in (sympy.true, sympy.false) for side in sides):
        raise SpecError(f"{name}: the comparison was made before it reached us, so {_SHAPE}")
    elif isinstance(left, sympy.Eq) and right == sympy.true:
        for equation in _numerical(name, left.lhs, left.rhs, on_numbers):
            yield equation._replace(is_an_eq=True)
    elif all(isinstance(side, sympy.logic.boolalg.Boolean) and not side.is_Symbol for side in sides):
        yield Equation(name, *(sympy.Piecewise((1, side), (0, True)) for side in sides))
    else:
        yield Equation(name, left, right)


def _refuse_slips(equation: Equation) -> None:
    both = sympy.Tuple(equation.left, equation.right)
    for number in sorted(both.atoms(sympy.Float)):
        raise SpecError(
            f"{equation.name}: {number} is a float, which is not exact: "
            "write sympy.Rational(1, 2) for 1/2 or 0.5, and sympy.sqrt(5) for 5**0.5"
        )
    for free in sorted(both.free_symbols, key=str):
        if any(other != free and str(other) == str(free) for other in both.atoms(sympy.Symbol)):
            raise SpecError(f"{equation.name}: two symbols are named {free}, with different assumptions: make it once")
