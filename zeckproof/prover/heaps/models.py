"""Values that satisfy a formula of arithmetic, from z3."""

from zeckproof.kernel import solvers
from zeckproof.kernel.smtlib import Script
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.heaps.budgets import Budget
from zeckproof.prover.heaps.remainders import without_hard_remainders

Values = dict[Term, int]

MOST_STEPS = 5_000_000  # of z3, on one question
SETTING_UP = 100_000  # as many as take the time of asking one


def solve(formula: Term, budget: Budget | None = None) -> Values | None:
    """None if there are none. Raises NotProved if z3 cannot tell."""
    script = Script([without_hard_remainders(formula)])
    solver = solvers.z3_solver(str(script), budget=MOST_STEPS)
    status = solvers.z3_answer(solver)
    if budget:
        budget.spend(SETTING_UP + solvers.z3_steps(solver))
    if status == "unsat":
        return None
    if status != "sat":
        raise NotProved("z3 ran through its budget on a question of arithmetic")
    model = solver.model()
    found = {declared.name(): model[declared] for declared in model}
    values = {v: found[name].as_long() for v, name in script.names.items() if name in found}
    return {v: values.get(v, 0) for v in free_variables(formula)}
