"""A kernel proof as evidence: the theorem must be the statement, and the statement must be about something."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from zeckproof.claims import formulas
from zeckproof.claims.checks.guards import why_empty
from zeckproof.claims.checks.replays import moves_along, replay
from zeckproof.claims.findings import Check, Finding, Step, Verdict, plain
from zeckproof.errors import SpecError
from zeckproof.kernel.evaluation import evaluate
from zeckproof.kernel.functions import functions_in, with_all_they_use
from zeckproof.kernel.notation import show, show_definition
from zeckproof.kernel.terms import Term, substitute, subterms
from zeckproof.kernel.theorems import NotProved, Theorem, confirm
from zeckproof.prover import advice, examples, small_games
from zeckproof.prover.lemmas import Lemma, Stuck, definition, lemma, recursion_ends
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import G, P, Q

_show, _show_definition = cache(show), cache(show_definition)  # many claims list the same step


class Proof(Check):
    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(
        self, stated: Lemma, logic: Vocabulary | None = None, owners: Mapping[Lemma, str] | None = None
    ) -> None:
        self.lemma, self._logic, self._owners = stated, logic, {} if owners is None else owners
        self.game = logic.game if logic else None
        self._helped: list[str] = []

    def _find(self, formula: Term) -> examples.Values | None:
        return examples.find(formula, examples.guesses(self.game, formula) if self.game else ())

    def _other_claim(self, step: Lemma) -> str | None:
        """The claim that states this lemma, unless that is the one in hand."""
        theirs, ours = (self._owners.get(stated, stated.claim) for stated in (step, self.lemma))
        return None if theirs == ours else theirs

    def _step(self, step: Lemma) -> Step:
        if step.defines is not None:
            return Step(step.name, _show_definition(step.defines), "definition")
        other = self._other_claim(step)
        method = f"claim {other}" if other else step.theorem().derivation.rule
        return Step(step.name, _show(step.statement), method, formulas.as_text(step.statement))

    def proofs(self) -> list[Check]:
        return [self]

    def definitions(self) -> list[Lemma]:
        """Of every function that the statement mentions."""
        used = with_all_they_use(functions_in(self.lemma.statement))
        return [definition(f) for f in reversed(used) if f.body is not None]

    def theorems(self) -> list[tuple[Theorem, Lemma]]:
        """Every lemma that the proof rests on, each after those it uses, with its theorem."""
        return [(step.theorem(), step) for step in _in_order([*self.definitions(), self.lemma], lambda _: True)]

    def run(self, deep: bool) -> Finding:
        finding, statement = self._finding(), self.lemma.statement
        needed = formulas.definitions([statement]) | dict(finding.definitions)
        return replace(finding, written=formulas.statement(self.lemma.name, statement), definitions=needed)

    def _finding(self) -> Finding:
        statement = self.lemma.statement
        formula = show(statement)
        for made in self.definitions():
            if error := self._failure(made, refutable=False):
                function = made.defines
                detail = (
                    advice.why_unending(function)
                    if function and error.lemma is not made and error.lemma is recursion_ends(function)
                    else None
                )
                return Finding(
                    Verdict.UNKNOWN, ("z3",), f"a definition is not well founded: {detail or error}", formula=formula
                )
        if error := self._failure(self.lemma, refutable=True):
            return self._refutation(error, formula)
        try:
            confirm(statement, self.lemma.theorem(), [made.theorem() for made in self.definitions()])
        except NotProved as refusal:
            return self._refutation(Stuck(self.lemma, str(refusal)), formula)
        rules = {theorem.derivation.rule for theorem, _ in self.theorems()}
        engines = ("z3", "cvc5") * bool(rules & {"inference", "induction"}) + ("search",) * ("evaluation" in rules)
        if why := why_empty(statement, self._can_hold, self._cannot_hold):
            return Finding(Verdict.UNKNOWN, engines, why, formula=formula)
        own = _in_order([*self.definitions(), self.lemma], lambda step: not self._other_claim(step))
        others = tuple(dict.fromkeys(filter(None, map(self._other_claim, own))))
        steps = tuple(map(self._step, own))
        detail = "; ".join(self._helped)
        return Finding(
            Verdict.PROVED,
            engines,
            detail,
            formula=formula,
            steps=steps,
            depends_on=others,
            trusts=("kernel",),
            definitions=formulas.definitions(step.statement for step in own if step.defines is None),
        )

    def _failure(self, stated: Lemma, *, refutable: bool) -> Stuck | None:
        """None once it is proved. Unless the claim is false, the obvious things are tried on each step that sticks."""
        while True:
            try:
                stated.theorem()
                return None
            except Stuck as error:
                if (refutable and self._false_at is not None) or not (how := advice.rescue(error.lemma, self._logic)):
                    return error
                self._helped.append(f"“{error.lemma.name}” was proved by adding {how}")

    @cached_property
    def _false_at(self) -> examples.Values | None:
        statement = self.lemma.statement
        found = self._find(~statement)
        return small_games.counterexample(self.game, statement) if found is None and self.game else found

    def _can_hold(self, premise: Term) -> bool:
        for values, hints in self.lemma.examples:
            rest = substitute(premise, values)
            if examples.find(rest) is not None:
                return True
            try:  # true for all values of what is left, so for some
                return bool(lemma("the example meets the premises", rest).by(hints).theorem())
            except NotProved:
                continue
        return self._find(premise) is not None

    def _cannot_hold(self, premise: Term) -> bool:
        """An empty claim is proved because its proof refutes its premise, so that proof is tried too."""
        with suppress(NotProved, SpecError):
            return examples.is_contradictory(premise) or bool(self.lemma.variant(~premise).theorem())
        return False

    def _refutation(self, error: Stuck, formula: str) -> Finding:
        """A failed proof refutes nothing. Values on which the statement evaluates to false do."""
        if (values := self._false_at) is None:
            why = advice.why_stuck(error)
            return Finding(
                Verdict.UNKNOWN, ("z3",), f"{why}. No counterexample to the claim was found", formula=formula
            )
        found = {"variables": plain({v.label: x for v, x in values.items()})} | self._as_moves(values)
        found |= {"n": found["variables"]["n"]} if "n" in found["variables"] else {}
        shown = {v.label: plain(x) for v, x in values.items() if v.sort != G.sort or "game" not in found}
        detail = ", ".join(f"{name} = {value}" for name, value in shown.items())
        return Finding(
            Verdict.REFUTED,
            ("z3",),
            f"false at {detail}" if detail else "it is false",
            counterexample=found,
            formula=formula,
        )

    def _as_moves(self, values: Mapping[Term, Any]) -> dict[str, Any]:
        """The move or the game that the values describe, if they do."""
        lists = [t for t in subterms(self.lemma.statement) if t.op == "call" and len(t.args) == 2]
        for start, rest in (call.args for call in lists if call.args[0].sort == P.sort):
            if (
                self.game
                and rest.sort in (Q.sort, G.sort)
                and examples.satisfies((start == start) & (rest == rest), values)
            ):
                later = evaluate(rest, values)
                positions = [evaluate(start, values), *(later if rest.sort == G.sort else [later])]
                if all(i >= 1 for p in positions for i in p) and (moves := moves_along(self.game, positions)):
                    return dict(replay(self.game, moves).data)
        return {}


def _in_order(goals: list[Lemma], enter: Callable[[Lemma], bool]) -> list[Lemma]:
    done: dict[Lemma, None] = {}

    def visit(step: Lemma) -> None:
        if step not in done:
            step.theorem()
            for used in step.uses if enter(step) else ():
                visit(used)
            done[step] = None

    for goal in goals:
        visit(goal)
    return list(done)
