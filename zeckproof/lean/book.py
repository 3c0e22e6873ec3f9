"""The declarations of one spec: each function and theorem of the kernel, written in Lean when it is first needed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.kernel.theorems import Theorem
from zeckproof.lean import definitions
from zeckproof.lean.agreement import agreement
from zeckproof.lean.drafts import Draft, Notation, below, order, parameters
from zeckproof.lean.evaluation import computed
from zeckproof.lean.formulas import default_of, plain, put, wrapped
from zeckproof.lean.moves import Relation, is_by_rules, is_one_kind, note_on
from zeckproof.lean.names import Names, comment, identifier, subscript
from zeckproof.lean.parts import LeftOut, Part
from zeckproof.lean.reading import Definition, in_leans_words
from zeckproof.lean.steps import Fact
from zeckproof.prover.lemmas import definition
from zeckproof.semantics.strategies import all_moves, kind_of


class SpecBook:
    def __init__(self, statements: Iterable[Term], titles: Mapping[Theorem, str]) -> None:
        """The functions of the statements get the spec's own names. Every other declaration has a number."""
        self.names, self._titles = Names(), titles
        self._parts: dict[object, Part | LeftOut] = {}
        self._relations: dict[Rewriting, Relation] = {}
        shown = with_all_they_use(functions_in(*statements))
        for function in filter(is_by_rules, shown):
            self._relation(function)
        moves = [all_moves(game).move for game in self._relations]
        shown = with_all_they_use([*shown, *moves])
        self._shown = {f: self.names(f, f.name) for f in shown if not self.notation(f)}

    def openers(self) -> list[Part]:
        """The sequence and the moves of each game, which a reader should meet first."""
        firsts = [f for game in self._relations for f in (game.sequence.function, all_moves(game).move)]
        return [part for f in firsts if isinstance(part := self._parts.get(f), Part)]

    def _relation(self, function: Function) -> Relation:
        game = kind_of(function).game
        if game not in self._relations:
            self._relations[game] = Relation(self, game, len(self._relations) + 1)
        return self._relations[game]

    def part(self, key: object, name: str, words: str, write: Callable[[Any], str], style: type[Draft] = Draft) -> Part:
        if key not in self._parts:
            part = self._parts[key] = Part(name or f"step{subscript(len(self._parts))}", words)
            draft = style(self, part)
            try:
                part.text = ("" if name else comment(words)) + write(draft)
                part.real = draft.real
            except LeftOut as error:
                error.step = error.step or words
                self._parts[key] = error
        if isinstance(found := self._parts[key], LeftOut):
            raise found
        return found

    def stated(self, key: object, name: str, words: str, write: Callable[[Draft], str]) -> Part:
        """A definition that the reader may meet."""
        return self.part(key, name, words, lambda draft: wrapped(write(draft)), Definition)

    def notation(self, function: Function) -> Notation | None:
        """How the statements write a call, if not by the function's name."""
        if is_one_kind(function):
            return lambda draft, arguments: self._relation(function).meaning(draft, function, arguments)
        return in_leans_words(function)

    def function(self, function: Function) -> Part:
        def write(draft: Draft) -> str:
            if notation := self.notation(function):
                opening = draft.opening("def", function.params, draft.type(function.sort))
                return f"{opening} := {notation(draft, function.params)[0]}\n"
            if is_by_rules(function):
                return self._relation(function).definition(draft, function)
            return note_on(function) + definitions.definition(draft, function)

        name = self._shown.get(function) or f"{identifier(function.name)}_{subscript(len(self._parts))}"
        return self.stated(function, name, f"the definition of {function.name}", write)

    def unfolding(self, function: Function) -> Part:
        if is_by_rules(function):
            return agreement(self._relation(function), function)
        return definitions.unfolding(self, function, definition(function).theorem().derivation.parents)

    def theorem(self, theorem: Theorem) -> Part:
        step, said = theorem.derivation, theorem.statement

        def write(draft: Draft) -> str:
            if step.function is not None:
                prove = definitions.with_witnesses if step.rule == "definition" else definitions.introduced
                tactics = [f"exact {prove(draft, step.function, self.unfolding(step.function))}"]
            elif step.rule == "evaluation":
                tactics = computed(draft, said)
            elif step.rule == "induction" and step.measure:
                tactics = _by_induction(draft, theorem)
            else:
                tactics = draft.step(said, [draft.fact(parent) for parent in step.parents], parameters(theorem))
            return draft.theorem(parameters(theorem), draft(said), tactics)

        return self.part(theorem, "", f"the step “{self._titles.get(theorem, 'a lemma of the export')}”", write)


def _by_induction(draft: Draft, theorem: Theorem) -> list[str]:
    goal, step = theorem.statement, theorem.derivation
    variables = free_variables(goal, *step.measure)
    measure = step.measure
    facts = [draft.fact(parent) for parent in step.parents]
    for case in map(dict, step.cases):
        lower = [put(m, case) for m in measure]
        values = tuple(case.get(v, v) for v in variables)
        less = below(lower, measure)
        applied = draft.applied(f"ih₁ {draft.tuple(lower)} h₁", values)
        facts.append(Fact(plain("=>", less, put(goal, case)), f"fun (h₁ : {draft(less)}) => {applied} rfl", values))
    claim = draft.bound("∀", variables, f"{draft.tuple(measure)} = m₁ → ({draft(goal)})")
    names = " ".join(map(draft, variables))
    start = " ".join(draft(v) if v in set(parameters(theorem)) else default_of(v.sort) for v in variables)
    return [
        f"refine Zeck.descend {order(measure)} (fun m₁ => {claim})",
        f"  (fun m₁ ih₁ {names} e₁ => ?_) _ {start} rfl",
        "subst m₁",
        *draft.step(goal, facts, variables, hide="ih₁"),
    ]
