"""Lemmas: a statement now, hints for its proof here or elsewhere, and a theorem when someone asks.

Nothing here is trusted. It picks the facts for a step and hands them to the kernel.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from zeckproof.errors import SpecError
from zeckproof.logic import kernel, solvers
from zeckproof.logic.kernel import NotProved, Theorem
from zeckproof.logic.matching import Binding, calls_in, matches, triggers
from zeckproof.logic.smtlib import Script
from zeckproof.logic.unfolding import Unfolding, equation
from zeckproof.terms.functions import Function
from zeckproof.terms.syntax import (
    BOOL,
    INT,
    TRUE,
    Like,
    Term,
    free_variables,
    implies,
    lift,
    substitute,
    tail,
    variable,
)

DEPTH = 4  # rounds of unfolding, unless a proof asks for another number

Hint: TypeAlias = "Lemma | Instance | Term | Iterable[Hint] | Callable[[Lemma], Hint]"


class Stuck(NotProved):
    """A lemma whose own step failed, as opposed to one that needed it."""

    def __init__(self, lemma: Lemma, why: str) -> None:
        super().__init__(f"no proof of “{lemma.name}”: {why}")
        self.lemma = lemma


class Instance(NamedTuple):
    lemma: Lemma
    binding: Binding


class Example(NamedTuple):
    values: Binding
    hints: tuple[Hint, ...]


@dataclass(frozen=True)
class Plan:
    hints: tuple[Hint, ...] = ()
    measure: tuple[Term, ...] = ()
    cases: tuple[Binding, ...] = ()
    depth: int | None = None
    opaque: tuple[Function, ...] = ()


class Lemma:
    """A formula that is to hold for all values of its variables."""

    def __init__(self, name: str, statement: Term) -> None:
        if not isinstance(statement, Term):
            raise SpecError(f"lemma {name!r} needs a formula, not the Python value {statement!r}")
        self.name, self.statement = name, lift(statement, BOOL)
        self.claim: str | None = None  # the id of the claim that states it
        self.defines: Function | None = None
        self.uses: list[Lemma] = []  # known once it is proved
        self.examples: list[Example] = []
        self._derive: Callable[[Lemma], Theorem] = lambda goal: goal._search(Plan())
        self._outcome: Theorem | NotProved | None = None

    def __repr__(self) -> str:
        return f"<lemma {self.name!r}>"

    def __call__(self, **values: Like) -> Instance:
        """The instance with these terms for these variables. The others stand for themselves."""
        return Instance(self, self._binding(values))

    def at(self, values: Mapping[Term, Like]) -> Instance:
        """As a call, with the variables themselves as keys."""
        return Instance(self, {v: lift(t, v.sort) for v, t in values.items()})

    def by(
        self,
        *hints: Hint,
        induct: Term | tuple[Term, ...] = (),
        cases: Iterable[Mapping[Term, Like]] = (),
        depth: int | None = None,
        opaque: Iterable[Function] = (),
    ) -> Lemma:
        """Give the proof: the lemmas it needs, and what to induct on. Definitions unfold by themselves.

        A hint is a lemma (used wherever it fits), an instance such as `lemma(x=i + 1)`, a term to unfold
        and match against, a list of hints, or a function from this lemma to a hint. `induct` is a list, an
        integer term, or a tuple of them; `cases` adds instances of the induction hypothesis that matching
        does not find. `depth` fixes the rounds of unfolding, and functions in `opaque` stay folded.
        """
        plan = Plan(
            hints,
            induct if isinstance(induct, tuple) else (induct,),
            tuple({v: lift(t, v.sort) for v, t in case.items()} for case in cases),
            depth,
            tuple(opaque),
        )
        self._derive, self._outcome = lambda goal: goal._search(plan), None
        return self

    def by_evaluation(self) -> Lemma:
        """Prove a statement without variables by computing it."""
        self._derive, self._outcome = lambda goal: kernel.evaluation(goal.statement), None
        return self

    def variant(self, statement: Term) -> Lemma:
        """Another statement with this lemma's proof, to see whether the proof carries over."""
        other = Lemma(f"a variant of {self.name}", statement)
        other._derive = self._derive
        return other

    def example(self, *hints: Hint, **values: Like) -> Lemma:
        """Values that meet the premises, when a search finds none. Hints prove it if they cannot be computed."""
        self.examples.append(Example(self._binding(values), hints))
        return self

    def theorem(self) -> Theorem:
        """The kernel's theorem. Raises NotProved if there is none."""
        if self._outcome is None:
            self._outcome = Stuck(self, "its proof uses itself")
            try:
                self._outcome = self._derive(self)
            except NotProved as error:
                self._outcome = error if isinstance(error, Stuck) else Stuck(self, str(error))
            except BaseException:
                self._outcome = None
                raise
        if isinstance(self._outcome, NotProved):
            raise self._outcome
        return self._outcome

    def _binding(self, values: Mapping[str, Like]) -> Binding:
        named = {v.label: v for v in free_variables(self.statement)}
        for name in values.keys() - named.keys():
            raise SpecError(f"lemma {self.name!r} has no variable {name}; it has {', '.join(named) or 'none'}")
        return {named[name]: lift(value, named[name].sort) for name, value in values.items()}

    def _search(self, plan: Plan) -> Theorem:
        """Unfold and match, round by round, until z3 closes the goal. The kernel then gets the facts z3 used."""
        goal, pool, lemmas = self.statement, Unfolding(plan.opaque), list[Lemma]()

        def add(source: Lemma | None, binding: Binding) -> None:
            if pool.is_new(source, binding):
                if source is None:
                    pool.add(kernel.hypothesis(goal, plan.measure, binding), None, binding)
                else:
                    pool.add(substitute(source.statement, binding), source, binding)

        pool.mention(goal)
        for hint in self._flatten(plan.hints):
            if isinstance(hint, Term):
                pool.mention(hint)
            elif isinstance(hint, Instance):
                add(*hint)
            else:
                lemmas.append(hint)
        for case in (*plan.cases, *_predecessors(plan.measure)):
            add(None, case)
        first = 0 if pool.formulas and not plan.measure else 1
        status = ""
        for depth in range((DEPTH if plan.depth is None else plan.depth) + 1):
            if depth:
                pool.unfold()
            found: list[tuple[Lemma | None, Binding]] = [(None, c) for c in _cases(goal, plan.measure, pool)]
            for source in lemmas:
                found += [(source, b) for t in triggers(source.statement) for b in matches(t, pool.calls, {})]
                found.append((source, {}))
            for candidate in found:
                add(*candidate)
            if depth >= (first if plan.depth is None else plan.depth):
                status, needed = _needed(list(pool.formulas), goal)
                if status != "sat":
                    return self._conclude([pool.formulas[f] for f in needed], plan)
                if pool.full:
                    break
        raise NotProved("z3 finds that it does not follow from the facts given")

    def _conclude(self, candidates: Sequence[tuple[object, Binding]], plan: Plan) -> Theorem:
        sources = [(definition(s) if isinstance(s, Function) else s, b) for s, b in candidates]
        facts = [(s, b) for s, b in sources if isinstance(s, Lemma)]
        self.uses = list(dict.fromkeys(s for s, _ in facts))
        theorems = [kernel.instance(s.theorem(), b) for s, b in facts]
        return kernel.inference(self.statement, theorems, plan.measure, [b for s, b in sources if s is None])

    def _flatten(self, hint: Hint) -> Iterator[Lemma | Instance | Term]:
        if isinstance(hint, Lemma | Instance | Term):
            yield hint
        elif isinstance(hint, Iterable) and not isinstance(hint, str):
            for part in hint:
                yield from self._flatten(part)
        elif callable(hint) and not isinstance(hint, Function):
            yield from self._flatten(hint(self))
        else:
            raise SpecError(f"{hint!r} is no hint for {self.name!r}: give lemmas, instances of them, or terms")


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


