"""Lemmas: a statement now, hints for its proof here or elsewhere, and a theorem when someone asks.

Nothing here is trusted. It picks the facts for a step and hands them to the kernel.
"""

from __future__ import annotations

import sys
import threading
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from zeckproof.errors import SpecError
from zeckproof.kernel import theorems
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import (
    BOOL,
    TRUE,
    Like,
    Term,
    free_variables,
    head,
    implies,
    lift,
    tail,
)
from zeckproof.kernel.theorems import NotProved, Theorem, equation
from zeckproof.kernel.values import native
from zeckproof.notation.definitions import show_labelled
from zeckproof.prover.matching import Binding
from zeckproof.prover.tactic import Plan, search
from zeckproof.semantics.lists import G, P

Hint: TypeAlias = "Lemma | Instance | Term | Iterable[Hint] | Callable[[Lemma], Hint]"

# One thread proves at a time. Another would take a proof under way for one that uses itself.
_proving = threading.RLock()


class DoesNotFollow(NotProved):
    """The search found no facts from which the goal follows."""


class Stuck(NotProved):
    """A lemma whose own step failed, as opposed to one that needed it."""

    def __init__(self, lemma: Lemma, cause: NotProved) -> None:
        super().__init__(f"no proof of “{lemma.name}”: {cause}")
        self.lemma, self.cause = lemma, cause


class Instance(NamedTuple):
    lemma: Lemma
    binding: Binding


@dataclass(frozen=True, eq=False)
class Example:
    values: Binding
    hints: tuple[Hint, ...]


class Lemma:
    """A formula that is to hold for all values of its variables."""

    def __init__(self, name: str, statement: Term, claim: str | None = None) -> None:
        if not isinstance(statement, Term):
            raise SpecError(f"lemma {name!r} needs a formula, not the Python value {statement!r}")
        self.name, self.statement = name, lift(statement, BOOL)
        self.claim = claim  # the id of the claim that it was made for, by `theorem`
        self.by_the_spec = False  # whether a spec named it, and so a paper lists it
        self.defines: Function | None = None
        self.uses: list[Lemma] = []  # known once it is proved
        self.examples: list[Example] = []
        self.plan: Plan | None = None  # as given to `by`, with the hints
        self.hints: Hint = ()
        self.where: Callable[[Mapping[Term, Any]], str] | None = None  # puts a counterexample in the user's words
        self._derive: Callable[[Lemma], Theorem] = lambda goal: goal._search(Plan())
        self._outcome: Theorem | NotProved | None = None

    def __repr__(self) -> str:
        return f"The statement {self.name!r}: {show_labelled(self.statement)}"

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
        opaque: Iterable[Function | Term] = (),
    ) -> Lemma:
        """Give the proof: the lemmas it needs, and what to induct on. Definitions unfold by themselves.

        A hint is a lemma (used wherever it fits), an instance such as `lemma(x=i + 1)`, a term to unfold
        and match against, a list of hints, or a function from this lemma to a hint. `induct` is a list, an
        integer term, or a tuple of them; `cases` adds instances of the induction hypothesis that matching
        does not find. Functions in `opaque`, or those of the calls in it, stay folded. The rounds of unfolding go on
        until the goal follows, unless `depth` fixes their number.
        """
        plan = Plan(
            induct if isinstance(induct, tuple) else (induct,),
            tuple({v: lift(t, v.sort) for v, t in case.items()} for case in cases),
            depth,
            tuple(f.label if isinstance(f, Term) else f for f in opaque),
        )
        self.plan = plan
        self.hints = (hints := tuple(map(native, hints)))
        self._derive = lambda goal: goal._search(plan, hints)
        self._outcome = None
        return self

    def follows_from(self, *hints: Hint) -> Lemma:
        """As `by` with `depth=0`, where every hint is needed. That saves the search for those that are.

        >>> from zeckproof.logic import INT, variables
        >>> (x,) = variables("x", INT)
        >>> square = lemma("no square is negative", x * x >= 0)
        >>> lemma("a square lies above a tangent", x * x >= 2 * x - 1).follows_from(square(x=x - 1)).theorem().statement
        2·x − 1 ≤ x²
        """
        self.by(*hints, depth=0)
        after_a_search = self._derive
        given = self.hints

        def at_once(goal: Lemma) -> Theorem:
            try:
                return goal._search(Plan(depth=0, needs_all=True), given)
            except NotProved:  # the search may do without a hint that is stuck, and else it says what is wrong
                return after_a_search(goal)

        self._derive = at_once
        return self

    def by_induction_on_the_game(
        self, *hints: Hint, depth: int | None = None, opaque: Iterable[Function | Term] = ()
    ) -> Lemma:
        """As `by`, for a statement about a game G from P: it may be assumed of the game after the first move."""
        return self.by(*hints, induct=G, cases=[{G: tail(G), P: head(G)}], depth=depth, opaque=opaque)

    def by_evaluation(self) -> Lemma:
        """Prove a statement without variables by computing it."""
        self._derive = lambda goal: theorems.evaluation(goal.statement)
        self._outcome = None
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
        with _proving:
            return self._theorem()

    def _theorem(self) -> Theorem:
        if isinstance(self._outcome, Stuck) and isinstance(self._outcome.lemma._outcome, Theorem):
            self._outcome = None  # the lemma that it waited for has since been proved another way
        if self._outcome is None:
            self._outcome = Stuck(self, NotProved("its proof uses itself"))
            try:
                self._outcome = self._derive(self)
            except NotProved as error:
                self._outcome = error if isinstance(error, Stuck) else Stuck(self, error)
            except BaseException:
                self._outcome = None
                raise
        if isinstance(self._outcome, NotProved):
            raise self._outcome
        return self._outcome

    def _take_proof(self, other: Lemma) -> None:
        """From another lemma with the same statement. Raises NotProved if that has none."""
        self._outcome, self.uses = other.theorem(), other.uses

    def _binding(self, values: Mapping[str, Like]) -> Binding:
        variables = free_variables(self.statement)
        named = {v.label: v for v in variables}
        for v in variables:  # Python hands over the keyword ℓ as l, and ϕ as φ
            if (keyword := unicodedata.normalize("NFKC", v.label)) in values:
                named.setdefault(keyword, v)
        for name in values.keys() - named.keys():
            raise SpecError(f"lemma {self.name!r} has no variable {name}; it has {', '.join(named) or 'none'}")
        return {named[name]: lift(value, named[name].sort) for name, value in values.items()}

    def _search(self, plan: Plan, hints: Hint = ()) -> Theorem:
        refusal: NotProved = DoesNotFollow("z3 finds that it does not follow from the facts given")
        for candidates in search(self.statement, plan, self._flatten(hints)):
            sources = [(definition(s) if isinstance(s, Function) else s, b) for s, b in candidates]
            self.uses = list(dict.fromkeys(s for s, _ in sources if isinstance(s, Lemma)))
            facts = [theorems.instance(s.theorem(), b) for s, b in sources if isinstance(s, Lemma)]
            try:
                return theorems.inference(self.statement, facts, plan.measure, [b for s, b in sources if s is None])
            except NotProved as error:
                refusal = error
        raise refusal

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


