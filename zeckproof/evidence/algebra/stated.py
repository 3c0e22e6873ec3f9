"""An identity's function, read on symbols and compared with what it gives on numbers."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import sympy

from zeckproof.errors import SpecError, describe
from zeckproof.evidence.algebra.samples import Values, as_sympy, at_in_words, samples
from zeckproof.evidence.algebra.sides import Equation, equations_of
from zeckproof.evidence.algebra.values import Evaluation, Unavailable, Undefined

MOST_COMPARED = 8  # small samples of several variables, and as many larger ones


class Identity:
    """A spec's function, read on symbols. Python and sympy may both decide things as it runs, by what they can see.

    gcd(fibonacci(n), fibonacci(n + 3)) is 1 to sympy, which takes the two for polynomials. At n = 3 it is 2. So the
    function is run on numbers too, and the symbolic sides count only if they give the same.
    """

    def __init__(self, function: Callable[..., Any], given: Sequence[Any], declared: Mapping[str, Any]) -> None:
        self._function = function
        symbols = {name: _symbol(name, said) for name, said in declared.items()}
        # A variable of the given terms is the declared symbol of its name, if there is one.
        renamed = {x: symbols[x.name] for term in given for x in term.free_symbols if x.name in symbols}
        self._given = [term.xreplace(renamed) for term in given]
        self._symbols = _taken_by(function, len(given), symbols, {x.name for x in renamed})
        self._unknowns = {*symbols.values(), *(x for term in self._given for x in term.free_symbols)}
        self.equations = self._read({})
        for equation in self.equations:
            strays = sympy.Tuple(equation.left, equation.right).free_symbols - self._unknowns
            if strays and equation.stated:
                raise SpecError(_not_a_parameter(min(strays, key=str)))

    def _read(self, numbers: Mapping[Any, Any]) -> list[Equation]:
        given = [term.subs(numbers) for term in self._given]
        named = {name: numbers.get(x, x) for name, x in self._symbols.items()}
        return equations_of(partial(self._function, *given, **named), on_numbers=bool(numbers))

    def disagreement(self) -> str | None:
        """Words about numbers at which the function does not give what its symbolic sides come to."""
        if not self._unknowns:
            return None
        symbolic = _stated(self.equations)
        sides = [side for equation in symbolic for side in (equation.left, equation.right)]
        mentioned = sympy.Tuple(*sides).atoms(sympy.Rational) | _numbers_in(self._function)
        tried = list(samples(self._unknowns, mentioned))
        if len(self._unknowns) > 1:  # the smallest, and some of those at random
            tried = [*tried[:MOST_COMPARED], *tried[MOST_COMPARED:][-MOST_COMPARED:]]
        compared = False
        for values in tried:
            if not _is_safe_to_run(sides, values):
                continue
            try:
                numerical = _stated(self._read(as_sympy(values)))
            except Exception as error:
                return f"the function must run on numbers too, and{at_in_words(values)} it fails: {describe(error)}"
            if len(numerical) != len(symbolic):
                return f"the function gives other equations{at_in_words(values)} than it does on symbols"
            pairs = [pair for both in zip(symbolic, numerical, strict=True) for pair in _to_compare(*both, values)]
            for side, number in pairs:
                if number.free_symbols & self._unknowns:
                    return _not_a_parameter(min(number.free_symbols & self._unknowns, key=str))
                if _differ(side, number, values):
                    return (
                        f"on symbols the function gives {side}, but{at_in_words(values)} it gives {number}: Python or "
                        "sympy decided something too early. Leave it to Piecewise and Eq, or give evaluate=False"
                    )
            compared = True
        return None if compared else "no numbers were found at which to compare the function with its symbolic sides"


def _symbol(name: str, said: Any) -> Any:
    """From a sympy symbol, or its assumptions in words."""
    if isinstance(said, sympy.Symbol):
        return said
    words = said.lower().replace(",", " ").split() if isinstance(said, str) else None
    if words is None or not all(hasattr(sympy.Symbol, f"is_{word}") for word in words):
        raise SpecError(f"{name}= takes a symbol, not {said!r}: {_form(name)}")
    return sympy.Symbol(name, **dict.fromkeys(words, True))


def _taken_by(function: Callable[..., Any], given: int, symbols: dict[str, Any], in_terms: set[str]) -> dict[str, Any]:
    """The symbols that are passed by name. One that only describes a variable of the given terms need not be."""
    signature = inspect.signature(function)
    named = list(signature.parameters)[given:]
    taken = {name: x for name, x in symbols.items() if name in named or name not in in_terms}
    try:
        signature.bind(*range(given), **taken)
    except TypeError as error:
        raise SpecError(f"give one symbol for each parameter ({error}): {_form('n')}") from None
    if len(set(symbols.values())) < len(symbols):
        raise SpecError("two parameters are given one symbol: give each its own")
    return taken


def _form(name: object) -> str:
    return f'write @spec.identity({name}=sympy.Symbol("{name}", integer=True)) above def my_identity({name}):'


def _not_a_parameter(symbol: Any) -> str:
    return f"the symbol {symbol} comes from outside the function, and must be its parameter: {_form(symbol)}"


def _stated(equations: Sequence[Equation]) -> list[Equation]:
    return [equation for equation in equations if equation.stated]


def _to_compare(symbolic: Equation, numerical: Equation, values: Values) -> list[tuple[Any, Any]]:
    """Each symbolic side, with what the function gave in its place."""
    if symbolic.is_an_eq and not numerical.is_an_eq:  # sympy has decided it: 1 stands for true, and 0 for false
        holds = not _differ(symbolic.left, symbolic.right.subs(as_sympy(values)), values)
        return [(sympy.Integer(holds), numerical.left)]
    return [(symbolic.left, numerical.left), (symbolic.right, numerical.right)]


def _numbers_in(function: Callable[..., Any]) -> set[Any]:
    """The integers written in the function, which its symbolic sides may have lost."""
    constants = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_consts", ())
    return {sympy.Integer(number) for number in constants if type(number) is int}


def _is_safe_to_run(sides: Sequence[Any], values: Values) -> bool:
    """sympy would work out 2^2^1009 without a thought. Our own evaluation has a budget, so it goes first."""
    if all(abs(y) <= 3 for y in values.values()):
        return True
    try:
        for side in sides:
            Evaluation().value(side, values)
    except Undefined:
        return True
    except Unavailable:
        return False
    return True


def _differ(side: Any, number: Any, values: Values) -> bool:
    """Whether the symbolic side, at these values, is not what the function gave for them."""
    if number == side.subs(as_sympy(values)):
        return False
    evaluation, found = Evaluation(), []
    try:
        for expression in (side, number):
            try:
                found.append(evaluation.value(expression, values))
            except Undefined:
                found.append(None)
        if found[0] is None or found[1] is None:
            return found[0] is not found[1]
        return not evaluation.agree(*found)
    except Unavailable:  # as with an undefined function
        return bool(sympy.expand(side.subs(as_sympy(values)) - number) != 0)
