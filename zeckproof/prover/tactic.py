"""The tactic: unfold definitions and match lemmas, round by round, until z3 closes the goal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from zeckproof.kernel import solvers
from zeckproof.kernel.functions import Function
from zeckproof.kernel.smtlib import Script
from zeckproof.kernel.terms import BOOL, INT, Term, free_variables, implies, substitute, tail, variable
from zeckproof.kernel.theorems import hypothesis
from zeckproof.prover.matching import Binding, calls_in, matches, triggers
from zeckproof.prover.unfolding import Candidate, Unfolding

ROUNDS = 4
MORE_ROUNDS, FEW_FORMULAS, FEW_STEPS = 12, 300, 200_000  # it goes on for as long as that is cheap


class Source(Protocol):
    statement: Term


@dataclass(frozen=True)
class Plan:
    measure: tuple[Term, ...] = ()
    cases: tuple[Binding, ...] = ()
    depth: int | None = None
    opaque: tuple[Function, ...] = ()
    needs_all: bool = False  # whether every formula gathered is needed, so that z3 has none to leave out


def search(
    goal: Term, plan: Plan, hints: Iterable[Term | Source | tuple[Source, Binding]], pool: Unfolding | None = None
) -> Iterator[list[Candidate]]:
    """Facts that may prove the goal. A candidate with no source is a case of the induction hypothesis.

    All that it gathers goes into `pool`.
    """
    pool = pool or Unfolding(plan.opaque)
    lemmas = list[Source]()
    z3 = _Z3(goal)

    def add(source: Source | None, binding: Binding) -> None:
        if pool.is_new(source, binding):
            fact = substitute(source.statement, binding) if source else hypothesis(goal, plan.measure, binding)
            pool.add(fact, source, binding)

    pool.mention(goal)
    for hint in hints:
        if isinstance(hint, Term):
            pool.mention(hint)
        elif isinstance(hint, tuple):
            add(*hint)
        else:
            lemmas.append(hint)
    for case in (*plan.cases, *_predecessors(plan.measure)):
        add(None, case)
    for depth in range(1 + (MORE_ROUNDS if plan.depth is None else plan.depth)):
        known = len(pool.formulas)
        if depth:
            pool.unfold()
        found: list[tuple[Source | None, Binding]] = [(None, c) for c in _cases(goal, plan.measure, pool)]
        for source in lemmas:
            found += [(source, b) for t in triggers(source.statement) for b in matches(t, pool.calls, {})]
            found.append((source, {}))
        for candidate in found:
            add(*candidate)
        if depth < (plan.depth or 0):
            continue
        if plan.needs_all:
            yield list(pool.formulas.values())
            return
        if (needed := z3.needed(list(pool.formulas))) is not None:
            del z3  # the next solver then gets its 17 MB while the processor's cache still holds them
            yield [pool.formulas[formula] for formula in needed]
            if depth:  # what stops a solver now would stop it later, unless nothing has been unfolded yet
                return
            z3 = _Z3(goal)
        if pool.full or (depth and len(pool.formulas) == known):
            return
        if depth >= ROUNDS and (len(pool.formulas) >= FEW_FORMULAS or z3.steps() >= FEW_STEPS):
            return


def _predecessors(measure: Sequence[Term]) -> list[Binding]:
    return [
        {m: m - 1 if m.sort == INT else tail(m)} for m in measure if m.op == "var" and (m.sort == INT or m.sort.item)
    ]


def _cases(goal: Term, measure: Sequence[Term], pool: Unfolding) -> Iterator[Binding]:
    """Instances of the induction hypothesis that the unfolded calls suggest."""
    inducted = set(free_variables(*measure))
    singles = [[call] for call in calls_in(goal) if inducted & set(free_variables(call))]
    for patterns in singles + [t for t in triggers(goal) if len(t) > 1 and measure]:
        for case in matches(patterns, pool.calls, {}):
            changed = [(m, new) for m in measure if (new := substitute(m, case)) is not m]
            if changed and (changed[0][0].sort == INT or changed[0][1] is tail(changed[0][0])):
                yield case


class _Z3:
    """One solver for all the rounds, which is told only what is new."""

    def __init__(self, goal: Term) -> None:
        self._script = Script([~goal])
        self._marks = list[Any]()
        self._solver: Any = None

    def steps(self) -> int:
        return 0 if self._solver is None else solvers.z3_steps(self._solver)

    def needed(self, formulas: list[Term]) -> list[Term] | None:
        """The formulas that z3 needs for the goal: None if they are too few, and all of them if it cannot say."""
        import z3

        new = {variable(f"use {k}", BOOL): f for k, f in enumerate(formulas) if k >= len(self._marks)}
        added = self._script.extend([implies(mark, formula) for mark, formula in new.items()])
        if self._solver is None:  # each text that z3 reads costs it a new parser, so the goal comes with the first
            self._solver = solvers.z3_solver(str(self._script), incremental=True)
        else:
            self._solver.from_string(added)
        self._marks += [z3.Bool(self._script.names[mark], self._solver.ctx) for mark in new]
        status = solvers.z3_answer(self._solver, *self._marks)
        if status != "unsat":
            return None if status == "sat" else formulas
        core = {mark.get_id() for mark in self._solver.unsat_core()}
        return [formula for formula, mark in zip(formulas, self._marks, strict=True) if mark.get_id() in core]
