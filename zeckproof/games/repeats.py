"""The counts in a rule such as `(i,) * m + (i + 1,) * m`: what they may be, and which run fixes each variable."""

from typing import NamedTuple

from zeckproof.errors import SpecError
from zeckproof.kernel import solvers
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.smtlib import Script
from zeckproof.kernel.terms import Runs, Term, free_variables, lift, split_offset, substitute, subterms
from zeckproof.notation.formulas import show

ONCE = lift(1)


class Anchor(NamedTuple):
    """A run on the left whose count is `step` times a variable, plus `base`, which depends on indices alone."""

    item: Term
    step: int
    base: Term


def can_hold(formula: Term) -> bool:
    """False only if z3 shows that no values meet it."""
    return solvers.z3_answer(solvers.z3_solver(str(Script([formula])))) != "unsat"


def written(side: Runs) -> str:
    """`i, (i + 1) × (2·m)` is one i, then 2·m copies of i + 1."""

    def bracketed(term: Term) -> str:
        return f"({show(term)})" if term.op in ("+", "-", "*") else show(term)

    return ", ".join(show(t) if c is ONCE else f"{bracketed(t)} × {bracketed(c)}" for t, c in side.runs)


def check_counts(name: str, sides: tuple[Runs, Runs], condition: Term) -> None:
    for _, count in (run for side in sides for run in side.runs):
        for t in subterms(count):
            if t.op not in ("var", "const", "+", "-", "*") or (t.op == "*" and all(a.op != "const" for a in t.args)):
                raise SpecError(f"rule {name!r} repeats a term {show(count)} times: write a linear count, as 2 * m + 1")
        if can_hold(condition & (count < 0)):
            raise SpecError(
                f"rule {name!r} repeats a term {show(count)} times, which can be negative: "
                f"add a guard such as when={show(count).replace('−', '-').replace('·', '*')} >= 0"
            )
    if can_hold(condition & (sum((count for _, count in sides[0].runs), lift(0)) < 1)):
        raise SpecError(f"the left side of rule {name!r} can be empty: add a guard that leaves it at least one term")


def index_anchors(name: str, left: Runs, condition: Term) -> dict[Term, int]:
    """For each variable that stands for an index: what is added to it, in a run that is never empty."""
    found: dict[Term, int] = {}
    for item, count in left.runs:
        if item.op != "const" and not can_hold(condition & (count < 1)):
            found.setdefault(*split_offset(item))
    for v in free_variables(*(item for item, _ in left.runs)):
        if v not in found:
            raise SpecError(f"rule {name!r} may take no term in {show(v)}, and then nothing binds it: add a guard")
    return found


def count_anchors(name: str, left: Runs) -> dict[Term, Anchor]:
    """For each variable that stands only in counts: a run that grows with it, so that a position bounds it."""
    indices = set(free_variables(*(item for item, _ in left.runs)))
    found = dict[Term, Anchor]()
    for item, count in left.runs:
        if len(free := [v for v in free_variables(count) if v not in indices]) == 1:
            zeros = dict.fromkeys(free_variables(count), 0)
            if (step := evaluate(count, zeros | {free[0]: 1}) - evaluate(count, zeros)) > 0:
                found.setdefault(free[0], Anchor(item, step, substitute(count, {free[0]: 0})))
    for v in free_variables(*(count for _, count in left.runs)):
        if v not in indices and v not in found:
            raise SpecError(
                f"nothing binds the count {show(v)} of rule {name!r}: "
                f"its left side needs a run that grows with {show(v)} alone, as in (i,) * {show(v)}"
            )
    return found
