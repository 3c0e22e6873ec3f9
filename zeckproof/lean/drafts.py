"""A declaration while it is being written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import indent
from typing import Protocol

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import INT, Term, free_variables, lift, tail
from zeckproof.kernel.theorems import Theorem
from zeckproof.lean.formulas import Scope, Text, default_of, plain, put
from zeckproof.lean.names import Names
from zeckproof.lean.parts import Part
from zeckproof.lean.steps import Fact, follows

Notation = Callable[["Draft", Sequence[Term]], Text]  # writes a call, given its arguments


class Book(Protocol):
    """The declarations of one spec. Each is written once, when it is first asked for."""

    names: Names

    def part(self, key: object, name: str, words: str, write: Callable[["Draft"], str]) -> Part: ...
    def stated(self, key: object, name: str, words: str, write: Callable[["Draft"], str]) -> Part: ...
    def notation(self, function: Function) -> Notation | None: ...
    def function(self, function: Function) -> Part: ...
    def theorem(self, theorem: Theorem) -> Part: ...
    def unfolding(self, function: Function) -> Part: ...


class Draft(Scope):
    def __init__(self, book: Book, part: Part) -> None:
        super().__init__(lambda function: self.cite(book.function(function)), book.names.taken)
        self.book, self.part, self.name = book, part, part.name
        self.lemmas: list[str] = []

    def cite(self, part: Part) -> str:
        if part is not self.part:
            self.part.needs[part] = None
            self.real |= part.real
        return part.name

    def fact(self, theorem: Theorem, values: Mapping[Term, Term] | None = None) -> Fact:
        """A theorem of the kernel. An instance is the application of the theorem that it came from."""
        step, values = theorem.derivation, values or {}
        if step.rule == "instance":
            return self.fact(step.parents[0], {**values, **{v: put(t, values) for v, t in step.values}})
        name = self.cite(self.book.theorem(theorem))
        arguments = [values.get(v, v) for v in parameters(theorem)]
        return Fact(put(theorem.statement, values), self.applied(name, arguments), tuple(arguments))

    def opening(self, keyword: str, variables: Iterable[Term], said: str) -> str:
        """Write this last, when it is known whether the reals are needed."""
        binders = self.binders(variables)
        return f"{''.join(self.lemmas)}{keyword} {self.name}{' [Reals]' if self.real else ''}{binders} : {said}"

    def theorem(self, variables: Iterable[Term], said: str, tactics: Sequence[str]) -> str:
        return f"{self.opening('theorem', variables, said)} := by\n" + indent("\n".join(tactics), "  ") + "\n"

    def step(self, goal: Term, facts: Sequence[Fact], known: Iterable[Term], hide: str = "") -> list[str]:
        """Tactics that prove the goal. A variable of the facts that is not `known` may have any value."""
        used = free_variables(*(term for fact in facts for term in (fact.formula, *fact.arguments)))
        strays = [v for v in used if v not in set(known)]
        lemma, tactics = follows(f"{self.name}.logic{len(self.lemmas)}", goal, facts, self, hide)
        self.lemmas.append(lemma)
        return [*(f"have {self(v)} : {self.type(v.sort)} := {default_of(v.sort)}" for v in strays), *tactics]

    def tuple(self, terms: Sequence[Term]) -> str:
        return self.typed(terms[0]) if len(terms) == 1 else f"({', '.join(map(self.typed, terms))})"


def parameters(theorem: Theorem) -> list[Term]:
    return free_variables(theorem.statement)


def order(measure: Sequence[Term]) -> str:
    """Lean's proof that the kernel's order on this measure is well founded."""
    first = "Zeck.integers" if measure[0].sort == INT else "Zeck.lists"
    return f"(Zeck.pairs {first} {order(measure[1:])})" if len(measure) > 1 else first


def below(new: Sequence[Term], old: Sequence[Term]) -> Term:
    """That order, as Lean unfolds it."""
    a, b = new[0], old[0]
    if b.sort == INT:
        falls = plain("and", plain("<=", lift(0), a), plain("<", a, b))
    else:
        falls = plain("and", plain("not", plain("empty", b)), plain("=", a, tail(b)))
    return plain("or", falls, plain("and", plain("=", a, b), below(new[1:], old[1:]))) if len(new) > 1 else falls
