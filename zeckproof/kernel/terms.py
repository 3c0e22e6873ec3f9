"""Terms: integers, reals, truth values and lists, with no quantifiers and so no bound variables.

Equal terms are one object, so `is` compares them. `==` builds a formula.
"""

from __future__ import annotations

import operator
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, ClassVar, NoReturn, TypeAlias, final, overload

from zeckproof.errors import LookedUp, SpecError
from zeckproof.kernel.hashing import is_a_look_up
from zeckproof.kernel.values import exact


@dataclass(frozen=True)
class Sort:
    name: str
    item: Sort | None = None


def list_of(item: Sort) -> Sort:
    """The sort of the lists whose items have this sort."""
    return Sort(f"{item.name}List", item)


INT = Sort("Int")
REAL = Sort("Real")
BOOL = Sort("Bool")
LIST = list_of(INT)
LISTS = list_of(LIST)

Like: TypeAlias = "Term | int | Fraction | Sequence[Like]"

# What each strict operator means on values. Lists are tuples.
OPERATORS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "not": operator.not_,
    "to_real": Fraction,
}


@final
class Term:
    """An operator with its arguments. `label` holds a variable's name, a constant or the function called."""

    __slots__ = ("args", "label", "number", "op", "sort")
    op: str
    args: tuple[Term, ...]
    sort: Sort
    label: Any
    number: int  # its own, and quicker to look up than the term

    printer: ClassVar[Callable[[Any], str]] = object.__repr__

    __array_ufunc__ = None  # a numpy integer on the left of an operator leaves it to the term

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a term cannot be changed")

    def __hash__(self) -> int:
        if is_a_look_up(sys._getframe(1)):
            raise LookedUp(
                f"{self!r} is a formula, so Python cannot look it up in a set or a dict: "
                "write (i == 1) | (i == 2) for i in {1, 2}, and if_(i == 1, 5, 0) for {1: 5}.get(i, 0)"
            )
        return self.number

    def __repr__(self) -> str:
        return Term.printer(self)

    def __copy__(self) -> Term:
        return self

    def __deepcopy__(self, memo: object) -> Term:
        return self

    def __bool__(self) -> NoReturn:
        # Python's `and` would silently drop one side.
        raise SpecError(
            "a condition on indices is not True or False: write (a) & (b) for `and`, (a) | (b) for `or`, "
            "~(a) for `not`, and (2 < i) & (i < 5) for 2 < i < 5, keeping the brackets"
        )

    def __add__(self, other: Like) -> Term:
        return _arithmetic("+", self, other)

    def __radd__(self, other: Like) -> Term:
        return _arithmetic("+", self, other)

    def __sub__(self, other: Like) -> Term:
        return _arithmetic("-", self, other)

    def __rsub__(self, other: Like) -> Term:
        return _arithmetic("-", other, self)

    def __neg__(self) -> Term:
        return _arithmetic("-", 0, self)

    @overload
    def __mul__(self, other: Term | int | Fraction) -> Term: ...
    @overload
    def __mul__(self, other: Sequence[Term | int]) -> Runs: ...
    def __mul__(self, other: Any) -> Term | Runs:
        return Runs.repeating(other, self) if isinstance(other, tuple | list) else _arithmetic("*", self, other)

    @overload
    def __rmul__(self, other: Term | int | Fraction) -> Term: ...
    @overload
    def __rmul__(self, other: Sequence[Term | int]) -> Runs: ...
    def __rmul__(self, other: Any) -> Term | Runs:
        return Runs.repeating(other, self) if isinstance(other, tuple | list) else _arithmetic("*", other, self)

    def __pow__(self, exponent: int) -> Term:
        return self if (exponent := _positive(exponent)) == 1 else self * self ** (exponent - 1)

    def __floordiv__(self, divisor: int) -> Term:
        return build("div", (lift(self, INT), lift(_positive(divisor))), INT)

    def __mod__(self, divisor: int) -> Term:
        return build("mod", (lift(self, INT), lift(_positive(divisor))), INT)

    def __truediv__(self, divisor: int) -> Term:
        return Fraction(1, _positive(divisor)) * self

    def __lt__(self, other: Like) -> Term:
        return build("<", _numbers(self, other), BOOL)

    def __le__(self, other: Like) -> Term:
        return build("<=", _numbers(self, other), BOOL)

    def __gt__(self, other: Like) -> Term:
        return build("<", _numbers(other, self), BOOL)

    def __ge__(self, other: Like) -> Term:
        return build("<=", _numbers(other, self), BOOL)

    def __eq__(self, other: Like) -> Term:  # type: ignore[override]
        return build("=", _alike(self, other), BOOL)

    def __ne__(self, other: Like) -> Term:  # type: ignore[override]
        return ~(self == other)

    def __and__(self, other: Like) -> Term:
        return all_of(self, other)

    def __rand__(self, other: Like) -> Term:
        return all_of(other, self)

    def __or__(self, other: Like) -> Term:
        return any_of(self, other)

    def __ror__(self, other: Like) -> Term:
        return any_of(other, self)

    def __invert__(self) -> Term:
        return build("not", (lift(self, BOOL),), BOOL)


