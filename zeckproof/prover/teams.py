"""`game.logic.teams`: lemmas on what a team T can force among p players, with player s to move at a valid P.

A team with no two neighbours shares no seat with itself moved one place on. So a spare move stops it, as it does one
player.
"""

from functools import cached_property

from zeckproof.kernel.terms import Like, Term, all_of, if_, implies
from zeckproof.prover.lemmas import Hint, Lemma, lemma, unfold
from zeckproof.prover.players import R, Turntaking, alone, is_a_player, t
from zeckproof.semantics.lists import P, Q
from zeckproof.semantics.players import (
    T,
    a,
    everyone_but,
    has_neighbours,
    in_team,
    last_player,
    neighbours_up_to,
    next_player,
    p,
    s,
)

_among_the_others = lemma("who the others are", in_team(s, everyone_but(a, p)) == (is_a_player(s) & (s != a))).by(
    unfold(everyone_but(a, p), in_team(s, everyone_but(a, p))), induct=p, depth=0
)
_two_neighbours = lemma(
    "two neighbours in a team",
    implies((s >= 1) & (s <= t) & in_team(s, T) & in_team(next_player(s, p), T), neighbours_up_to(t, T, p)),
).by(unfold(neighbours_up_to(t, T, p)), induct=t, depth=0)


def _not_both(player: Term) -> Hint:
    """This player and the next are not both in a team that has no neighbours."""
    return _two_neighbours(s=player, t=p), unfold(has_neighbours(T, p), next_player(player, p))


class TeamLemmas:
    def __init__(self, turns: Turntaking) -> None:
        self._turns = turns
        self._forces = turns.forcing.forces
        self._rules = turns.rules

    def option(self, team: Like, to_move: Like, players: Like) -> Term:
        """A position one move from P, from which the team can still force a win if it could from P."""
        best = self._turns.forcing.prevails.witnesses[0](P, team, to_move, players)
        return if_(in_team(to_move, team), best, self._rules.some_option)

    @cached_property
    def keeps_the_win(self) -> Lemma:
        turns, after = self._turns, self.option(T, s, p)
        premise = self._rules.given & self._rules.can_move & self._forces(P, T, p, s)
        goes_on = turns.move(P, after) & turns.given(after) & self._forces(after, T, p, next_player(s, p))
        return lemma("a team that can force a win still can a move later", implies(premise, goes_on)).by(
            turns.one_turn((T, s))[1], depth=0
        )

    @cached_property
    def the_others_win(self) -> Lemma:
        others = everyone_but(a, p)
        opposite = self._forces(P, others, p, s) == ~self._forces(P, [a], p, s)
        options, hints = self._turns.one_turn(([a], s), (others, s))
        return lemma("a player or the rest can force a win", implies(self._rules.given & is_a_player(s), opposite)).by(
            hints,
            [(alone(player), _among_the_others(s=player)) for player in (s, last_player(s, p))],
            induct=self._rules.size,
            cases=[{P: after, s: next_player(s, p)} for after in options],
            depth=0,
        )

    @cached_property
    def _one_of_two_seats(self) -> Lemma:
        later = next_player(s, p)
        both = self._forces(P, T, p, s) & self._forces(P, T, p, later)
        premise = all_of(self._rules.given, is_a_player(s), ~has_neighbours(T, p))
        options, hints = self._turns.one_turn((T, s), (T, later))
        return lemma("a scattered team cannot force a win from two seats in a row", implies(premise, ~both)).by(
            [hints, _not_both(s), _not_both(last_player(s, p))],
            induct=self._rules.size,
            cases=[{P: after, s: later} for after in options],
            depth=0,
        )

    @cached_property
    def spare_move(self) -> Lemma:
        turns, later = self._turns, next_player(s, p)
        opponents = is_a_player(s) & ~in_team(s, T) & ~in_team(later, T)
        moves = turns.move(P, Q) & turns.move(Q, R) & turns.move(P, R)
        premise = all_of(self._rules.given, ~has_neighbours(T, p), opponents, moves)
        stated = implies(premise, ~self._forces(P, T, p, s))
        return lemma("two opponents with a spare move stop a scattered team", stated).follows_from(
            [turns.any_move(), turns.any_move(Q=R), turns.any_move(P=Q, Q=R, s=later), turns.step(), turns.step(Q=R)],
            [self._one_of_two_seats(P=R, s=later), unfold(later)],
        )
