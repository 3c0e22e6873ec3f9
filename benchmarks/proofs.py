"""What each lemma costs: `python benchmarks/proofs.py [SPEC] [GLOB]`, the slowest last.

Counts every query, the tactic's searches as well as the kernel's steps.
"""

import sys
import time
from collections import defaultdict
from contextlib import suppress

from zeckproof.cli.verify import select
from zeckproof.host.loading import load_specs
from zeckproof.kernel import solvers
from zeckproof.logic import Lemma, NotProved

seconds = defaultdict(float)  # by lemma, without the lemmas it uses
queries = defaultdict(list)  # by lemma: (solver, seconds, share of the budget)
running = [None]


def timed_lemma(theorem):
    def wrapper(lemma):
        running.append(lemma)
        began = time.process_time()
        try:
            return theorem(lemma)
        finally:
            spent = time.process_time() - began
            seconds[running.pop()] += spent
            seconds[running[-1]] -= spent

    return wrapper


def cvc5_steps(solver):
    return solver.getStatistics()["resource::resourceUnitsUsed"]["value"]


def timed_query(name, ask, steps):
    def wrapper(solver, *arguments):
        began = time.process_time()
        answer = ask(solver, *arguments)
        queries[running[-1]].append((name, time.process_time() - began, steps(solver) / solvers.BUDGETS[name]))
        return answer

    return wrapper


def worst(found, solver):
    mine = [query for query in found if query[0] == solver] or [(solver, 0, 0)]
    return f"{solver} {max(q[1] for q in mine):.2f} s, {max(q[2] for q in mine):.1%} of budget"


def main(spec="ordered", glob="*"):
    Lemma.theorem = timed_lemma(Lemma.theorem)
    solvers.z3_answer = timed_query("z3", solvers.z3_answer, solvers.z3_steps)
    solvers.cvc5_answer = timed_query("cvc5", solvers.cvc5_answer, cvc5_steps)
    for claim in select([claim for loaded in load_specs([spec]) for claim in loaded.claims], [glob]):
        for proof in (proof for check in claim.by for proof in check.proofs()):
            with suppress(NotProved):
                proof.theorems()
    total = -seconds.pop(None, 0)
    for lemma in sorted(seconds, key=seconds.get)[-20:]:
        found = queries[lemma]
        print(
            f"{seconds[lemma]:5.2f} s  {len(found)} queries; {worst(found, 'z3')}; {worst(found, 'cvc5')}  {lemma.name}"
        )
    everything = [query for found in queries.values() for query in found]
    print(f"{total:.1f} s of processor time, {len(seconds)} lemmas, {len(everything)} queries")
    print(f"worst query: {worst(everything, 'z3')}; {worst(everything, 'cvc5')}")


if __name__ == "__main__":
    main(*sys.argv[1:])
