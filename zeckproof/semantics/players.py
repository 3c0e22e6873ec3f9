"""Who can force a win among p players, alone or in a team. The players 1, 2, …, p move in turn, and then 1 again."""

from collections.abc import Sequence
from typing import Any, final

from zeckproof.errors import SpecError
from zeckproof.kernel.functions import Bool, Function, Int, List, define
from zeckproof.kernel.terms import (
    BOOL,
    INT,
    LIST,
    Like,
    Term,
    cons,
    empty,
    head,
    if_,
    implies,
    lift,
    tail,
    variable,
    variables,
)
from zeckproof.semantics.lists import P, Q, n

T = variable("T", LIST)  # a team
a, p, s = variables("a p s", INT)  # a player, the number of players, and the player to move


@define(measure=lambda s, T: T)
def in_team(s: Int, T: List) -> Bool:
    """Player s is one of the team T."""
    return ~empty(T) & ((head(T) == s) | in_team(s, tail(T)))


@define
def next_player(s: Int, p: Int) -> Int:
    """Who moves after player s, of p players."""
    return if_(s == p, 1, s + 1)


@define
def last_player(s: Int, p: Int) -> Int:
    """Who moves before player s, of p players."""
    return if_(s == 1, p, s - 1)


@define(measure=lambda a, p: p)
def everyone_but(a: Int, p: Int) -> List:
    """The team of all the p players other than a."""
    others = everyone_but(a, p - 1)
    return if_(p <= 0, [], if_(p == a, others, cons(p, others)))


@define
def neighbours_up_to(s: Int, T: List, p: Int) -> Bool:
    """One of the first s players is in the team T, and so is the next player."""
    return (s >= 1) & ((in_team(s, T) & in_team(next_player(s, p), T)) | neighbours_up_to(s - 1, T, p))


@define
def has_neighbours(T: List, p: Int) -> Bool:
    """Of p players, two in the team T move one right after the other."""
    return neighbours_up_to(p, T, p)


def read_table(team: Like, players: Like, to_move: Like) -> tuple[Term, Term, Term]:
    """The team as a list, the number of players, and the player to move. Numbers that seat nobody are refused."""
    members = lift(team)
    if members.sort == INT:
        members = cons(members, [])
    if members.sort != LIST:
        raise SpecError(f"a team is a list of players, such as [1, 3], not {team!r}")
    count, mover = lift(players, INT), lift(to_move, INT)
    if count.op == "const" and count.label < 2:
        raise SpecError(f"a game takes at least 2 players, not {count.label}")
    named = [mover]
    rest = members
    while rest.op == "cons":
        named.append(head(rest))
        rest = tail(rest)
    for player in named:
        if player.op == "const" and (player.label < 1 or (count.op == "const" and player.label > count.label)):
            raise SpecError(f"there is no player {player.label}: the players are numbered from 1 to {count}")
    return members, count, mover


class Forcing:
    """The definition of `forces` for a game in which a move from P to Q is `legal`.

    It is a recursion, so the kernel must be shown, `because`, that every move lowers `size`. The formulas may
    mention `constants` of the game, such as k and c, which every function then takes last.
    """

    def __init__(
        self,
        legal: Term,
        can_move: Term,
        size: Term,
        because: Sequence[Any],
        *,
        constants: tuple[Term, ...] = (),
        misere: bool = False,
    ) -> None:
        self.constants = constants
        self.is_misere = misere
        self.winner_at_the_end = s if misere else last_player(s, p)
        suffix = "_misere" if misere else ""
        ending = "Whoever has no move wins." if misere else "Whoever moves last wins."

        def on_the_movers_side(player: Term) -> Term:
            return in_team(player, T) == in_team(s, T)

        def prevails() -> Term:
            has_won = ~can_move & on_the_movers_side(self.winner_at_the_end)
            later = self.prevails(Q, T, next_player(s, p), p, *constants)
            return has_won | (legal & (later == on_the_movers_side(next_player(s, p))))

        def forces() -> Term:
            return self.prevails(P, T, s, p, *constants) == in_team(s, T)

        params = (P, T, s, p, *constants)
        about = f"""The team T plays against the rest of p players, and player s is to move. The side of s can force a
        win: it has won, or some move leaves the win to it. {ending}"""
        self.prevails: Function = Function(
            f"prevails{suffix}", params, BOOL, prevails, (Q,), (size,), because, about=about
        )
        about = "The team T can force a win against the rest of p players, when player s is to move at P."
        self._forces = Function(f"forces{suffix}", params, BOOL, forces, about=about)

    @final
    def forces(self, position: Like, team: Like, players: Like, to_move: Like = 1) -> Term:
        """That the team, a list of players, can force a win against all the others."""
        return self._forces(position, team, to_move, players, *self.constants)

    @final
    def nobody_wins(self, start: Term, least: Like) -> Term:
        """Among p ≥ 3 players, no player a can force a win from the start on n ≥ `least`."""
        return implies((p >= 3) & (a >= 1) & (a <= p) & (n >= least), ~self.forces(start, [a], p))
