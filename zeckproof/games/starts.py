"""The start for n as a formula. Theorems are about the formula, so each start that is played is compared with it."""

from collections.abc import Callable
from typing import Any

from zeckproof.errors import TooLarge
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Position
from zeckproof.kernel.evaluation import NoValue, evaluate
from zeckproof.kernel.terms import INT, LIST, Runs, Term, free_variables, lift, variable

COMPARED = 120  # a formula counts only if it gives the start for each n up to this

SIZE = variable("n", INT)

Formula = Runs | Term


def formula_of(starts: Callable[[Any], Any]) -> Formula | None:
    """What `start=` gives when it is called with the variable n. None if it needs a number."""
    try:
        written = starts(SIZE)
        formula = lift(written, LIST) if isinstance(written, Term) else Runs.of(written)
    except Exception:
        return None
    parts = [formula] if isinstance(formula, Term) else [part for run in formula.runs for part in run]
    return formula if all(v is SIZE for v in free_variables(*parts)) else None


def start_by(formula: Formula, F: Recurrence, n: int) -> Position:
    """The indices that the formula gives at n."""
    at = {SIZE: n}
    try:
        if isinstance(formula, Runs):
            return sum(((evaluate(item, at),) * evaluate(count, at) for item, count in formula.runs), ())
        if formula.label is F.decomposition:  # its definition counts up to n, which is too slow for a large one
            return F.greedy(max(0, evaluate(formula.args[0], at)))
        return tuple(evaluate(formula, at))
    except NoValue:
        raise TooLarge(f"the formula for the start cannot be computed at n = {n:,}") from None