@dataclass(frozen=True, eq=False)
class Runs:
    """A list written as in Python, `(i,) * m + (j,)`, when some count is a term. Each run is (item, copies)."""

    runs: tuple[tuple[Term, Term], ...]

    @staticmethod
    def repeating(items: Sequence[Like], copies: Term) -> Runs:
        if len({lift(item, INT) for item in items}) != 1:
            raise SpecError("repeat one index at a time, as in (i,) * m + (i + 1,) * m")
        count = lift(copies, INT) if len(items) == 1 else len(items) * copies
        return Runs(((lift(items[0], INT), count),))

    @staticmethod
    def of(items: Runs | Sequence[Like]) -> Runs:
        return items if isinstance(items, Runs) else Runs(tuple((lift(item, INT), lift(1)) for item in items))

    def __add__(self, other: Runs | Sequence[Like]) -> Runs:
        return Runs(self.runs + Runs.of(other).runs)

    def __radd__(self, other: Sequence[Like]) -> Runs:
        return Runs.of(other) + self


class ByVariable(dict[Term, Term]):
    """A term for each of some variables. Its keys are all variables, so a spec may look one up, as in `values[m]`."""

    def __getitem__(self, key: Term) -> Term:
        return super().__getitem__(key)


_terms: dict[tuple[object, ...], Term] = {}


