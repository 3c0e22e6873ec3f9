"""A move of an ordered game applies one rule at one place."""

from functools import cache, cached_property

from zeckproof.errors import SpecError
from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import LIST, Runs, Term, all_of, cons, empty, head, if_, implies, substitute, tail
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.moves.play import Case, Exhibited, RulePlay
from zeckproof.prover.moves.rule_values import found, holds_its_runs, shown
from zeckproof.semantics.lists import A, B, P, Q, append, copies, listed, n, x
from zeckproof.semantics.ordered_moves import OrderedMoves, at_front, beyond, drop, front_of, window

_dropped = lemma("dropping a run", drop(n, append(copies(n, x), B)) == B).by(induct=n)


@cache
def found_at_front(rule: Rule) -> Lemma:
    """For a rule that repeats a term: values that fit at the front are found."""
    front, (fits, result) = front_of(rule), at_front(rule, P)
    made = lemma(f"{rule.name} at the front", implies(fits, front.fits & substitute(front.leads, {Q: result})))
    enough = holds_its_runs(rule, alone=False).at({B: beyond(rule, P)})
    return made.by(list(shown(front.can, {})), list(shown(front.by, {Q: result})), enough, depth=0)


@cache
def past_its_runs(rule: Rule) -> Lemma:
    suffixes = [(t, c, listed(Runs(rule.takes.runs[k:]), B)) for k, (t, c) in enumerate(rule.takes.runs, 1)]
    return lemma(f"what lies beyond the terms of {rule.name}", beyond(rule, listed(rule.takes, B)) == B).by(
        [_dropped(n=c, x=t, B=rest) for t, c, rest in suffixes], depth=0
    )


@cache
def takes_a_term(rule: Rule) -> Lemma:
    return lemma(f"{rule.name} takes a term", implies(at_front(rule, P)[0], ~empty(P))).by(
        holds_its_runs(rule, alone=False).at({B: beyond(rule, P)})
    )


class OrderedPlay(RulePlay):
    def __init__(self, moves: OrderedMoves) -> None:
        super().__init__(moves, moves.rules)
        self._front = moves.front
        fronts = {rule: front_of(rule) for rule in self.rules if rule.repeats}
        self.folded = [
            t.label for f in fronts.values() for t in (f.fits, f.leads, *f.can.values.values()) if t.op == "call"
        ]
        by = {r: f.by for r, f in fronts.items()}
        can = {r: f.can for r, f in fronts.items()}
        for made, options in ((self.moved, by), (self.has_move, can)):
            hints = [(*found(some), found_at_front(rule).at(some.values)) for rule, some in options.items()]
            made.by(hints, induct=P, opaque=self.folded)

    def _at_the_place(self, name: str, found: Term, keep: bool = False) -> Function:
        def walk() -> Term:
            rest = made(tail(P), tail(Q))
            return if_(empty(P) | self._front(P, Q), found, cons(head(P), rest) if keep else rest)

        made: Function = Function(name, (P, Q), LIST, walk, decreasing=(P,))
        return made

    @cached_property
    def place(self) -> tuple[Term, Term, Term]:
        """For a move from P to Q: the terms left of it, the rest of P, and the rest of Q."""
        return (
            self._at_the_place("before", append([]), keep=True)(P, Q),
            self._at_the_place("rest", P)(P, Q),
            self._at_the_place("result", Q)(P, Q),
        )

    @cached_property
    def has_a_place(self) -> Lemma:
        before, rest, result = self.place
        split = (P == append(before, rest)) & (Q == append(before, result)) & self._front(rest, result)
        return lemma(f"a {self.move} applies one rule at one place", implies(self.move(P, Q), split)).by(
            induct=P, opaque=[self.can_move, *self.folded]
        )

    @cached_property
    def _behind(self) -> Lemma:
        made = lemma("a move behind other terms", implies(self.move(P, Q), self.move(append(A, P), append(A, Q))))
        return made.by(unfold(self.move(append(A, P), append(A, Q)), append(A, P), append(A, Q)), induct=A, depth=0)

    def apply(self, rule: Rule, values: dict[Term, Term], position: Term, behind: Term) -> Exhibited:
        hints: list[Hint] = []
        if rule.repeats:
            for missing in (v for v in rule.variables if v not in values):
                raise SpecError(f"say where rule {rule.name!r} applies, as in {missing.label}=3")
            fits, result = (substitute(t, {**values, P: position}) for t in at_front(rule, P))
            hints.append(found_at_front(rule).at({**values, P: position}))
        else:
            fits, result = at_front(rule, position)
            there = rule.values_in(window(rule, position))
            fits &= all_of(there[v] == value for v, value in values.items())
        hints.append(unfold(self.move(position, result)))
        hints += [takes_a_term(rule).at({**values, P: position})] if rule.repeats else []
        if behind.op == "nil":
            return Exhibited(position, result, fits, hints)
        hints.append(self._behind(A=behind, P=position, Q=result))
        return Exhibited(append(behind, position), append(behind, result), fits, hints)

    @cached_property
    def applies(self) -> dict[Rule, Lemma]:
        """For each rule: where its guard holds, it is a move from A + its left side + B to A + its right side + B."""
        made = {}
        for rule in self.rules:
            before = listed(rule.takes, B)
            after = listed(rule.gives, B)
            move = self.apply(rule, {v: v for v in rule.variables}, before, A)
            stated = implies(rule.condition, self.move(append(A, before), append(A, after)))
            made[rule] = lemma(f"{rule.name} is a {self.move}", stated).by(move, past_its_runs(rule)(), depth=0)
        return made

    def case(self, rule: Rule, names: dict[Term, Term], claim: Term) -> Case:
        before, rest, result = self.place
        bridges: list[Hint] = []
        if rule.repeats:
            some, at = front_of(rule).by, {P: rest, Q: result}
            values = {v: substitute(t, at) for v, t in some.values.items()}
            bridges = list(found(some, at))
        else:
            values = rule.values_in(window(rule, rest))
        values |= {A: before, B: substitute(beyond(rule, P), {**values, P: rest})}
        sides = [substitute(append(A, listed(side, B)), names) for side in (rule.takes, rule.gives)]
        return Case(sides[0], sides[1], {names[v]: t for v, t in values.items()}, bridges, (names[A],))
