"""One query to z3 or cvc5: a fresh context and a fixed budget, so that the answer repeats.

Budgets count the solvers' own steps, not seconds. In nonlinear arithmetic one step can take very long, so there is a
backstop as well. It counts processor time, which does not run while the machine is busy or the program is suspended.
When it fires there is no answer, but an error: no search may carry on as if the query had merely failed.

An answer is `sat`, `unsat`, or anything else that the solver said.
"""

import time
from math import ceil
from typing import Any

from zeckproof.errors import OutOfTime
from zeckproof.kernel.backstop import watcher

BUDGETS = {"z3": 20_000_000, "cvc5": 3_000_000}
BACKSTOP_SECONDS = 60.0

# glibc would return each z3 context's 17 MB to the system, and paging them back in takes longer than most proofs.
# Once it has seen a block of this size freed, it keeps up to twice as much: see "dynamic mmap threshold" in mallopt(3).
bytes(31 * 2**20)


def z3_solver(script: str, *, incremental: bool = False, budget: int | None = None) -> Any:
    import z3

    context = z3.Context()
    # The default tactic is what z3 runs on a file. `z3.Solver` would also set up an incremental solver, and not use it.
    solver = z3.SimpleSolver(ctx=context) if incremental else z3.Tactic("default", context).solver()
    # With ctrl_c on, z3 would swallow the interrupt and answer `unknown`.
    solver.set(rlimit=budget or BUDGETS["z3"], ctrl_c=False)
    solver.from_string(script)
    return solver


def _stopped(solver: str) -> OutOfTime:
    return OutOfTime(f"{solver} was stopped after {BACKSTOP_SECONDS:g} s of processor time on one step")


def z3_answer(solver: Any, *assumptions: Any) -> str:
    import z3

    # This is `solver.check`, without its test of each assumption's sort, which can take longer than the query.
    assumed = (z3.Ast * len(assumptions))(*(formula.as_ast() for formula in assumptions))
    with watcher.watching(BACKSTOP_SECONDS, solver.ctx.interrupt) as query:
        result = z3.Z3_solver_check_assumptions(solver.ctx.ref(), solver.solver, len(assumed), assumed)
    if query.was_stopped:
        raise _stopped("z3")
    answer = str(z3.CheckSatResult(result))
    return f"unknown ({solver.reason_unknown()})" if answer == "unknown" else answer


def z3_steps(solver: Any) -> int:
    """How many steps the solver has taken, over all its queries."""
    return int(solver.statistics().get_key_value("rlimit count"))


def ask_z3(script: str) -> str:
    """Most steps need none of z3's preprocessing, which is slow to set up. So a short attempt is made without it."""
    answer = z3_answer(z3_solver(script, incremental=True, budget=BUDGETS["z3"] // 100))
    return answer if answer in ("sat", "unsat") else z3_answer(z3_solver(script))


def ask_cvc5(script: str) -> str:
    """cvc5 can be stopped only by the clock. If that comes before its processor time is up, it is asked afresh."""
    seconds = BACKSTOP_SECONDS
    while True:
        began = time.monotonic()
        spent_before = time.process_time()
        answer = cvc5_answer(_cvc5_solver(1.1 * seconds), script)
        if answer in ("sat", "unsat") or time.monotonic() - began < seconds:
            return answer
        if time.process_time() - spent_before >= BACKSTOP_SECONDS:
            raise _stopped("cvc5")
        seconds *= 2


def _cvc5_solver(seconds: float) -> Any:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit-per", str(BUDGETS["cvc5"]))
    solver.setOption("tlimit-per", str(ceil(1000 * seconds)))
    return solver


def cvc5_answer(solver: Any, script: str) -> str:
    import cvc5

    symbols = cvc5.SymbolManager(solver.getTermManager())
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    # A command that fails returns its error as text, so everything printed is part of the answer.
    printed = ""
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, symbols)
    return printed.strip()
