"""A definition as cases, with lists taken apart by patterns in place of head and tail. It is only for reading.

Every step keeps the meaning, and tests/report/test_formulas.py compares the cases with the definitions.
"""

from collections.abc import Iterator, Mapping
from itertools import chain, count
from typing import NamedTuple

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Term,
    all_of,
    cons,
    free_variables,
    lift,
    substitute,
    subterms,
    variable,
)

MOST_STEPS = 3000  # past this, or past the next, the definition is shown as it was written
MOST_EQUATIONS = 8

PATTERN = ("var", "const", "cons", "nil", "+")  # what a pattern is made of
ITEM, REST = "\0item", "\0rest"  # the names of new variables begin so, until they get their letters


class Case(NamedTuple):
    """At arguments of this pattern, the function has this value if the condition holds."""

    arguments: tuple[Term, ...]
    value: Term
    condition: Term = TRUE

    def at(self, values: Mapping[Term, Term]) -> "Case":
        *arguments, value, condition = (substitute(t, values) for t in (*self.arguments, self.value, self.condition))
        return Case(tuple(arguments), value, condition)


def clauses(function: Function) -> list[Case] | None:
    """The cases in which a relation on lists holds. It holds in no other. None if it does not fall into cases."""
    if (body := function.body) is None or function.sort != BOOL or (body.op != "or" and _tested(body) is None):
        return None
    found = list[Case]()
    waiting = [Case(function.params, TRUE, body)]
    for step in range(MOST_STEPS):
        if not waiting:
            return list(map(_lettered, found))
        case = waiting.pop()
        parts = list(dict.fromkeys(case.condition.args if case.condition.op == "and" else [case.condition]))
        if not any(map(_never, parts)):
            if further := _refined(case, parts, step):
                waiting += reversed(further)
            else:
                found.append(case._replace(condition=all_of(parts)))
    return None


def equations(function: Function) -> list[Case]:
    """The function's value on each shape of its arguments. The first case that fits counts."""
    assert function.body is not None
    whole = Case(function.params, function.body)
    found = list[Case]()
    waiting = [whole]
    steps = count()
    while waiting and len(found) + len(waiting) <= MOST_EQUATIONS:
        case = waiting.pop()
        if (items := _tested(case.value)) is None:
            found.append(_lettered(case))
        else:
            waiting += reversed(_shapes(case, items, next(steps)))
    return [branch for case in ([whole] if waiting else found) for branch in _branches(case)]


def _branches(case: Case) -> Iterator[Case]:
    value = case.value
    while value.op == "ite":
        yield Case(case.arguments, value.args[1], value.args[0])
        value = value.args[2]
    yield Case(case.arguments, value)


def _tested(term: Term) -> Term | None:
    """A list variable of which the term asks whether it is empty."""
    return next((t.args[0] for t in subterms(term) if t.op == "empty" and t.args[0].op == "var"), None)


def _shapes(case: Case, items: Term, number: int) -> list[Case]:
    """The case with the list empty, and with the list not empty."""
    assert items.sort.item
    first = variable(f"{ITEM} {number}", items.sort.item)
    rest = items if items.label.startswith(REST) else variable(f"{REST}{items.label}", items.sort)
    return [case.at({items: lift([], items.sort)}), case.at({items: cons(first, rest)})]


def _never(part: Term) -> bool:
    """Whether it is false as it stands, or by one look at the definition that it calls."""
    if part.op == "call" and part.label.body is not None and any(a.op == "nil" for a in part.args):
        part = substitute(part.label.body, part.label.at(part.args))
    return part is FALSE


def _refined(case: Case, parts: list[Term], number: int) -> list[Case]:
    """Simpler cases that together say the same, if there are any."""

    def with_(part: Term, *instead: Term) -> Case:
        return case._replace(condition=all_of(all_of(instead) if other is part else other for other in parts))

    for part in parts:
        for unknown, value in (part.args, part.args[::-1]) if part.op == "=" else ():
            if unknown.op == "var" and all(t is not unknown and t.op in PATTERN for t in subterms(value)):
                return [with_(part).at({unknown: value})]
    for part in parts:
        bare = part.args[0] if part.op == "not" else part
        if bare.op == "empty" and bare.args[0].op == "var":
            return _shapes(case, bare.args[0], number)
    for part in parts:
        if part.op == "or" and (len(parts) == 1 or _takes_apart(part)):
            # After the option that a list is empty, the others may suppose that it is not.
            earlier = [[~t for t in part.args[:k] if t.op == "empty"] for k in range(len(part.args))]
            return [with_(part, *filled, option) for filled, option in zip(earlier, part.args, strict=True)]
        if part.op == "ite":
            test, then, otherwise = part.args
            return [with_(part, test, then), with_(part, test.args[0] if test.op == "not" else ~test, otherwise)]
    return [] if (items := _tested(case.condition)) is None else _shapes(case, items, number)


def _takes_apart(term: Term) -> bool:
    return any(t.op in ("empty", "head", "tail") for t in subterms(term))


def _lettered(case: Case) -> Case:
    """With a letter for each item, and P′ for the rest of a list P."""
    present = free_variables(*case.arguments, case.value, case.condition)
    taken, names = {v.label for v in present}, {}
    for v in present:
        if v.label.startswith((ITEM, REST)):
            letters = v.label.removeprefix(REST) if v.label.startswith(REST) else "ijklxyz" if v.sort == INT else "QRST"
            stems, least = ([letters], 1) if v.label.startswith(REST) else (list(letters), 0)
            offers = chain.from_iterable([stem + "′" * primes for stem in stems] for primes in count(least))
            taken.add(name := next(name for name in offers if name not in taken))
            names[v] = variable(name, v.sort)
    return case.at(names)