def lemma(name: str, statement: Term) -> Lemma:
    """State a lemma. Give its proof with `.by(...)`, at once or in another file.

    >>> from zeckproof.logic import LIST, length, variables
    >>> (P,) = variables("P", LIST)
    >>> lemma("no length is negative", length(P) >= 0).by(induct=P).theorem().statement
    length(P) ≥ 0
    """
    made = Lemma(name, statement)
    module = sys._getframe(1).f_globals.get("__name__", "")
    made.by_the_spec = module.startswith("zeckproof.specs") or not module.startswith("zeckproof.")
    return made


@cache
def recursion_ends(function: Function) -> Lemma | None:
    owed = theorems.obligation(function)
    if owed is TRUE:
        return None
    return Lemma(f"the recursion of {function.name} ends", owed).by(function.because, opaque=[function])


def _from_definition(function: Function, statement: Term, rule: Callable[..., Theorem]) -> Lemma:
    made = Lemma(f"definition of {function.name}", statement)
    made.defines = function

    def derive(_: Lemma) -> Theorem:
        ends = recursion_ends(function)
        made.uses = [ends] if ends else []
        return rule(function, ends.theorem() if ends else None)

    made._derive = derive
    return made


@cache
def definition(function: Function) -> Lemma:
    """f(x) = its body. Useful as a hint for one call of a function that is otherwise `opaque`."""
    return _from_definition(function, equation(function), theorems.definition)


def unfold(*calls: Term) -> list[Instance]:
    """Hints: the definition of each call's function, at that call.

    >>> from zeckproof.logic import LIST, empty, length, variables
    >>> (P,) = variables("P", LIST)
    >>> _ = lemma("none", implies(empty(P), length(P) == 0)).by(unfold(length(P)), depth=0).theorem()
    """
    if not all(isinstance(call, Term) and call.op == "call" and call.label.body is not None for call in calls):
        raise SpecError("unfold takes calls of defined functions, as in unfold(length(P))")
    return [definition(call.label).at(call.label.at(call.args)) for call in calls]


@cache
def witnessed(function: Function) -> Lemma:
    """For an existential definition: values that satisfy its body show that it holds.

    >>> from zeckproof.logic import Bool, Int, define
    >>> @define
    ... def even(n: Int, *, k: Int) -> Bool:
    ...     return n == 2 * k
    >>> lemma("six is even", even(6)).by(witnessed(even)(n=6, k=3)).theorem().statement
    even(6)
    """
    if function.body is None or not function.some:
        raise SpecError(f"{function.name} has no keyword-only parameter, so it takes no witness")
    return _from_definition(function, implies(function.body, function(*function.params)), theorems.introduction)
