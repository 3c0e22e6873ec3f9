"""Lemmas on what one of p players can force, in any game that ends.

The main one is the spare move. If P → Q → R and also P → R, two opponents in a row can choose who is to move at R.
A player can force a win from R in at most one of those two cases, and so cannot force one from P.
"""

from functools import cached_property
from typing import NamedTuple

from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, INT, LIST, Like, Term, all_of, if_, implies, substitute, variables
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold, witnessed
from zeckproof.semantics.lists import P, Q
from zeckproof.semantics.players import Forcing, T, a, in_team, last_player, next_player, p, s

(R,) = variables("R", LIST)
t, wait = variables("t wait", INT)


class Rules(NamedTuple):
    """What the lemmas need to know of a game. Each formula is in P, or in P and Q."""

    given: Term  # holds of every position
    move: Term
    can_move: Term
    some_option: Term
    size: Term
    step: Hint  # that a move from P to Q keeps `given`, lowers `size`, and shows `can_move`
    has_move: Hint  # that `some_option` is a move, if there is any


def alone(player: Term) -> Hint:
    """What it means for this player to be in the team [a]."""
    return unfold(in_team(player, [a]), in_team(player, []))


def is_a_player(player: Term) -> Term:
    return (player >= 1) & (player <= p)


class Turntaking:
    """`stands(P, wait)` says that player a can force a win, when `wait` opponents are to move before a does."""

    def __init__(self, forcing: Forcing, rules: Rules) -> None:
        self.forcing, self.rules = forcing, rules
        given, move, can_move = rules.given, rules.move, rules.can_move
        self.step = lemma(
            "a move leads to a smaller position",
            implies(given & move, self.given(Q) & can_move & (self.size(Q) >= 0) & (self.size(Q) < rules.size)),
        ).follows_from(rules.step)
        self.moved = lemma("a position with an option has a move", implies(move, can_move)).by(rules.step, depth=0)
        self.has_move = lemma(
            "a position with a move has an option", implies(can_move, self.move(P, rules.some_option))
        )
        self.has_move.follows_from(rules.has_move)

    def given(self, position: Term) -> Term:
        return substitute(self.rules.given, {P: position})

    def size(self, position: Term) -> Term:
        return substitute(self.rules.size, {P: position})

    def move(self, before: Term, after: Term) -> Term:
        return substitute(self.rules.move, {P: before, Q: after})

    # One turn, for any team

    def _prevails(self, position: Term, to_move: Term) -> Term:
        return self.forcing.prevails(position, T, to_move, p, *self.forcing.constants)

    def best(self, team: Like, to_move: Like) -> Term:
        """The position after a move from P that wins for the mover's side, if there is one."""
        return self.forcing.prevails.witnesses[0](P, team, to_move, p, *self.forcing.constants)

    def _now_and_later(self, after: Term) -> tuple[Term, Term]:
        return self.forcing.forces(P, T, p, s), self.forcing.forces(after, T, p, next_player(s, p))

    @cached_property
    def any_move(self) -> Lemma:
        """The mover's side wins if some move leaves the win to it."""
        now, later = self._now_and_later(Q)
        premise = self.rules.given & self.rules.move & (later == in_team(s, T))
        return lemma("a move that keeps the win", implies(premise, now == in_team(s, T))).follows_from(
            unfold(now, later), witnessed(self.forcing.prevails)()
        )

    @cached_property
    def best_move(self) -> Lemma:
        """And only then, unless the game is over."""
        best = self.best(T, s)
        now, later = self._now_and_later(best)
        going_on = implies(now == in_team(s, T), self.move(P, best) & (later == now))
        over = now == in_team(self.forcing.winner_at_the_end, T)
        return lemma(
            "how a side wins", implies(self.rules.given, if_(self.rules.can_move, going_on, over))
        ).follows_from(unfold(now, later, self._prevails(P, s)), self.step(Q=best))

    def one_turn(self, *sides: tuple[Like, Term]) -> tuple[list[Term], Hint]:
        """The options that decide P for these teams, each with its player to move; and how they do."""
        options = [self.rules.some_option, *(self.best(team, mover) for team, mover in sides)]
        hints: list[Hint] = [self.has_move(), [self.step(Q=after) for after in options]]
        for team, mover in sides:
            hints += [self.best_move(T=team, s=mover), unfold(next_player(mover, p), last_player(mover, p))]
            hints += [self.any_move(T=team, s=mover, Q=after) for after in options]
        return options, hints

    @cached_property
    def one_seat(self) -> Lemma:
        """From one position, a player cannot force a win both with s to move and with t."""
        both = self.forcing.forces(P, [a], p, s) & self.forcing.forces(P, [a], p, t)
        premise = all_of(self.rules.given, is_a_player(s), is_a_player(t), s != t)
        options, hints = self.one_turn(([a], s), ([a], t))
        return lemma("a player can force a win from at most one seat", implies(premise, ~both)).by(
            hints,
            [alone(player) for player in (s, t, last_player(s, p), last_player(t, p))],
            induct=self.rules.size,
            cases=[{P: after, s: next_player(s, p), t: next_player(t, p)} for after in options],
            depth=0,
        )

    # One player against the rest

    @cached_property
    def _stands(self) -> Function:
        def text() -> Term:
            seated = self.rules.given & is_a_player(a) & (wait >= 0) & (wait < p)
            return seated & self.forcing.forces(P, [a], p, _mover(wait))

        about = "Player a can force a win, and is to move after this many opponents."
        return Function("can_win_after", (P, a, wait, p, *self.forcing.constants), BOOL, text, about=about)

    def stands(self, position: Like, turns: Like) -> Term:
        return self._stands(position, a, turns, p, *self.forcing.constants)

    @cached_property
    def at_the_start(self) -> Lemma:
        premise = self.rules.given & is_a_player(a) & self.forcing.forces(P, [a], p)
        return lemma("player a waits for a − 1 others", implies(premise, self.stands(P, a - 1))).follows_from(
            unfold(self.stands(P, a - 1))
        )

    @cached_property
    def opponent_moves(self) -> Lemma:
        premise = self.stands(P, wait) & (wait >= 1) & self.rules.move
        return lemma("a win survives any move of an opponent", implies(premise, self.stands(Q, wait - 1))).by(
            unfold(self.stands(P, wait), self.stands(Q, wait - 1), next_player(_mover(wait), p)),
            [self.any_move(T=[a], s=_mover(wait)), alone(_mover(wait)), self.step()],
            depth=0,
        )

    def choice(self, position: Term) -> Term:
        """Where player a moves to from this position, on a's own turn."""
        return substitute(self.best([a], a), {P: position})

    @cached_property
    def own_move(self) -> Lemma:
        chosen = self.choice(P)
        moves_on = self.move(P, chosen) & self.stands(chosen, p - 1)
        return lemma("a winner has a winning move", implies(self.stands(P, 0) & self.rules.can_move, moves_on)).by(
            unfold(self.stands(P, 0), self.stands(chosen, p - 1), next_player(a, p)),
            [self.best_move(T=[a], s=a), alone(a), self.step(Q=chosen)],
            depth=0,
        )

    @cached_property
    def game_over(self) -> Lemma:
        has_won = wait == (0 if self.forcing.is_misere else p - 1)
        last = last_player(_mover(wait), p)
        return lemma(
            "who has won at the end", implies(self.stands(P, wait) & ~self.rules.can_move, has_won)
        ).follows_from(
            unfold(self.stands(P, wait), last),
            [self.best_move(T=[a], s=_mover(wait)), alone(last), alone(_mover(wait))],
        )

    @cached_property
    def spare_move(self) -> Lemma:
        premise = (wait >= 2) & self.move(P, Q) & self.move(Q, R) & self.move(P, R)
        return lemma(
            "two opponents with a spare move stop a player", implies(premise, ~self.stands(P, wait))
        ).follows_from(
            [self.opponent_moves(), self.opponent_moves(Q=R), self.opponent_moves(P=Q, Q=R, wait=wait - 1)],
            unfold(self.stands(R, wait - 1), self.stands(R, wait - 2)),
            self.one_seat(P=R, s=_mover(wait - 1), t=_mover(wait - 2)),
        )


def _mover(turns: Term) -> Term:
    """Who is to move, if so many players move before a does."""
    return if_(a - turns >= 1, a - turns, a - turns + p)
