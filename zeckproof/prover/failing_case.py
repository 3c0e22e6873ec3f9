"""Why a true lemma does not follow from its facts: a case that z3 cannot rule out, and what it does not know there.

z3 knows of a call only what the facts say, and makes up the rest. Where its value for a call is not the true one, a
fact about that call is missing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from zeckproof.kernel.evaluation import NoValue
from zeckproof.kernel.terms import INT, Term, free_variables, substitute, variable
from zeckproof.prover import examples
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.matching import calls_in
from zeckproof.prover.tactic import Plan, search
from zeckproof.prover.unfolding import Unfolding

MOST_CALLS = 60  # that are compared with their true values
MOST_SHOWN = 3
SIZES = (1, 2, 3, 5)


class Guess(NamedTuple):
    """z3 takes the call to be `guessed`. Its true value is None if it cannot be computed."""

    call: Term
    guessed: Any
    true: Any


class FailingCase(NamedTuple):
    values: examples.Values
    assumed: list[Term]  # the cases of the induction hypothesis that hold there
    unknown: list[Guess]


def failing_case(step: Lemma) -> FailingCase | None:
    """With all the rounds of unfolding if a small case then fails. Otherwise only large ones do, so with one round."""
    plan = step.plan or Plan()
    shallow = _gathered(step, replace(plan, depth=1 if plan.depth is None else plan.depth))
    still_folded = [call for calls in shallow.calls.values() for call in calls if not shallow.has_unfolded(call)]
    for pool in (_gathered(step, plan), shallow):
        for size in SIZES:
            if found := _case(step, plan, pool, still_folded[:MOST_CALLS], size):
                return found
    return None


def _gathered(step: Lemma, plan: Plan) -> Unfolding:
    pool = Unfolding(plan.opaque)
    next(search(step.statement, plan, step._flatten(step.hints), pool), None)
    return pool


def _case(step: Lemma, plan: Plan, pool: Unfolding, calls: Sequence[Term], size: int) -> FailingCase | None:
    goal = step.statement
    unknowns = free_variables(goal)
    calls = list(dict.fromkeys([*calls, *calls_in(goal)]))
    names = {call: variable(f"call {k}", call.sort) for k, call in enumerate(calls)}
    facts = [*pool.formulas, *(name == call for call, name in names.items()), ~goal]
    model = examples.any_model([*facts, *(examples.small(v, size) for v in unknowns)], [*unknowns, *names.values()])
    if model is None:
        return None
    values = {v: model[v] for v in unknowns}
    guesses = [Guess(call, model[name], _true_value(call, values)) for call, name in names.items()]
    wrong = [guess for guess in guesses if guess.true is not None and guess.true != guess.guessed]
    folded = [guess for guess in wrong if not pool.has_unfolded(guess.call)]
    unknowable = [guess for guess in guesses if guess.true is None and not pool.has_unfolded(guess.call)]
    cases = [binding for source, binding in pool.formulas.values() if source is None]
    assumed = [substitute(goal, case) for case in cases if _is_smaller(plan.measure, case, values)]
    return FailingCase(values, assumed[:MOST_SHOWN], (folded or wrong or unknowable)[:MOST_SHOWN])


def _true_value(term: Term, values: Mapping[Term, Any]) -> Any:
    if any(v not in values for v in free_variables(term)):
        return None
    try:
        return examples.value_of(term, values)
    except NoValue:
        return None


def _is_smaller(measure: Sequence[Term], case: Mapping[Term, Term], values: Mapping[Term, Any]) -> bool:
    """Whether this case of the induction hypothesis is of any use at these values."""
    before = [_true_value(part, values) for part in measure]
    after = [_true_value(substitute(part, case), values) for part in measure]
    if None in before or None in after:
        return True
    for part, old, new in zip(measure, before, after, strict=True):
        if old != new:
            return bool(0 <= new < old) if part.sort == INT else len(new) < len(old)
    return False
