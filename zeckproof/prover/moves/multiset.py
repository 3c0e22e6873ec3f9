"""A move of a game on multisets applies one rule, with some values for its variables."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from zeckproof.errors import SpecError
from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import INT, LIST, Like, Term, any_of, apart, implies, lift, substitute, variable
from zeckproof.kernel.theorems import equation
from zeckproof.prover.lemmas import Hint, Instance, Lemma, lemma
from zeckproof.prover.library.lists import count_nonnegative
from zeckproof.prover.library.multisets import (
    count_together,
    count_without,
    ignores_order,
    replaced_by_counts,
    search_lemmas,
    together_ascends,
    within_counts,
    without_ascends,
)
from zeckproof.prover.matching import calls_in
from zeckproof.prover.moves.play import Case, Exhibited, RulePlay
from zeckproof.semantics.lists import A, B, C, P, Q, append, ascending, count
from zeckproof.semantics.multiset_moves import MultisetMoves, Some, result_of
from zeckproof.semantics.multisets import together, within, without


def _found(some: Some) -> Iterator[Instance]:
    """If there are such values, then `some.values` fit."""
    for depth, (_, _, search) in enumerate(some.searches):
        yield search_lemmas(search)[0].at({C: P, **dict(islice(some.values.items(), depth))})


def _shown(some: Some, values: dict[Term, Term]) -> Iterator[Instance]:
    """If the rule's own variables fit, then there are such values."""
    for v, offset, search in some.searches:
        yield search_lemmas(search)[1].at({**values, C: P, search.item: v + offset})


class MultisetPlay(RulePlay):
    def __init__(self, moves: MultisetMoves) -> None:
        super().__init__(moves, list(moves.by))
        self._by, self._fits = moves.by, moves.fits
        searches = [s.holds.label for s in (*moves.by.values(), *moves.can.values()) if s.holds.op == "call"]
        self._folded = [within, without, together, *searches, *functions_in(*moves.fits.values())]

        self.applies: dict[Rule, Lemma] = {}
        """For each rule: where its guard holds and P holds its left side, it is a move."""
        for rule in self.rules:
            is_move = implies(moves.fits[rule], self.move(P, result_of(rule)) & self.can_move(P))
            self.applies[rule] = lemma(f"{rule.name} is a {self.move}", is_move).by(
                [*_shown(moves.by[rule], {Q: result_of(rule)}), *_shown(moves.can[rule], {})],
                [(within_counts(A=rule.left, y=t), count_nonnegative(x=t, A=[])) for t in dict.fromkeys(rule.left)],
                opaque=self._folded,
                depth=1,
            )
        for made, options in ((self.moved, moves.by), (self.has_move, moves.can)):
            hints = [(*_found(some), self.applies[rule].at(some.values)) for rule, some in options.items()]
            made.by(hints, opaque=self._folded, depth=1)

    @cached_property
    def has_a_place(self) -> Lemma:
        """A move is by one of the rules, with the values of `values(rule)` for its variables."""
        options = (substitute(self._fits[rule] & (Q == result_of(rule)), self.values(rule)) for rule in self.rules)
        made = lemma(f"a {self.move} applies one rule", implies(self.move(P, Q), any_of(options)))
        return made.by([list(_found(some)) for some in self._by.values()], opaque=self._folded, depth=1)

    def values(self, rule: Rule) -> dict[Term, Term]:
        return self._by[rule].values

    def by_counts(self, rule: Rule, values: Mapping[Term, Like], before: Term, after: Term) -> Hint:
        """Hints that `rule`, with these values for its variables, leads from one ascending list to another.

        What is left to show is that `before` holds the left side, and that each count changes as the rule says.
        """
        left, right = (substitute(lift(side, LIST), values) for side in (rule.left, rule.right))
        return self.applies[rule].at({**values, P: before}), replaced_by_counts(A=left, B=right, P=before, Q=after)

    def apply(self, rule: Rule, values: dict[Term, Term], position: Term, behind: Term) -> Exhibited:
        for missing in (v for v in rule.variables if v not in values):
            raise SpecError(f"say where rule {rule.name!r} applies, as in {missing.label}=3")
        if behind.op != "nil":
            raise SpecError("the terms of a multiset have no places, so a move in it takes no behind=")
        at = {**values, P: position}
        after = substitute(result_of(rule), at)
        hints: list[Hint] = [
            self.applies[rule].at(at),
            self.stays_ascending(P=position, Q=after),
            self._changes(rule, values, position),
        ]
        return Exhibited(position, after, substitute(self._fits[rule], at), hints)

    def _changes(self, rule: Rule, values: dict[Term, Term], position: Term) -> Lemma:
        """How the count of any index changes. As a hint it applies to whichever counts the goal speaks of."""
        left, right = (substitute(lift(side, LIST), values) for side in (rule.left, rule.right))
        rest, y = without(left, position), apart(variable("y", INT), left, right, position)
        changed = count(y, together(right, rest)) == count(y, position) - count(y, left) + count(y, right)
        return lemma(f"the counts after {rule.name}", implies(within(left, position), changed)).by(
            count_without(y=y, A=left, P=position), count_together(y=y, A=right, P=rest), depth=0
        )

    @cached_property
    def internals(self) -> list[Function]:
        """For `opaque=`: what the lemmas here mention, other than counts, and a proof that uses them need not open."""
        mentioned = functions_in(self.has_a_place.statement, replaced_by_counts.statement, self.can_move(P))
        return [f for f in mentioned if f not in (within, count, ascending)]

    @cached_property
    def stays_ascending(self) -> Lemma:
        sides = [[substitute(lift(side, LIST), self.values(r)) for side in (r.left, r.right)] for r in self.rules]
        made = lemma(f"a {self.move} keeps the order", implies(self.move(P, Q) & ascending(P), ascending(Q)))
        return made.by(
            self.has_a_place(),
            [(without_ascends(A=left), together_ascends(A=right, P=without(left, P))) for left, right in sides],
            depth=0,
        )

    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        """The rule's terms in front of the rest, which will do for a claim that ignores order."""
        left, right = (lift(side, LIST) for side in (rule.left, rule.right))
        values = self.values(rule)
        rest = without(substitute(left, values), P)
        bridges: list[Hint] = []
        for call, place in _readers(claim):
            symmetry = ignores_order(call.label, place)
            others = {variable(f"argument {k}", a.sort): a for k, a in enumerate(call.args) if k != place}
            if call.args[place] is P:
                bridges.append(symmetry.taken_out.at({**others, A: substitute(left, values)}))
            else:
                bridges.append(symmetry.put_in.at({**others, A: substitute(right, values), P: rest}))
        before, after = (append(substitute(side, names), names[B]) for side in (left, right))
        return Case(before, after, {names[B]: rest} | {names[v]: t for v, t in values.items()}, bridges, ())


def _readers(term: Term) -> Iterator[tuple[Term, int]]:
    """The calls that recurse over P or Q, looking through definitions that do not recurse."""
    for call in calls_in(term):
        function = call.label
        for place, argument in enumerate(call.args):
            if argument is P or argument is Q:
                if function in function.uses:
                    yield call, place
                elif function.body is not None:
                    body = equation(function).args[1]
                    yield from _readers(substitute(body, dict(zip(function.params, call.args, strict=True))))
