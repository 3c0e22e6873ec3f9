"""The moves of a game on multisets as definitions, generated from its rule objects.

A position is a list of its indices, and an ascending one stays ascending.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from zeckproof.games.rules import Rule
from zeckproof.logic.lemmas import Hint, Instance, Lemma, lemma
from zeckproof.logic.lists import A, B, C, P, Q, append, ascending, count, count_nonnegative
from zeckproof.logic.matching import calls_in
from zeckproof.logic.multisets import (
    Search,
    ignores_order,
    replaced_by_counts,
    together,
    together_ascends,
    within,
    within_counts,
    without,
    without_ascends,
)
from zeckproof.logic.play import Case, RuleMoves
from zeckproof.logic.unfolding import equation
from zeckproof.terms.functions import Function, functions_in
from zeckproof.terms.syntax import (
    BOOL,
    INT,
    LIST,
    Like,
    Term,
    any_of,
    if_,
    implies,
    lift,
    split_offset,
    substitute,
    variable,
)


class _Choice:
    """That `body` holds for some values of a rule's variables. They are looked for among the indices of P."""

    def __init__(self, name: str, rule: Rule, body: Term) -> None:
        offsets = dict(split_offset(t) for t in rule.left)
        self._searches: list[tuple[Term, Term, int, Search]] = []
        for v in rule.variables:
            item = variable(f"{v.label}′", INT)
            search = Search(name, item, substitute(body, {v: item - offsets[v]}))
            self._searches.insert(0, (v, item, offsets[v], search))
            body = search.holds(P)
        self.holds = body
        self.values: dict[Term, Term] = {}
        self.found: list[Instance] = []
        for v, _, offset, search in self._searches:
            self.found.append(search.found.at({C: P, **self.values}))
            self.values[v] = substitute(search.pick(P), self.values) - offset

    def shown_by(self, values: dict[Term, Term]) -> Iterator[Instance]:
        for v, item, offset, search in self._searches:
            yield search.finds.at({**values, C: P, item: values.get(v, v) + offset})


def _result(rule: Rule) -> Term:
    return together(rule.right, without(rule.left, P))


class MultisetMoves(RuleMoves):
    def __init__(self, name: str, rules: Sequence[Rule]) -> None:
        self.rules = rules
        fits = {rule: rule.condition & within(rule.left, P) for rule in rules}
        stem = {rule: rule.name.replace(" ", "_") for rule in rules}
        self._moves = {r: _Choice(f"by_{stem[r]}", r, fits[r] & (Q == _result(r))) for r in rules}
        can = {r: _Choice(f"can_{stem[r]}", r, fits[r]) for r in rules}
        first = P
        for rule in reversed(rules):
            first = if_(can[rule].holds, substitute(_result(rule), can[rule].values), first)
        super().__init__(
            name,
            Function(f"{name}move", (P, Q), BOOL, lambda: any_of(c.holds for c in self._moves.values())),
            Function(f"{name}can_move", (P,), BOOL, lambda: any_of(c.holds for c in can.values())),
            Function(f"{name}next", (P,), LIST, lambda: first),
        )

        self.applies: dict[Rule, Lemma] = {}
        """For each rule: where its guard holds and P holds its left side, it is a move."""
        for rule in rules:
            shown = lemma(
                f"{rule.name} is a {self.move}", implies(fits[rule], self.move(P, _result(rule)) & self.can_move(P))
            )
            self.applies[rule] = shown.by(
                list(self._moves[rule].shown_by({Q: _result(rule)})),
                list(can[rule].shown_by({})),
                [(within_counts(A=rule.left, y=t), count_nonnegative(x=t, A=[])) for t in dict.fromkeys(rule.left)],
                opaque=[within, without, together, *self._searches(can)],
                depth=1,
            )
        outer = [within, without, together, *self._searches(can)]
        self.moved.by([(c.found, self.applies[r].at(c.values)) for r, c in self._moves.items()], opaque=outer, depth=1)
        self.has_move.by([(c.found, self.applies[r].at(c.values)) for r, c in can.items()], opaque=outer, depth=1)
        self._folded = outer

    def _searches(self, can: dict[Rule, _Choice]) -> list[Function]:
        return [c.holds.label for c in (*self._moves.values(), *can.values()) if c.holds.op == "call"]

    @cached_property
    def has_a_place(self) -> Lemma:
        """A move is by one of the rules, with the values of `values(rule)` for its variables."""
        options = (
            substitute(rule.condition & within(rule.left, P) & (Q == _result(rule)), choice.values)
            for rule, choice in self._moves.items()
        )
        made = lemma(f"a {self.move} applies one rule", implies(self.move(P, Q), any_of(options)))
        return made.by([c.found for c in self._moves.values()], opaque=self._folded, depth=1)

    def values(self, rule: Rule) -> dict[Term, Term]:
        return self._moves[rule].values

    def by_counts(self, rule: Rule, values: Mapping[Term, Like], before: Term, after: Term) -> Hint:
        """Hints that `rule`, with these values for its variables, leads from one ascending list to another.

        What is left to show is that `before` holds the left side, and that each count changes as the rule says.
        """
        left, right = (substitute(lift(side, LIST), values) for side in (rule.left, rule.right))
        return self.applies[rule].at({**values, P: before}), replaced_by_counts(A=left, B=right, P=before, Q=after)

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
