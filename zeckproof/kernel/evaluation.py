"""The value of a term, in exact arithmetic. Lists are tuples."""

import sys
import threading
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import isqrt
from typing import Any

from zeckproof.kernel.terms import BOOL, OPERATORS, Sort, Term
from zeckproof.kernel.values import exact

CALLS = 4_000_000  # distinct calls of defined functions in one evaluation
DEPTH = 200_000
STAND_IN = (None,)

Values = dict[str, Any]
Calls = dict[tuple[Any, ...], Any]
Code = Callable[[Values, Calls], Any]

# All threads share one recursion limit. Each evaluation stacks the one it found, so the last to end restores the first.
_limits: list[int] = []
_counting = threading.Lock()


class NoValue(Exception):
    """The term cannot be computed: it is irrational, asks for a witness, or takes too long."""


def slot(variable: Term) -> str:
    """The key under which compiled code looks a variable up."""
    return f"{variable.label}:{variable.sort.name}"


def evaluate(term: Term, values: Mapping[Term, Any] | None = None, *, calls: int = CALLS) -> Any:
    """The value of `term` when its variables have the given values.

    >>> from zeckproof.logic import length, ones
    >>> evaluate(length(ones(3)) + 1)
    4
    """
    return evaluate_with({(): calls}, term, {v: exact(x) for v, x in (values or {}).items()})


def evaluate_with(known: Calls, term: Term, values: Mapping[Term, Any]) -> Any:
    """For searches, and never for a theorem. `known` has the budget under (), and the calls computed so far.

    Under STAND_IN it may have a Python function that gives the value of a call which asks for a witness.
    """
    with _counting:
        _limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(DEPTH)
    try:
        return compiled(term)({slot(v): x for v, x in values.items()}, known)
    except RecursionError:
        raise NoValue("the recursion is too deep") from None
    finally:
        with _counting:
            sys.setrecursionlimit(_limits.pop())


_compiled: dict[int, Code] = {}  # by the number of the term


def compiled(term: Term) -> Code:
    """A Python function that computes the term from the values of its variables, and the calls known so far."""
    if term.number not in _compiled:
        _compiled[term.number] = _compile(term)
    return _compiled[term.number]


def _compile(term: Term) -> Code:
    label, code = term.label, [compiled(a) for a in term.args]
    match term.op, code:
        case "var", _:
            key = slot(term)
            return lambda v, c: v[key]
        case "const", _:
            return lambda v, c: label
        case "nil", _:
            return lambda v, c: ()
        case "cons", [x, rest]:
            return lambda v, c: (x(v, c), *rest(v, c))
        case "head", [items]:
            default = (_default(term.sort),)
            return lambda v, c: (items(v, c) or default)[0]
        case "tail", [items]:
            return lambda v, c: items(v, c)[1:]
        case "empty", [items]:
            return lambda v, c: not items(v, c)
        case "ite", [condition, then, otherwise]:
            return lambda v, c: then(v, c) if condition(v, c) else otherwise(v, c)
        case "=>", [premise, conclusion]:
            return lambda v, c: not premise(v, c) or conclusion(v, c)
        case "and" | "or", _:
            return _connective(code, decisive=term.op == "or")
        case "sqrt", [x]:
            return lambda v, c: _root(x(v, c))
        case "call", _:
            return _call(label, code)
        case op, [x]:
            unary = OPERATORS[op]
            return lambda v, c: unary(x(v, c))
        case _:
            binary, (x, y) = OPERATORS[term.op], code
            return lambda v, c: binary(x(v, c), y(v, c))


def _default(sort: Sort) -> Any:
    return () if sort.item else False if sort == BOOL else 0


def _connective(parts: list[Code], *, decisive: bool) -> Code:
    def run(values: Values, calls: Calls) -> bool:
        for part in parts:
            if bool(part(values, calls)) is decisive:
                return decisive
        return not decisive

    return run


def _root(x: Fraction) -> Fraction:
    root = Fraction(isqrt(abs(x.numerator)), isqrt(x.denominator))
    if root * root != x:
        raise NoValue(f"√{x} is not rational")
    return root


@cache
def _slots(function: Any) -> list[str]:
    return [slot(p) for p in function.params]


def _call(function: Any, arguments: list[Code]) -> Code:
    def run(values: Values, calls: Calls) -> Any:
        key = [function]
        for argument in arguments:
            key.append(argument(values, calls))
        call = tuple(key)
        value = calls.get(call)
        if value is None:
            value = calls[call] = _value_of(call, calls)
        return value

    return run


def _value_of(call: tuple[Any, ...], calls: Calls) -> Any:
    """Of a function at some arguments. The call counts against the budget. So do long lists, as it keeps a copy."""
    function, *arguments = call
    if function.some or function.body is None:
        if STAND_IN in calls:
            return calls[STAND_IN](*call)
        raise NoValue(f"{function.name} asks for a witness")
    cost = 1
    for argument in arguments:
        if type(argument) is tuple:
            cost += len(argument) >> 5
    calls[()] -= cost
    if calls[()] < 0:
        raise NoValue("the evaluation takes too long")
    value = compiled(function.body)(dict(zip(_slots(function), arguments, strict=True)), calls)
    if type(value) is tuple:
        calls[()] -= len(value) >> 5
    return value
