"""A game on multisets of a few fixed indices is a game on their counts. A move needs some copies, and changes some."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from zeckproof.games.rules import Window
from zeckproof.kernel.terms import BOOL, LIST, Term, all_of, any_of, implies, lift, substitute, variable
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.library.counted import counted
from zeckproof.prover.moves.multiset import MultisetPlay, taken_from
from zeckproof.prover.winning import Winning
from zeckproof.semantics.lists import P, Q, count, listed
from zeckproof.semantics.multisets import within


class Option(NamedTuple):
    """A way to apply a rule. It is a move if the counts meet `fits`, and then leads to the counts `later`."""

    window: Window
    fits: Term
    later: Mapping[int, Term]


class ByCounts:
    """The moves from a position that holds only the indices `held`. `position.counts` has a variable for each."""

    def __init__(self, moves: MultisetPlay, held: frozenset[int]) -> None:
        self._moves, windows = moves, [window for rule in moves.rules for window in rule.windows(held)]
        self.position = position = counted(held, held.union(*(window.right for window in windows)))
        now = position.counts
        self.before = before = position(now)

        self.options: list[Option] = []
        computed: list[Term] = []
        hints: list[Hint] = []
        enough = {w: all_of(now[index] >= c for index, c in Counter(w.left).items()) for w in windows}
        unblocked = ~any_of(enough[w] for w in windows if not w.rule.last_resort)
        for window in windows:
            rule, taken, given = window.rule, Counter(window.left), Counter(window.right)
            later = {index: now.get(index, lift(0)) + (given[index] - taken[index]) for index in position.indices}
            self.options.append(
                Option(window, enough[window] & unblocked if rule.last_resort else enough[window], later)
            )
            left, right = lift(window.left, LIST), lift(window.right, LIST)
            computed += [position.only_held(left), position.only_listed(right)]
            computed += [count(i, left) == taken[i] for i in position.indices]
            computed += [count(i, right) == given[i] for i in position.indices]
            hints += [position.holds(A=left), position.replacing(left, right, later)]
            values = rule.values_in(window.left)
            hints.append(moves.applies[rule].at({**values, P: before}))
            if moves.ordinary and not rule.last_resort:
                hints.append(moves.ordinary.applies[rule].at({**values, P: before}))
            if rule.repeats:
                computed += [
                    substitute(listed(rule.takes), values) == left,
                    substitute(listed(rule.gives), values) == right,
                ]
        hints += self._some_rule(moves, Q)
        if first := moves.ordinary:
            hints += [first.has_move(P=before), self._some_rule(first, first.next(before))]
        sides = lemma("what the rules take and give", all_of(computed)).by_evaluation()
        each_is_a_move = all_of(implies(o.fits, moves.move(before, position(o.later))) for o in self.options)
        no_other = implies(moves.move(before, Q), any_of(o.fits & (Q == position(o.later)) for o in self.options))
        self.listed = lemma("the moves of a position, by its counts", implies(position.real, each_is_a_move & no_other))
        self.listed.by(
            [hints, sides()],
            opaque=[*moves.internals, *(first.internals if first else ()), position.function, within, count],
            depth=1,
        )

    def _some_rule(self, moves: MultisetPlay, after: Term) -> list[Hint]:
        """A move to `after` is by some rule, on terms that are held."""
        hints: list[Hint] = [moves.has_a_place(P=self.before, Q=after)]
        for rule in moves.rules:
            found = {v: substitute(t, {P: self.before, Q: after}) for v, t in moves.values(rule).items()}
            hints.append(self.position.holds(A=substitute(listed(rule.takes), found)))
            if rule.repeats:
                terms = [substitute(t, found) for t, _ in rule.takes.runs]
                hints += [
                    taken_from(rule, found, self.before),
                    [self.position.shape(self.position.counts, t) for t in terms],
                ]
        return hints

    @cache
    def outcome(self, winning: Winning, players: int) -> Lemma:
        """Whether the mover's side wins, in terms of the counts one move on."""
        position, before, moves = self.position, self.before, self._moves
        allies = [variable(f"ally{k}", BOOL) for k in range(1, players)]
        options = [(option.fits, position(option.later)) for option in self.options]
        wins = winning.mover_wins(before, allies)
        how = any_of(fits & winning.keeps_the_win(after, allies) for fits, after in options)
        stuck: list[Hint] = []
        if players > 2:
            how |= ~any_of(fits for fits, _ in options) & allies[-1]
            stuck = [moves.has_move(P=before), self.listed.at({Q: moves.next(before)})]
            stuck += [moves.moved(P=before, Q=after) for _, after in options]
        return lemma("who wins a position, by its counts", implies(position.real, wins == how)).by(
            [unfold(wins), self.listed.at({Q: wins.label.witnesses[0](*wins.args)}), stuck],
            [position.shape(position.counts, 1), [winning.exhibited(before, after, allies) for _, after in options]],
            depth=0,
        )


by_counts = cache(ByCounts)
