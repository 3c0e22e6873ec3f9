"""A move of a game on multisets applies one rule, with some values for its variables."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from zeckproof.errors import SpecError
from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import INT, Like, Term, all_of, any_of, apart, if_, implies, lift, substitute, variable
from zeckproof.kernel.theorems import equation
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.library.lists import count_append, count_copies, count_nonnegative
from zeckproof.prover.library.multisets import (
    count_together,
    count_without,
    ignores_order,
    lacking,
    replaced_by_counts,
    together_ascends,
    within_counts,
    within_enough,
    within_unless,
    without_ascends,
)
from zeckproof.prover.matching import calls_in
from zeckproof.prover.moves.play import Case, Exhibited, RulePlay
from zeckproof.prover.moves.rule_values import found, holds_its_runs, shown
from zeckproof.semantics.lists import A, B, P, Q, append, ascending, copies, count, listed
from zeckproof.semantics.multiset_moves import MultisetMoves, result_of
from zeckproof.semantics.multisets import together, within, without

_any = variable("any index", INT)


def taken_from(rule: Rule, values: Mapping[Term, Term], position: Term) -> Hint:
    """If the position holds the rule's left side, it holds each of those terms."""
    left = substitute(listed(rule.takes), values)
    terms = dict.fromkeys(substitute(t, values) for t, _ in rule.takes.runs)
    if rule.repeats:
        return holds_its_runs(rule, alone=True).at(values), [within_enough(A=left, y=t, P=position) for t in terms]
    return [(within_counts(A=left, y=t, P=position), count_nonnegative(x=t, A=[])) for t in terms]


class MultisetPlay(RulePlay):
    def __init__(self, moves: MultisetMoves, ordinary: "MultisetPlay | None" = None) -> None:
        super().__init__(moves, list(moves.by))
        self.ordinary = ordinary  # the moves that block a last resort, if one is among these
        self._by, self._fits = moves.by, moves.fits
        searches = [s.holds.label for s in (*moves.by.values(), *moves.can.values()) if s.holds.op == "call"]
        self._folded = [within, without, together, *searches, *functions_in(*moves.fits.values())]

        self.applies: dict[Rule, Lemma] = {}
        """For each rule: where its guard holds and P holds its left side, it is a move."""
        for rule in self.rules:
            is_move = implies(moves.fits[rule], self.move(P, result_of(rule)) & self.can_move(P))
            self.applies[rule] = lemma(f"{rule.name} is a {self.move}", is_move).by(
                [*shown(moves.by[rule], {Q: result_of(rule)}), *shown(moves.can[rule], {})],
                taken_from(rule, {}, P),
                opaque=self._folded,
                depth=1,
            )
        for made, options in ((self.moved, moves.by), (self.has_move, moves.can)):
            hints = [(*found(some), self.applies[rule].at(some.values)) for rule, some in options.items()]
            made.by(hints, opaque=self._folded, depth=1)

    @cached_property
    def has_a_place(self) -> Lemma:
        """A move is by one of the rules, with the values of `values(rule)` for its variables."""
        options = (substitute(self._fits[rule] & (Q == result_of(rule)), self.values(rule)) for rule in self.rules)
        made = lemma(f"a {self.move} applies one rule", implies(self.move(P, Q), any_of(options)))
        return made.by([list(found(some)) for some in self._by.values()], opaque=self._folded, depth=1)

    @cached_property
    def unblocked(self) -> Lemma:
        """Among all the moves of a game: what blocks a last resort is itself a move."""
        first = self.ordinary or self
        at = {r: {v: substitute(t, {Q: first.next(P)}) for v, t in first.values(r).items()} for r in first.rules}
        return lemma("an ordinary move is a move", implies(first.can_move(P), self.can_move(P))).by(
            first.has_move(), first.has_a_place(Q=first.next(P)), [self.applies[r].at(at[r]) for r in at], depth=0
        )

    @cached_property
    def held(self) -> dict[Rule, Lemma]:
        """For each rule: P holds its left side just when it has enough copies of each term."""
        made = {}
        for rule in self.rules:
            left, runs = listed(rule.takes), rule.takes.runs
            enough = all_of(count(t, P) >= sum((if_(t == u, c, 0) for u, c in runs), lift(0)) for t, _ in runs)
            stated = lemma(f"the terms that {rule.name} needs", implies(rule.condition, within(left, P) == enough))
            made[rule] = stated.by(
                [within_unless(A=left), [within_enough(A=left, y=t) for t, _ in runs]],
                [count_nonnegative(x=x, A=P) for x in (lacking(left, P), *(t for t, _ in runs))],
                [count_append, count_copies],
                opaque=[within, lacking, copies, append(A, B)],
            )
        return made

    def values(self, rule: Rule) -> dict[Term, Term]:
        return self._by[rule].values

    def by_counts(self, rule: Rule, values: Mapping[Term, Like], before: Term, after: Term) -> Hint:
        """Hints that `rule`, with these values for its variables, leads from one ascending list to another.

        What is left to show is that `before` holds the left side, and that each count changes as the rule says.
        """
        left, right = (substitute(listed(side), values) for side in (rule.takes, rule.gives))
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
        left, right = (substitute(listed(side), values) for side in (rule.takes, rule.gives))
        rest = without(left, position)
        y = apart(variable("y", INT), left, right, position)
        changed = count(y, together(right, rest)) == count(y, position) - count(y, left) + count(y, right)
        hints: list[Hint] = [count_without(y=y, A=left, P=position), count_together(y=y, A=right, P=rest)]
        if rule.repeats:
            runs = [(sign, t, c) for sign, side in ((-1, rule.takes), (1, rule.gives)) for t, c in side.runs]
            change = substitute(sum((if_(t == _any, sign * c, 0) for sign, t, c in runs), lift(0)), {**values, _any: y})
            changed = implies(substitute(rule.condition, values), changed.args[0] == count(y, position) + change)
            hints += [count_append, count_copies]
        return lemma(f"the counts after {rule.name}", implies(within(left, position), changed)).by(
            hints, depth=None if rule.repeats else 0, opaque=[copies, within, without, together]
        )

    @cached_property
    def internals(self) -> list[Function]:
        """For `opaque=`: what the lemmas here mention, other than counts, and a proof that uses them need not open."""
        mentioned = functions_in(self.has_a_place.statement, replaced_by_counts.statement, self.can_move(P))
        return [f for f in mentioned if f not in (within, count, ascending)]

    @cached_property
    def stays_ascending(self) -> Lemma:
        sides = [[substitute(listed(side), self.values(r)) for side in (r.takes, r.gives)] for r in self.rules]
        made = lemma(f"a {self.move} keeps the order", implies(self.move(P, Q) & ascending(P), ascending(Q)))
        return made.follows_from(
            self.has_a_place(),
            [(without_ascends(A=left), together_ascends(A=right, P=without(left, P))) for left, right in sides],
        )

    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        """The rule's terms in front of the rest, which will do for a claim that ignores order."""
        left, right = listed(rule.takes), listed(rule.gives)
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
                    yield from _readers(substitute(body, function.at(call.args)))
