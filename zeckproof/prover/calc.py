"""A chain of equations and inequalities, as a paper would display it."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass

from zeckproof.errors import SpecError
from zeckproof.kernel.terms import TRUE, Like, Term, implies, lift
from zeckproof.notation.formulas import show
from zeckproof.prover.lemmas import Hint, Lemma, lemma

RELATIONS = {"=": operator.eq, "≤": operator.le, "<": operator.lt, "≥": operator.ge, ">": operator.gt}


@dataclass(frozen=True)
class Calc:
    """A hint. Each link is a lemma of its own, under the premises of the statement that the chain is to prove."""

    last: Term
    links: tuple[tuple[str, Term, Hint], ...] = ()

    def _then(self, relation: str, other: Like, hints: Hint) -> "Calc":
        used = {relation, *(earlier for earlier, _, _ in self.links)}
        if used & {"≤", "<"} and used & {"≥", ">"}:
            raise SpecError("a chain must go one way: this one has both an upward link and a downward one")
        return Calc(lift(other), (*self.links, (relation, RELATIONS[relation](self.last, lift(other)), hints)))

    def equals(self, other: Like, *hints: Hint) -> "Calc":
        return self._then("=", other, hints)

    def at_most(self, other: Like, *hints: Hint) -> "Calc":
        return self._then("≤", other, hints)

    def below(self, other: Like, *hints: Hint) -> "Calc":
        return self._then("<", other, hints)

    def at_least(self, other: Like, *hints: Hint) -> "Calc":
        return self._then("≥", other, hints)

    def above(self, other: Like, *hints: Hint) -> "Calc":
        return self._then(">", other, hints)

    def __call__(self, goal: Lemma) -> Iterator[Hint]:
        given, rest = TRUE, goal.statement
        while rest.op == "=>":
            given, rest = given & rest.args[0], rest.args[1]
        for _, link, hints in self.links:
            yield lemma(f"{goal.name}: {show(link)}", link if given is TRUE else implies(given, link)).by(hints)()


def calc(first: Like) -> Calc:
    """Begin a chain: `calc(a).at_most(b, hints).equals(c, hints)` shows a ≤ c.

    >>> from zeckproof.logic import LIST, lemma, length, length_nonnegative, variables
    >>> (P,) = variables("P", LIST)
    >>> chain = calc(length(P)).at_least(0, length_nonnegative).above(-1)
    >>> lemma("a chain", length(P) > -1).by(chain).theorem().statement
    length(P) > −1
    """
    return Calc(lift(first))
