"""A kernel proof as evidence: the theorem must be the statement, and the statement must be about something."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from zeckproof.checks.findings import Check, Finding, Step, Verdict, plain
from zeckproof.checks.replays import moves_along, replay
from zeckproof.games.rewriting import Rewriting
from zeckproof.logic import kernel, models
from zeckproof.logic.kernel import NotProved, Theorem
from zeckproof.logic.lemmas import Lemma, Stuck, definition, lemma
from zeckproof.logic.lists import G, P, Q
from zeckproof.terms.evaluation import evaluate
from zeckproof.terms.functions import functions_in, with_all_they_use
from zeckproof.terms.notation import show, show_definition
from zeckproof.terms.syntax import TRUE, Term, substitute, subterms

Guesses = Callable[[], Iterable[Mapping[Term, Any]]]


class Proof(Check):
    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(self, stated: Lemma, game: Rewriting | None = None, guesses: Guesses = tuple) -> None:
        self.lemma, self.game, self.guesses = stated, game, guesses

    def proofs(self) -> list[Check]:
        return [self]

    def definitions(self) -> list[Lemma]:
        """Of every function that the statement mentions. Without them it would mean nothing."""
        used = with_all_they_use(functions_in(self.lemma.statement))
        return [definition(f) for f in reversed(used) if f.body is not None]

    def theorems(self) -> list[tuple[Theorem, Lemma]]:
        """Every lemma that the proof rests on, each after those it uses, with its theorem."""
        return [(step.theorem(), step) for step in _in_order([*self.definitions(), self.lemma], lambda _: True)]

    def run(self, deep: bool) -> Finding:
        statement = self.lemma.statement
        formula = show(statement)
        try:
            for defined in self.definitions():
                defined.theorem()
        except NotProved as error:
            return Finding(Verdict.UNKNOWN, ("z3",), f"a definition is not well founded: {error}", formula=formula)
        try:
            if kernel.statement_of(self.lemma.theorem()) is not statement:
                raise NotProved("the theorem proved is not the one stated")
        except NotProved as error:
            return self._refutation(error, formula)
        rules = {theorem.rule for theorem, _ in self.theorems()}
        engines = ("z3", "cvc5") * bool(rules & {"inference", "induction"}) + ("search",) * ("evaluation" in rules)
        for premise in dict.fromkeys(_premises(statement, TRUE)):
            if not self._can_hold(premise):
                why = "contradictory hypotheses" if models.is_contradictory(premise) else "found nothing that meets"
                return Finding(Verdict.UNKNOWN, engines, f"{why}: {show(premise)}", formula=formula)
        own = _in_order([*self.definitions(), self.lemma], lambda step: step.claim in (None, self.lemma.claim))
        others = [s.claim for s in own if s.claim and s.claim != self.lemma.claim]
        steps = tuple(_step(s, self.lemma.claim) for s in own)
        return Finding(Verdict.PROVED, engines, formula=formula, steps=steps, depends_on=tuple(dict.fromkeys(others)))

    def _can_hold(self, premise: Term) -> bool:
        for values, hints in self.lemma.examples:
            rest = substitute(premise, values)
            if models.find(rest) is not None:
                return True
            try:  # true for all values of what is left, so for some
                return bool(lemma("the example meets the premises", rest).by(hints).theorem())
            except NotProved:
                continue
        return models.find(premise, self.guesses()) is not None

    def _refutation(self, error: NotProved, formula: str) -> Finding:
        """A failed proof refutes nothing. Values on which the statement evaluates to false do."""
        values = models.find(~self.lemma.statement, self.guesses())
        if values is None:
            why = f"{error}{_why_stuck(error.lemma) if isinstance(error, Stuck) else ''}"
            return Finding(Verdict.UNKNOWN, ("z3",), f"{why}; no counterexample to the claim replays", formula=formula)
        found = {"variables": plain({v.label: x for v, x in values.items()})} | self._as_moves(values)
        found |= {"n": found["variables"]["n"]} if "n" in found["variables"] else {}
        detail = ", ".join(f"{name} = {value}" for name, value in found["variables"].items())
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
                and models.satisfies((start == start) & (rest == rest), values)
            ):
                later = evaluate(rest, values)
                positions = [evaluate(start, values), *(later if rest.sort == G.sort else [later])]
                if all(i >= 1 for p in positions for i in p) and (moves := moves_along(self.game, positions)):
                    return dict(replay(self.game, moves).data)
        return {}


@cache
def _why_stuck(step: Lemma) -> str:
    """Whether the stuck lemma needs more hints or is simply false."""
    values = models.find(~step.statement)
    shown = ", ".join(f"{v.label} = {plain(x)}" for v, x in (values or {}).items())
    return f" (that step is false at {shown})" if shown else ""


def _premises(statement: Term, known: Term) -> Iterator[Term]:
    """What must hold for each implication in the statement to say anything."""
    if statement.op == "=>":
        yield from _premises(statement.args[1], known & statement.args[0])
    elif statement.op == "and":
        for part in statement.args:
            yield from _premises(part, known)
    elif known is not TRUE:
        yield known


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


def _step(step: Lemma, claim: str | None) -> Step:
    if step.defines is not None:
        return Step(step.name, show_definition(step.defines), "definition")
    method = step.theorem().rule if step.claim in (None, claim) else f"claim {step.claim}"
    return Step(step.name, show(step.statement), method)
