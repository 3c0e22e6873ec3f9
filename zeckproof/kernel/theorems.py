"""The only source of theorems.

A theorem is a formula that holds for all values of its variables. There are four ways to get one:
`definition` (and `introduction`), `instance`, `inference` (with or without induction) and
`evaluation`. None takes a formula on trust.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, NoReturn, final
from weakref import WeakSet

from zeckproof.kernel import solvers
from zeckproof.kernel.evaluation import NoValue, evaluate
from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.smtlib import Script
from zeckproof.kernel.terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Like,
    Term,
    all_of,
    empty,
    free_variables,
    implies,
    lift,
    substitute,
    tail,
)

Substitution = tuple[tuple[Term, Term], ...]  # each variable, and the term put for it


class NotProved(Exception):
    """The kernel refuses a step. That says nothing about whether the statement is true."""


class GaveUp(NotProved):
    """A solver neither confirmed a step nor denied it."""


class Derivation(NamedTuple):
    """The rule that gave a theorem, and everything that the rule was given. Applying it again gives the theorem."""

    rule: Literal["definition", "introduction", "instance", "inference", "induction", "evaluation"]
    parents: tuple[Theorem, ...] = ()
    function: Function | None = None  # the one defined
    values: Substitution = ()  # of an instance
    measure: tuple[Term, ...] = ()
    cases: tuple[Substitution, ...] = ()  # where the induction hypothesis is used
    query: str | None = None  # the text that both solvers found unsatisfiable


@final
class Theorem:
    __slots__ = ("__weakref__", "derivation", "statement")
    statement: Term
    derivation: Derivation

    def __init__(self, *_: object, **__: object) -> None:
        raise NotProved("only the kernel makes theorems")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a theorem cannot be changed")


_made: WeakSet[Theorem] = WeakSet()


def _make(statement: Term, derivation: Derivation) -> Theorem:
    theorem = object.__new__(Theorem)
    object.__setattr__(theorem, "statement", statement)
    object.__setattr__(theorem, "derivation", derivation)
    _made.add(theorem)
    return theorem


def _fixed(values: Mapping[Term, Like]) -> Substitution:
    return tuple((v, lift(value, v.sort)) for v, value in values.items())


def statement_of(theorem: Theorem) -> Term:
    """What a theorem says, provided that it came from here."""
    if type(theorem) is not Theorem or theorem not in _made:
        raise NotProved("that is not a theorem of the kernel")
    return theorem.statement


def instance(theorem: Theorem, values: Mapping[Term, Like]) -> Theorem:
    """Put terms for variables. Terms bind no variables, so none can be captured."""
    fixed = _fixed(values)
    return _make(substitute(statement_of(theorem), dict(fixed)), Derivation("instance", (theorem,), values=fixed))


def smaller(new: Sequence[Term], old: Sequence[Term]) -> Term:
    """A well-founded order: an integer falls and stays ≥ 0, a list loses its head; tuples lexicographically."""
    result = FALSE
    for a, b in reversed(list(zip(new, old, strict=True))):
        if b.sort != INT and b.sort.item is None:
            raise NotProved("a measure must be an integer or a list")
        falls = (a >= 0) & (a < b) if b.sort == INT else ~empty(b) & (a == tail(b))
        result = falls | ((a == b) & result)
    return result


def hypothesis(goal: Term, measure: Sequence[Term], case: Mapping[Term, Like]) -> Term:
    """What holds of a least counterexample to `goal`: every smaller case is true."""
    return implies(smaller([substitute(m, case) for m in measure], measure), substitute(goal, case))


def inference(
    goal: Term,
    facts: Sequence[Theorem] = (),
    measure: Sequence[Term] = (),
    cases: Sequence[Mapping[Term, Like]] = (),
) -> Theorem:
    """`goal`, if z3 and cvc5 both find that it follows from `facts`.

    With a measure this is induction: the goal may be assumed in each of `cases` where the measure is
    smaller. The base case is where none is, and it is part of the same query.
    """
    goal = lift(goal, BOOL)
    facts = tuple(facts)
    measure = tuple(measure)
    fixed = tuple(map(_fixed, cases))
    known = [statement_of(fact) for fact in facts] + [hypothesis(goal, measure, dict(c)) for c in fixed]
    script = str(Script([*known, ~goal]))
    for name, ask in (("z3", solvers.ask_z3), ("cvc5", solvers.ask_cvc5)):
        answer = ask(script)
        if answer != "unsat":
            refusal = NotProved if answer == "sat" else GaveUp
            raise refusal(f"{name} answered {answer}")
    step = Derivation("induction" if fixed else "inference", facts, measure=measure, cases=fixed, query=script)
    return _make(goal, step)


def evaluation(statement: Term) -> Theorem:
    """A formula without variables, if it computes to true."""
    if free_variables(lift(statement, BOOL)):
        raise NotProved("only a statement without variables can be evaluated")
    try:
        holds = evaluate(statement)
    except NoValue as error:
        raise NotProved(str(error)) from None
    if holds is not True:
        raise NotProved("the statement evaluates to false")
    return _make(statement, Derivation("evaluation"))


def obligation(function: Function) -> Term:
    """What must be proved before `function` is defined: every recursive call has a smaller measure."""
    body, measure = function.body, function.decreasing
    declared = [*function.params, *function.some]
    if body is None:
        raise NotProved(f"{function.name} has no definition")
    if any(v.op != "var" for v in declared) or len(set(declared)) < len(declared):
        raise NotProved(f"the parameters of {function.name} are not distinct variables")
    if set(free_variables(body)) - set(declared) or set(free_variables(*measure)) - set(function.params):
        raise NotProved(f"the definition of {function.name} mentions a variable that is not a parameter")
    if function.some and function.sort != BOOL:
        raise NotProved(f"{function.name} has a witness, so it must be a Bool")
    others = [f for f in function.uses if f is not function] + functions_in(*measure)
    if function in with_all_they_use(others):
        raise NotProved(f"the definition of {function.name} is circular")
    demands = []
    for path, call in recursive_calls(function, body, TRUE):
        arguments = function.at(call.args)
        falls = smaller([substitute(m, arguments) for m in measure], measure)
        # The usual case needs no solver: the call is on the tail of a list just found not to be empty.
        if not (measure and _on_tail(measure[0], arguments, path)):
            demands.append(implies(path, falls))
    return all_of(demands)


def _on_tail(items: Term, arguments: Mapping[Term, Term], path: Term) -> bool:
    known = set(path.args) if path.op == "and" else {path}
    return items.sort.item is not None and ~empty(items) in known and substitute(items, arguments) is tail(items)


def recursive_calls(function: Function, term: Term, path: Term) -> Iterator[tuple[Term, Term]]:
    """Each call of `function` in `term`, with conditions that hold whenever its value matters."""
    if function not in functions_in(term):
        return
    if term.label is function:
        yield path, term
    for k, arg in enumerate(term.args):
        before: list[Term] = []
        if term.op in ("and", "=>"):
            before = list(term.args[:k])
        elif term.op == "or":
            before = [~a for a in term.args[:k]]
        elif term.op == "ite" and k:
            before = [term.args[0] if k == 1 else ~term.args[0]]
        # A condition on the function itself cannot be used before the function exists.
        yield from recursive_calls(function, arg, all_of(path, (c for c in before if function not in functions_in(c))))


def _well_founded(function: Function, ends: Theorem | None) -> tuple[Theorem, ...]:
    if type(function) is not Function or obligation(function) is not (TRUE if ends is None else statement_of(ends)):
        raise NotProved(f"the recursion of {function.name} has not been shown to end")
    return () if ends is None else (ends,)


def equation(function: Function) -> Term:
    """f(x) = body, with witnesses for the variables in `some`."""
    assert function.body is not None
    chosen = {v: w(*function.params) for v, w in zip(function.some, function.witnesses, strict=True)}
    return function(*function.params) == substitute(function.body, chosen)


def definition(function: Function, ends: Theorem | None = None) -> Theorem:
    """`equation(f)`, given a theorem that states `obligation(f)`."""
    step = Derivation("definition", _well_founded(function, ends), function)
    return _make(equation(function), step)


def introduction(function: Function, ends: Theorem | None = None) -> Theorem:
    """body ⇒ f(x): any values that fit show that there are some."""
    step = Derivation("introduction", _well_founded(function, ends), function)
    assert function.body is not None
    return _make(implies(function.body, function(*function.params)), step)


def confirm(statement: Term, theorem: Theorem, definitions: Sequence[Theorem]) -> None:
    """Refuse unless the theorem is the statement, and every function in it is defined. Else it would mean nothing."""
    if statement_of(theorem) is not statement:
        raise NotProved("the theorem proved is not the one stated")
    defined = {d.derivation.function for d in definitions if statement_of(d) is not None}
    for function in with_all_they_use(functions_in(statement)):
        if function.body is not None and function not in defined:
            raise NotProved(f"{function.name} has not been defined")
