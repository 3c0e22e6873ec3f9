"""`game.logic`: the words in which to state things about one game, and the lemmas that come with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from zeckproof.errors import SpecError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Priority, Strategy, anywhere
from zeckproof.logic.lemmas import Hint, Lemma, lemma
from zeckproof.logic.lists import (
    TOTALS,
    A,
    B,
    G,
    P,
    Q,
    additive,
    append,
    count_append,
    end,
    length_append,
    valid,
    valid_append,
)
from zeckproof.logic.ordered_moves import OrderedMoves, window
from zeckproof.logic.play import Play, first_available
from zeckproof.logic.sequences import facts_about
from zeckproof.terms.functions import Function, functions_in
from zeckproof.terms.syntax import (
    TRUE,
    Term,
    build,
    cons,
    free_variables,
    implies,
    split_offset,
    substitute,
    subterms,
    tail,
    variable,
)


class Vocabulary:
    def __init__(self, game: Rewriting) -> None:
        self._game = game
        self._kinds: dict[Priority, OrderedMoves] = {}
        self._strategies: dict[Strategy, Play] = {}
        self.sequence = facts_about(game.sequence)
        self.value = self.sequence.value
        self.all = self.only(anywhere(*game.rules))
        self.move, self.can_move, self.plays = self.all.move, self.all.can_move, self.all.plays
        self.finishes = self.all.finishes

    def only(self, priority: Priority) -> OrderedMoves:
        """The moves of one kind, such as `leftmost("merge")`."""
        if priority not in self._kinds:
            rules = [rule for rule in self._game.rules if rule.name in priority.rules]
            for name in set(priority.rules) - {rule.name for rule in rules}:
                raise SpecError(f"the game has no rule {name!r}")
            label = "_or_".join(rule.name.replace(" ", "_") for rule in rules) + "_"
            if priority.where == "anywhere":
                made = OrderedMoves("" if len(rules) == len(self._game.rules) else label, rules, "anywhere")
            else:
                can_move = self.only(anywhere(*priority.rules)).can_move
                made = OrderedMoves(f"{priority.where}_{label}", rules, priority.where, can_move)
            self._kinds[priority] = made
        return self._kinds[priority]

    def under(self, strategy: Strategy) -> Play:
        """The moves that a strategy allows."""
        if strategy.rewriting is not self._game:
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
        return made.by(induct=P, opaque=[play.can_move])

    def each_rule(self, *hints: Hint, opaque: Sequence[Function] = (), depth: int | None = None) -> Hint:
        """A hint for a statement with the premise `move(P, Q)`: prove it for one rule at a time.

        Each case has P = A + left side + B and Q = A + right side + B. It is proved from `hints`, from
        how totals, lengths and counts add, and by induction on A. The move may be of any kind from `only`.
        """

        def cases(goal: Lemma) -> Iterator[Hint]:
            terms = set(subterms(goal.statement))
            kind = next((k for k in self._kinds.values() if k.move(P, Q) in terms), None)
            if kind is None:
                raise SpecError(f"each_rule() needs the premise move(P, Q) in {goal.name!r}, with lists P and Q")
            claim = _given(goal.statement, kind.move(P, Q))
            before, rest, _ = kind.place
            sums = [additive(f) for f in functions_in(claim) if f in TOTALS]
            sums.append(self.sequence.prefix_sums_append)
            yield kind.has_a_place()
            for rule in kind.rules:
                names = _apart(rule, claim)
                left, right = ([substitute(t, names) for t in side] for side in (rule.left, rule.right))
                case = substitute(
                    claim,
                    {P: append(names[A], cons(*left, names[B])), Q: append(names[A], cons(*right, names[B]))},
                )
                made = lemma(f"{goal.name}: {rule.name}", implies(substitute(rule.condition, names), case))
                made.by(
                    hints,
                    sums,
                    valid_append,
                    length_append,
                    count_append,
                    induct=names[A],
                    opaque=opaque,
                    depth=depth,
                )
                found = {names[A]: before, names[B]: tail(rest, len(left))}
                for pattern, term in reversed(list(zip(left, window(rule, rest), strict=True))):
                    base, offset = split_offset(pattern)
                    found |= {base: term - offset} if base.op == "var" else {}
                yield made.at(found)

        return cases

    @cached_property
    def conserves(self) -> Lemma:
        kept = (self.value(Q) == self.value(P)) & implies(valid(P), valid(Q))
        return lemma("a move keeps the value", implies(self.move(P, Q), kept)).by(self.each_rule())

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
