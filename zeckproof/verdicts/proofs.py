"""A kernel proof as evidence: the theorem must be the statement, and the statement must be about something."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from zeckproof.errors import OutOfTime, SpecError
from zeckproof.kernel.evaluation import NoValue, evaluate
from zeckproof.kernel.functions import functions_in, with_all_they_use
from zeckproof.kernel.terms import Term, substitute, subterms
from zeckproof.kernel.theorems import NotProved, Theorem, confirm
from zeckproof.notation.definitions import definitions, show_definition, written_statement
from zeckproof.notation.formulas import marked_text, show, unmarked
from zeckproof.ordering import needs_first
from zeckproof.prover import advice, examples, small_games
from zeckproof.prover.lemmas import Example, Lemma, Stuck, definition, lemma
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.lists import G, P, Q
from zeckproof.verdicts.emptiness import why_empty
from zeckproof.verdicts.findings import Check, Finding, Step, Verdict, plain
from zeckproof.verdicts.lemma_states import LemmaState, states_of_lemmas
from zeckproof.verdicts.replays import moves_along, replay


class Proof(Check):
    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(
        self, stated: Lemma, logic: Vocabulary | None = None, owners: Mapping[Lemma, str] | None = None
    ) -> None:
        """`owners` gives the id of the claim that states each lemma."""
        self.lemma = stated
        self.statement = stated.statement  # read once: the lemma is the prover's, and the kernel must confirm this
        self._logic = logic
        self._owners = {} if owners is None else owners
        self.game = logic.game if logic else None
        self._helped: list[str] = []

    def _find(self, formula: Term) -> examples.Values | None:
        return examples.find(
            formula, examples.guesses(self.game, formula) if self.game else examples.small_numbers(formula)
        )

    def _other_claim(self, step: Lemma) -> str | None:
        """The claim that states this lemma, unless that is the one in hand."""
        theirs = self._owners.get(step, step.claim)
        ours = self._owners.get(self.lemma, self.lemma.claim)
        return None if theirs == ours else theirs

    def _step(self, step: Lemma) -> Step:
        if step.defines is not None:
            return Step(step.name, show_definition(step.defines), "definition")
        other = self._other_claim(step)
        method = f"claim {other}" if other else step.theorem().derivation.rule
        text = marked_text(step.statement)
        return Step(step.name, unmarked(text), method, text, step.by_the_spec)

    def proofs(self) -> list[Check]:
        return [self]

    def _definitions(self) -> list[Lemma]:
        """Of every function that the statement mentions."""
        used = with_all_they_use(functions_in(self.statement))
        return [definition(f) for f in reversed(used) if f.body is not None]

    def theorems(self) -> list[tuple[Theorem, Lemma]]:
        """Every lemma that the proof rests on, each after those it uses, with its theorem."""
        return [(step.theorem(), step) for step in _in_order([*self._definitions(), self.lemma], lambda _: True)]

    def lemma_states(self) -> list[LemmaState]:
        return states_of_lemmas(self.lemma, self._logic)

    def run(self, deep: bool) -> Finding:
        try:
            finding = self._finding()
        except OutOfTime as error:
            finding = self._refutation() or Finding(Verdict.UNKNOWN, ("z3",), str(error))
        return replace(
            finding,
            formula=show(self.statement),
            written=written_statement(self.lemma.name, self.statement),
            definitions=definitions([self.statement]) | dict(finding.definitions),
        )

    def _finding(self) -> Finding:
        for made in self._definitions():
            if error := self._failure(made, refutable=False):
                why = advice.why_undefined(made, error)
                return Finding(Verdict.UNKNOWN, ("z3",), f"a definition is not well founded: {why}")
        if error := self._failure(self.lemma, refutable=True) or self._refusal():
            unknown = f"{advice.why_stuck(error)}. No counterexample to the claim was found"
            return self._refutation() or Finding(Verdict.UNKNOWN, ("z3",), unknown)
        if empty := why_empty(self.statement, self._can_hold, self._cannot_hold):
            return Finding(Verdict.UNKNOWN, self._engines(), empty)
        own = _in_order([*self._definitions(), self.lemma], lambda step: not self._other_claim(step))
        return Finding(
            Verdict.PROVED,
            self._engines(),
            "; ".join(self._helped),
            steps=tuple(map(self._step, own)),
            depends_on=tuple(dict.fromkeys(filter(None, map(self._other_claim, own)))),
            trusts=("kernel",),
            definitions=definitions(step.statement for step in own if step.defines is None),
        )

    def _refusal(self) -> Stuck | None:
        """None if the kernel confirms that the lemma's theorem is the statement."""
        try:
            confirm(self.statement, self.lemma.theorem(), [made.theorem() for made in self._definitions()])
        except NotProved as refusal:
            return Stuck(self.lemma, refusal)
        return None

    def _engines(self) -> tuple[str, ...]:
        rules = {theorem.derivation.rule for theorem, _ in self.theorems()}
        engines = ["z3", "cvc5"] if rules & {"inference", "induction"} else []
        if "evaluation" in rules:
            engines.append("search")
        return tuple(engines)

    def _failure(self, stated: Lemma, *, refutable: bool) -> Stuck | None:
        """None once it is proved. Unless the claim is false, the obvious things are tried on each step that sticks."""
        while True:
            try:
                stated.theorem()
                return None
            except Stuck as error:
                if refutable and self._false_at is not None:
                    return error
                added = advice.rescue(error.lemma, self._logic)
                if added is None:
                    return error
                self._helped.append(f"“{error.lemma.name}” was proved by adding {added}")

    @cached_property
    def _false_at(self) -> examples.Values | None:
        statement = self.statement
        found = self._find(~statement)
        return small_games.counterexample(self.game, statement) if found is None and self.game else found

    def _can_hold(self, premise: Term) -> bool:
        return any(_meets(example, premise) for example in self.lemma.examples) or self._find(premise) is not None

    def _cannot_hold(self, premise: Term) -> bool:
        """An empty claim is proved because its proof refutes its premise, so that proof is tried too."""
        with suppress(NotProved, SpecError):
            return examples.is_contradictory(premise) or bool(self.lemma.variant(~premise).theorem())
        return False

    def _refutation(self) -> Finding | None:
        """A failed proof refutes nothing. Values on which the statement evaluates to false do."""
        if self._false_at is None:
            return None
        values = {v.label: plain(value) for v, value in self._false_at.items()}
        found = {"variables": values} | self._as_moves(self._false_at)
        if "n" in values:
            found["n"] = values["n"]
        # A game that is shown move by move need not be listed as well.
        listed = [v.label for v in self._false_at if v.sort != G.sort or "game" not in found]
        at = ", ".join(f"{name} = {values[name]}" for name in listed)
        return Finding(Verdict.REFUTED, ("z3",), f"false at {at}" if at else "it is false", counterexample=found)

    def _as_moves(self, values: Mapping[Term, Any]) -> dict[str, Any]:
        """The move or the game that the values describe, if they do."""
        if self.game is None:
            return {}
        for call in subterms(self.statement):
            if call.op != "call" or [a.sort for a in call.args] not in ([P.sort, Q.sort], [P.sort, G.sort]):
                continue
            try:
                start, later = (evaluate(a, values, calls=examples.CALLS) for a in call.args)
            except NoValue:
                continue
            positions = [start, *later] if call.args[1].sort == G.sort else [start, later]
            are_valid = all(index >= 1 for position in positions for index in position)
            if are_valid and (moves := moves_along(self.game, positions)):
                return dict(replay(self.game, moves).data)
        return {}


def _meets(example: Example, premise: Term) -> bool:
    if examples.find(substitute(premise, example.values)) is not None:
        return True
    try:  # true for all values of what is left, so for some
        return bool(_that_it_meets(example, premise))
    except NotProved:
        return False


@cache
def _that_it_meets(example: Example, premise: Term) -> Theorem:
    """A failure is raised, and so is not kept: its hints may yet be mended."""
    stated = lemma("the example meets the premises", substitute(premise, example.values))
    return stated.by(example.hints).theorem()


def _in_order(goals: list[Lemma], enter: Callable[[Lemma], bool]) -> list[Lemma]:
    """The goals, each after the lemmas that it uses. Those of a lemma that is not to be entered are left out."""

    def used_by(step: Lemma) -> list[Lemma]:
        step.theorem()  # a lemma knows what it uses once it is proved
        return step.uses if enter(step) else []

    return needs_first(goals, used_by)