def _needed(formulas: list[Term], goal: Term) -> tuple[str, list[Term]]:
    """z3's answer on the goal, and the formulas it needed: all of them if it cannot say."""
    import z3

    marks = [variable(f"use {k}", BOOL) for k in range(len(formulas))]
    script = Script([*map(implies, marks, formulas), ~goal])
    solver = solvers.z3_solver(str(script), incremental=True)
    assumed = [z3.Bool(script.names[mark], solver.ctx) for mark in marks]
    status = solvers.z3_answer(solver, *assumed).status
    if status != "unsat":
        return status, formulas
    core = {a.get_id() for a in solver.unsat_core()}
    return status, [f for f, a in zip(formulas, assumed, strict=True) if a.get_id() in core]


def lemma(name: str, statement: Term) -> Lemma:
    """State a lemma. Give its proof with `.by(...)`, at once or in another file."""
    return Lemma(name, statement)


@cache
def _ends(function: Function) -> Lemma | None:
    owed = kernel.obligation(function)
    if owed is TRUE:
        return None
    return Lemma(f"the recursion of {function.name} ends", owed).by(function.because, opaque=[function])


def _from_definition(function: Function, statement: Term, rule: Callable[..., Theorem]) -> Lemma:
    made = Lemma(f"definition of {function.name}", statement)
    made.defines = function

    def derive(_: Lemma) -> Theorem:
        ends = _ends(function)
        made.uses = [ends] if ends else []
        return rule(function, ends.theorem() if ends else None)

    made._derive = derive
    return made


@cache
def definition(function: Function) -> Lemma:
    """f(x) = its body. Useful as a hint for one call of a function that is otherwise `opaque`."""
    return _from_definition(function, equation(function), kernel.definition)


@cache
def witnessed(function: Function) -> Lemma:
    """For an existential definition: values that satisfy its body show that it holds."""
    if function.body is None or not function.some:
        raise SpecError(f"{function.name} has no keyword-only parameter, so it takes no witness")
    return _from_definition(function, implies(function.body, function(*function.params)), kernel.introduction)
