"""Formulas of integer arithmetic, read as linear forms or written as Python."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import add

from zeckproof.kernel.terms import BOOL, INT, Term, all_of, lift, subterms

ONE = lift(1)
Form = dict[Term, int]  # the coefficient of each part that is no sum or multiple, with the constant under ONE

_SIGNS = {"=": "==", "div": "//", "mod": "%"}


def is_arithmetic(*terms: Term) -> bool:
    """Whether the terms hold only integers and truth values, and call no function."""
    return all(part.sort in (INT, BOOL) and part.op != "call" for part in subterms(*terms))


def natural(numbers: Iterable[Term]) -> Term:
    return all_of(number >= 0 for number in numbers)


def summed(terms: Iterable[Term]) -> Term:
    listed = list(terms)
    return reduce(add, listed) if listed else lift(0)


def conjuncts(formula: Term) -> tuple[Term, ...]:
    return formula.args if formula.op == "and" else (formula,)


def form_of(term: Term) -> Form:
    """The term with its like parts collected.

    >>> from zeckproof.kernel.terms import variables
    >>> a, b = variables("a b", INT)
    >>> term_of(form_of(2 * (a - b) + b + 1))
    2·a − b + 1
    """
    if term.op == "const":
        return {ONE: term.label} if term.label else {}
    if term.op in ("+", "-"):
        left, right = map(form_of, term.args)
        return plus(left, right, 1 if term.op == "+" else -1)
    if term.op == "*":
        for factor, other in (term.args, term.args[::-1]):
            if factor.op == "const":
                return plus({}, form_of(other), factor.label)
    return {term: 1}


def plus(form: Form, other: Form, times: int) -> Form:
    """form + times·other."""
    whole = {part: form.get(part, 0) + times * other.get(part, 0) for part in form | other}
    return {part: coefficient for part, coefficient in whole.items() if coefficient}


def term_of(form: Mapping[Term, int]) -> Term:
    """The form as a person would write it, with what is added before what is taken away."""
    parts = {part: coefficient for part, coefficient in form.items() if part is not ONE and coefficient}
    added = [part if c == 1 else c * part for part, c in parts.items() if c > 0]
    constant = form.get(ONE, 0)
    whole = summed(added) if added else lift(constant)
    for part, coefficient in parts.items():
        if coefficient < 0:
            whole = whole - (part if coefficient == -1 else -coefficient * part)
    return whole + constant if added else whole


def tidied(term: Term) -> Term:
    return term_of(form_of(term))


def at_least_zero(comparison: Term) -> list[Form]:
    """Forms that are all at least 0 exactly when the comparison holds. There are none if it is no comparison."""
    if comparison.op not in ("<", "<=", "=") or comparison.args[0].sort != INT:
        return []
    left, right = comparison.args
    if comparison.op == "=":
        return [form_of(right - left), form_of(left - right)]
    return [form_of(right - left - 1 if comparison.op == "<" else right - left)]


def as_python(term: Term, names: Mapping[Term, str]) -> str:
    """An expression with the same value. `names` has one for each variable, so no text of a user's gets into it."""
    parts = [as_python(argument, names) for argument in term.args]
    match term.op:
        case "var":
            return names[term]
        case "const":
            return f"({term.label})"
        case "not":
            return f"(not {parts[0]})"
        case "=>":
            return f"(not {parts[0]} or {parts[1]})"
        case "ite":
            return f"({parts[1]} if {parts[0]} else {parts[2]})"
    return "(" + f" {_SIGNS.get(term.op, term.op)} ".join(parts) + ")"
