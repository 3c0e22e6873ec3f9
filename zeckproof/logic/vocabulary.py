"""`game.logic`: the words in which to state things about one game, and the lemmas that come with them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Priority, Strategy, anywhere
from zeckproof.logic.balance import balanced, comparisons
from zeckproof.logic.lemmas import Hint, Lemma, lemma
from zeckproof.logic.lists import (
    TOTALS,
    A,
    B,
    G,
    P,
    Q,
    additive,
    count_append,
    end,
    length_append,
    valid,
    valid_append,
)
from zeckproof.logic.multiset_moves import MultisetMoves
from zeckproof.logic.ordered_moves import OrderedMoves
from zeckproof.logic.play import Play, RuleMoves, first_available
from zeckproof.logic.sequences import facts_about
from zeckproof.terms.functions import Function, functions_in, with_all_they_use
from zeckproof.terms.syntax import TRUE, Term, build, free_variables, implies, substitute, subterms, variable


class Vocabulary:
    def __init__(self, game: Rewriting) -> None:
        self.game = game
        self._kinds: dict[Priority, RuleMoves] = {}
        self._strategies: dict[Strategy, Play] = {}
        self.sequence = facts_about(game.sequence)
        self.value = self.sequence.value
        self.all = self.only(anywhere(*game.rules))
        self.move, self.can_move, self.plays = self.all.move, self.all.can_move, self.all.plays
        self.finishes = self.all.finishes

    def only(self, priority: Priority) -> RuleMoves:
        """The moves of one kind, such as `leftmost("merge")`."""
        if priority not in self._kinds:
            self._kinds[priority] = self._moves_of(priority)
        return self._kinds[priority]

    def _moves_of(self, priority: Priority) -> RuleMoves:
        rules = [rule for rule in self.game.rules if rule.name in priority.rules]
        for name in set(priority.rules) - {rule.name for rule in rules}:
            raise SpecError(f"the game has no rule {name!r}")
        label = "_or_".join(rule.name.replace(" ", "_") for rule in rules) + "_"
        if priority.where == "anywhere":
            label = "" if len(rules) == len(self.game.rules) else label
            return OrderedMoves(label, rules, "anywhere") if self.game.ordered else MultisetMoves(label, rules)
        if not self.game.ordered:
            raise SpecError(f"statements about a multiset can use anywhere(...), but not {priority.where}(...)")
        can_move = self.only(anywhere(*priority.rules)).can_move
        return OrderedMoves(f"{priority.where}_{label}", rules, priority.where, can_move)

    def under(self, strategy: Strategy) -> Play:
        """The moves that a strategy allows."""
        if strategy.rewriting is not self.game:
            raise SpecError(f"strategy {strategy.name!r} belongs to another game")
        if strategy not in self._strategies:
            self._strategies[strategy] = first_available(strategy.name, [self.only(p) for p in strategy.priorities])
        return self._strategies[strategy]

    @cache  # noqa: B019 (a vocabulary lives as long as its game)
    def is_legal(self, part: Priority | Strategy) -> Lemma:
        """A move of this kind, or of this strategy, is a move of the game."""
        play = self.under(part) if isinstance(part, Strategy) else self.only(part)
        made = lemma(f"a {play.move} is a move", implies(play.move(P, Q), self.move(P, Q)))
        if isinstance(part, Strategy):
            return made.by([self.is_legal(p)() for p in part.priorities], depth=1)
        if isinstance(play, MultisetMoves) and isinstance(self.all, MultisetMoves):
            return made.by(play.has_a_place(), [self.all.applies[r].at(play.values(r)) for r in play.rules], depth=0)
        return made.by(induct=P, opaque=[play.can_move])

    def each_rule(
        self,
        *hints: Hint,
        for_rule: Callable[[Rule], Hint] = lambda rule: (),
        opaque: Sequence[Function] = (),
        depth: int | None = None,
    ) -> Hint:
        """A hint for a statement with the premise `move(P, Q)`: prove it for one rule at a time.

        Each case has P = A + left side + B and Q = A + right side + B; in a multiset there is no A. It is
        proved from `hints` and `for_rule(rule)`, from how totals, lengths and counts add, and by induction
        on A. The move may be of any kind from `only`.
        """

        def cases(goal: Lemma) -> Iterator[Hint]:
            terms = set(subterms(goal.statement))
            kind = next((k for k in self._kinds.values() if k.move(P, Q) in terms), None)
            if kind is None:
                raise SpecError(f"each_rule() needs the premise move(P, Q) in {goal.name!r}, with lists P and Q")
            claim = _given(goal.statement, kind.move(P, Q))
            sums = [additive(f) for f in with_all_they_use(functions_in(claim)) if f in TOTALS]
            sums += [self.sequence.prefix_sums_append, valid_append, length_append, count_append]
            yield kind.has_a_place()
            for rule in kind.rules:
                names = _apart(rule, claim)
                case = kind.case(rule, names, claim)
                statement = implies(
                    substitute(rule.condition, names), substitute(claim, {P: case.before, Q: case.after})
                )
                made = lemma(f"{goal.name}: {rule.name}", statement)
                made.by(hints, for_rule(rule), sums, induct=case.induct, opaque=opaque, depth=depth)
                yield made.at(case.found), case.bridges

        return cases

    def arithmetic(self, rule: Rule) -> Hint:
        """For `for_rule`: that the rule keeps the value, and how the terms that it touches compare."""
        return balanced(self.game.sequence, rule)(), comparisons(self.game.sequence, rule)

    @cached_property
    def stays_valid(self) -> Lemma:
        made = lemma("a move keeps every index at least 1", implies(self.move(P, Q) & valid(P), valid(Q)))
        return made.by(self.each_rule())

    @cached_property
    def conserves(self) -> Lemma:
        F = self.game.sequence
        same = lemma("a move keeps the value", implies(self.move(P, Q), self.value(Q) == self.value(P)))
        same.by(self.each_rule(for_rule=lambda rule: balanced(F, rule)(), opaque=[F.function]))
        kept = (self.value(Q) == self.value(P)) & implies(valid(P), valid(Q))
        return lemma("a move keeps the value and the indices valid", implies(self.move(P, Q), kept)).by(
            same(), self.stays_valid()
        )

    @cached_property
    def games_conserve(self) -> Lemma:
        kept = (self.value(end(P, G)) == self.value(P)) & implies(valid(P), valid(end(P, G)))
        return lemma("a game keeps the value", implies(self.plays(P, G), kept)).by(
            self.conserves, induct=G, opaque=[self.move, self.value, valid]
        )


def _given(statement: Term, premise: Term) -> Term:
    """The statement, once `premise` is known to be true."""
    new = {premise: TRUE}
    for t in subterms(statement):
        if t.args and t is not premise:
            args = tuple(new.get(a, a) for a in t.args)
            new[t] = args[1] if t.op == "=>" and args[0] is TRUE else build(t.op, args, t.sort, t.label)
    return new[statement]


def _apart(rule: Rule, claim: Term) -> dict[Term, Term]:
    """Names for the rule's variables and for A and B that the claim does not use."""
    taken = set(free_variables(claim))
    names = {}
    for v in (*rule.variables, A, B):
        names[v] = v
        while names[v] in taken:
            names[v] = variable(f"{names[v].label}′", v.sort)
        taken.add(names[v])
    return names
