"""One query to z3 or cvc5: a fresh context and a fixed budget, so that the answer repeats.

Budgets count the solvers' own steps, not seconds. In nonlinear arithmetic one step can take very long,
so there is a limit of time as well, far above what any query within its budget needs.
"""

from typing import Any, NamedTuple

BUDGETS = {"z3": 20_000_000, "cvc5": 3_000_000}
BACKSTOP_MS = 20_000

# glibc would return each z3 context's 17 MB to the system, and paging them back in takes longer than most proofs.
# Once it has seen a block of this size freed, it keeps up to twice as much: see "dynamic mmap threshold" in mallopt(3).
bytes(31 * 2**20)


class Answer(NamedTuple):
    """`sat`, `unsat`, or anything else the solver said, and how much of its budget it used."""

    status: str
    used: int


def z3_solver(script: str, *, incremental: bool = False, budget: int | None = None) -> Any:
    import z3

    solver = (z3.SimpleSolver if incremental else z3.Solver)(ctx=z3.Context())
    # With ctrl_c on, z3 would swallow the interrupt and answer `unknown`.
    solver.set(rlimit=budget or BUDGETS["z3"], timeout=BACKSTOP_MS, ctrl_c=False)
    solver.from_string(script)
    return solver


def z3_answer(solver: Any, *assumptions: Any) -> Answer:
    status = str(solver.check(*assumptions))
    if status == "unknown":
        status = f"unknown ({solver.reason_unknown()})"
    return Answer(status, solver.statistics().get_key_value("rlimit count"))


def ask_z3(script: str) -> Answer:
    return z3_answer(z3_solver(script))


def ask_cvc5(script: str) -> Answer:
    import cvc5

    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("rlimit-per", str(BUDGETS["cvc5"]))
    solver.setOption("tlimit-per", str(BACKSTOP_MS))
    parser = cvc5.InputParser(solver, symbols)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "query")
    # A command that fails returns its error as text, so everything printed is part of the answer.
    printed = ""
    while not (command := parser.nextCommand()).isNull():
        printed += command.invoke(solver, symbols)
    return Answer(printed.strip(), solver.getStatistics()["resource::resourceUnitsUsed"]["value"])