def _intern(op: str, args: tuple[Term, ...], sort: Sort, label: object = None) -> Term:
    key = (op, sort.name, label, *map(id, args))
    term = _terms.get(key)
    if term is None:
        term = Term()
        for name, value in (("op", op), ("args", args), ("sort", sort), ("label", label), ("number", id(term) // 16)):
            object.__setattr__(term, name, value)
        term = _terms.setdefault(key, term)  # in one step, so that threads all get the same, finished term
    return term


def build(op: str, args: tuple[Term, ...], sort: Sort, label: object = None) -> Term:
    """A term, with the simplifications that keep unfolded definitions small."""
    first = args[0] if args else None
    if first is None:
        return _intern(op, args, sort, label)
    if first.op == "const" and op in OPERATORS and all(a.op == "const" for a in args):
        return _intern("const", (), sort, OPERATORS[op](*(a.label for a in args)))
    if op in ("+", "-") and sort == INT and args[1].op == "const":
        base, shift = split_offset(first)
        shift += args[1].label if op == "+" else -args[1].label
        return _intern("+", (base, lift(shift)), INT) if shift else base
    if op in ("head", "tail") and first.op == "cons":
        return first.args[op == "tail"]
    if op == "empty" and first.op in ("cons", "nil"):
        return lift(first.op == "nil")
    if op == "ite" and first.op == "const":
        return args[1] if first.label else args[2]
    if op in ("and", "or"):
        neutral, decisive = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
        if any(a is decisive for a in args):
            return decisive
        flat: list[Term] = []
        for a in args:
            if a.op == op:
                flat += a.args
            elif a is not neutral:
                flat.append(a)
        args = tuple(flat)
        if len(args) < 2:
            return args[0] if args else neutral
    return _intern(op, args, sort, label)


def split_offset(term: Term) -> tuple[Term, int]:
    """i + 2 as (i, 2)."""
    if term.op == "+" and term.sort == INT and term.args[1].op == "const":
        return term.args[0], term.args[1].label
    return term, 0


def lift(value: Like, sort: Sort | None = None) -> Term:
    """A Python value as a term, of the given sort if there is one."""
    if isinstance(value, Term):
        term = value
    elif isinstance(value, bool):
        term = _intern("const", (), BOOL, value)
    elif isinstance(value, int):
        term = _intern("const", (), INT, int(value))
    elif isinstance(value, Fraction):
        term = _intern("const", (), REAL, value)
    elif isinstance(value, tuple | list):
        lists = sort if sort and sort.item else list_of(lift(value[0]).sort if value else INT)
        term = cons(*value, _intern("nil", (), lists))
    elif (converted := exact(value)) is not value:
        return lift(converted, sort)
    else:
        raise SpecError(f"{value!r} cannot stand in a formula: use integers, Fractions, lists or terms")
    if sort == REAL and term.sort == INT:
        return build("to_real", (term,), REAL)
    if sort is not None and term.sort != sort:
        hint = ": put brackets round each comparison, as in (i > 2) & (j < 5)" if sort == BOOL else ""
        raise SpecError(f"{term!r} is of sort {term.sort.name} where {sort.name} is needed{hint}")
    return term


TRUE, FALSE = lift(True), lift(False)


def _positive(number: int) -> int:
    # Python and SMT-LIB divide alike only by positive numbers.
    if type(number := exact(number)) is not int or number < 1:
        raise SpecError(f"a divisor or exponent must be a positive integer, not {number!r}")
    return number


def _alike(a: Like, b: Like) -> tuple[Term, Term]:
    a, b = (x if isinstance(x, Term) else exact(x) for x in (a, b))
    sorts = [lift(x).sort for x in (a, b) if isinstance(x, Term) or x != ()] or [LIST]
    sort = REAL if REAL in sorts else sorts[0]
    return lift(a, sort), lift(b, sort)


def _numbers(a: Like, b: Like) -> tuple[Term, Term]:
    sort = REAL if REAL in (lift(a).sort, lift(b).sort) else INT
    return lift(a, sort), lift(b, sort)


def _arithmetic(op: str, a: Like, b: Like) -> Term:
    args = _numbers(a, b)
    return build(op, args, args[0].sort)


def variable(name: str, sort: Sort) -> Term:
    return _intern("var", (), sort, name)


def variables(names: str, sort: Sort) -> tuple[Term, ...]:
    """One variable for each name in `names`, which spaces or commas separate.

    >>> variables("P Q", LIST)
    (P, Q)
    """
    return tuple(variable(name, sort) for name in names.replace(",", " ").split())


def _connect(op: str, neutral: Term, parts: tuple[Like | Iterable[Like], ...]) -> Term:
    flat = [p for part in parts for p in (part if isinstance(part, Iterable) else [part])]
    return build(op, (neutral, *(lift(p, BOOL) for p in flat)), BOOL)


def all_of(*parts: Like | Iterable[Like]) -> Term:
    """The conjunction of formulas, or of iterables of formulas.

    >>> x, y = variables("x y", INT)
    >>> all_of(x < k * y for k in (2, 3))
    x < 2·y ∧ x < 3·y
    """
    return _connect("and", TRUE, parts)


def any_of(*parts: Like | Iterable[Like]) -> Term:
    """The disjunction of formulas, or of iterables of formulas.

    >>> x, y = variables("x y", INT)
    >>> any_of(x == 1, y == 1)
    x = 1 ∨ y = 1
    """
    return _connect("or", FALSE, parts)


def implies(premise: Like, conclusion: Like) -> Term:
    """If the premise holds, so does the conclusion.

    >>> x, y = variables("x y", INT)
    >>> implies(x < y, x <= y)
    x < y ⇒ x ≤ y
    """
    return build("=>", (lift(premise, BOOL), lift(conclusion, BOOL)), BOOL)


def negation(formula: Term) -> Term:
    """With the sign moved inwards, and two signs dropped."""
    if formula.op in ("and", "or"):
        return (any_of if formula.op == "and" else all_of)(map(negation, formula.args))
    return formula.args[0] if formula.op == "not" else ~formula


def if_(condition: Like, then: Like, otherwise: Like) -> Term:
    """The value `then` if the condition holds, and `otherwise` if not.

    >>> if_(lift(1) < 2, 5, 0)
    5
    """
    branches = _alike(then, otherwise)
    return build("ite", (lift(condition, BOOL), *branches), branches[0].sort)


def sqrt(x: Like) -> Term:
    """The non-negative real root of x ≥ 0."""
    return build("sqrt", (lift(x, REAL),), REAL)


def _list(items: Like) -> tuple[Term, Sort]:
    term = lift(items)
    if term.sort.item is None:
        raise SpecError(f"{term!r} is not a list")
    return term, term.sort.item


def cons(*parts: Like) -> Term:
    """cons(a, b, L) is the list L with a and b put in front.

    >>> cons(1, 2, [3])
    [1, 2, 3]
    """
    *front, rest = parts
    if front and isinstance(rest, tuple | list):
        return lift([*front, *rest])
    term, item = _list(rest)
    for x in reversed(front):
        term = build("cons", (lift(x, item), term), term.sort)
    return term


def head(items: Like) -> Term:
    """The first item. The head of an empty list is 0, False or empty, which no proof can use."""
    term, item = _list(items)
    return build("head", (term,), item)


def tail(items: Like, count: int = 1) -> Term:
    """The list without its first `count` items."""
    term, _ = _list(items)
    for _ in range(count):
        term = build("tail", (term,), term.sort)
    return term


def empty(items: Like) -> Term:
    """That the list has no items."""
    return build("empty", (_list(items)[0],), BOOL)


def subterms(*terms: Term, seen: set[int] | None = None) -> list[Term]:
    """Each subterm once, arguments first. Those whose numbers are in `seen` are passed over, and the rest added."""
    seen = set() if seen is None else seen
    found: list[Term] = []
    path: list[Term] = []  # from one of the terms down to the subterm in hand
    unread = [iter(terms)]  # the terms, and then the arguments of each subterm on the path
    while unread:
        for term in unread[-1]:
            if term.number not in seen:
                seen.add(term.number)
                path.append(term)
                unread.append(iter(term.args))
                break
        else:
            unread.pop()
            if path:
                found.append(path.pop())
    return found


def free_variables(*terms: Term) -> list[Term]:
    return [t for t in subterms(*terms) if t.op == "var"]


@lru_cache(maxsize=4096)
def _compound(term: Term) -> list[tuple[Term, list[int]]]:
    """Each subterm that has arguments, with their numbers."""
    return [(t, [a.number for a in t.args]) for t in subterms(term) if t.args]


def substitute(term: Term, values: Mapping[Term, Like]) -> Term:
    """Replace variables, all at once.

    >>> x, y = variables("x y", INT)
    >>> substitute(x + y, {x: 2 * y})
    2·y + y
    """
    if any(v.op != "var" for v in values):
        raise SpecError("only variables can be substituted for")
    new = {v.number: lift(value, v.sort) for v, value in values.items()}
    for t, numbers in _compound(term):
        if not new.keys().isdisjoint(numbers):
            new[t.number] = build(t.op, tuple(map(new.get, numbers, t.args)), t.sort, t.label)
    return new.get(term.number, term)


def apart(like: Term, *terms: Term) -> Term:
    """The variable `like`, with as many primes as make it new to the terms."""
    taken = set(free_variables(*terms))
    while like in taken:
        like = variable(f"{like.label}′", like.sort)
    return like


def replaced(term: Term, parts: Mapping[Term, Term]) -> Term:
    """As `substitute`, for any subterms."""
    new = dict(parts)
    for t in subterms(term):
        if t.args and t not in new:
            args = tuple(new.get(a, a) for a in t.args)
            new[t] = args[1] if t.op == "=>" and args[0] is TRUE else build(t.op, args, t.sort, t.label)
    return new.get(term, term)
