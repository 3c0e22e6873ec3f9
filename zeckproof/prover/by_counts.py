"""A game on multisets of a few fixed indices is a game on their counts. A move needs some copies, and changes some."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from zeckproof.games.rules import Rule, Window
from zeckproof.kernel.terms import BOOL, LIST, Term, all_of, any_of, implies, lift, substitute, variable
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.counted import counted
from zeckproof.prover.moves.multiset import MultisetPlay, taken_from
from zeckproof.prover.winning import Winning
from zeckproof.semantics.lists import P, Q, count, listed
from zeckproof.semantics.multiset_moves import result_of
from zeckproof.semantics.multisets import within


class Option(NamedTuple):
    """A way to apply a rule. It is a move if the counts meet `fits`, and then leads to the counts `later`."""

    window: Window
    fits: Term
    later: Mapping[int, Term]


class ByCounts:
    """The moves from a position that holds only the indices `held`. `position.counts` has a variable for each."""

    def __init__(self, moves: MultisetPlay, held: frozenset[int]) -> None:
        self._moves = moves
        windows = [window for rule in moves.rules for window in rule.windows(held)]
        self.position = position = counted(held, held.union(*(window.right for window in windows)))
        now = position.counts
        self.before = before = position(now)

        self.options: list[Option] = []
        self._enough = enough = {w: all_of(now[index] >= c for index, c in Counter(w.left).items()) for w in windows}
        unblocked = ~any_of(enough[w] for w in windows if not w.rule.last_resort)
        for window in windows:
            taken, given = Counter(window.left), Counter(window.right)
            later = {index: now.get(index, lift(0)) + (given[index] - taken[index]) for index in position.indices}
            legal = enough[window] & unblocked if window.rule.last_resort else enough[window]
            self.options.append(Option(window, legal, later))

        # One rule at a time, since the cases of all the rules together are too many for Lean.
        by_rule = {rule: self._by_rule(rule) for rule in moves.rules}
        hints: list[Hint] = []
        for play, after in [(moves, Q), *((first, first.next(before)) for first in filter(None, [moves.ordinary]))]:
            hints += [play.has_a_place(P=before, Q=after), play.has_move(P=before) if play is not moves else ()]
            for rule in play.rules:
                found = {v: substitute(t, {P: before, Q: after}) for v, t in play.values(rule).items()}
                ways = [rule.values_in(window.left) for window in windows if window.rule is rule]
                hints += [by_rule[rule].at(found), [play.applies[rule].at({**way, P: before}) for way in ways]]
        each_is_a_move = all_of(implies(o.fits, moves.move(before, position(o.later))) for o in self.options)
        no_other = implies(moves.move(before, Q), any_of(o.fits & (Q == position(o.later)) for o in self.options))
        self.listed = lemma("the moves of a position, by its counts", implies(position.real, each_is_a_move & no_other))
        self.listed.follows_from(hints)

    def _by_rule(self, rule: Rule) -> Lemma:
        """The rule applies in just the ways that are listed, and with those results."""
        position, takes = self.position, listed(rule.takes)
        applies, result = (
            substitute(t, {P: self.before}) for t in (rule.condition & within(takes, P), result_of(rule))
        )
        each = []
        some = []
        computed = list[Term]()
        hints: list[Hint] = [position.holds(A=takes)]
        for window, _, later in (option for option in self.options if option.window.rule is rule):
            values = rule.values_in(window.left)
            reached = result == position(later)
            each.append(implies(self._enough[window], substitute(applies & reached, values)))
            some.append(self._enough[window] & reached)
            left = lift(window.left, LIST)
            right = lift(window.right, LIST)
            computed += [position.only_held(left), position.only_listed(right)]
            for side, terms, written in ((rule.takes, window.left, left), (rule.gives, window.right, right)):
                computed += [count(i, written) == terms.count(i) for i in position.indices]
                computed.append(substitute(listed(side), values) == written)
            hints += [position.holds(A=left), position.replacing(left, right, later)]
        if rule.repeats:
            hints.append(taken_from(rule, {}, self.before))
            hints += [position.shape(position.counts, t) for t, _ in rule.takes.runs]
        sides = lemma(f"what {rule.name} takes and gives", all_of(computed)).by_evaluation()
        stated = implies(position.real, all_of(each) & implies(applies, any_of(some)))
        return lemma(f"{rule.name}, by counts", stated).by(
            [hints, sides()], opaque=[*self._moves.internals, position.function, within, count], depth=1
        )

    @cache
    def outcome(self, winning: Winning, players: int) -> Lemma:
        """Whether the mover's side wins, in terms of the counts one move on."""
        position, before, moves = self.position, self.before, self._moves
        allies = [variable(f"ally{k}", BOOL) for k in range(1, players)]
        options = [(option.fits, position(option.later)) for option in self.options]
        wins = winning.mover_wins(before, allies)
        how = any_of(fits & winning.keeps_the_win(after, allies) for fits, after in options)
        stuck: list[Hint] = []
        if players > 2 or winning.is_misere:
            how |= ~any_of(fits for fits, _ in options) & winning.has_won(allies)
            stuck = [moves.has_move(P=before), self.listed.at({Q: moves.next(before)})]
            stuck += [moves.moved(P=before, Q=after) for _, after in options]
        return lemma("who wins a position, by its counts", implies(position.real, wins == how)).follows_from(
            [unfold(wins), self.listed.at({Q: wins.label.witnesses[0](*wins.args)}), stuck],
            [position.shape(position.counts, 1), [winning.exhibited(before, after, allies) for _, after in options]],
        )


by_counts = cache(ByCounts)
