"""Who can force a win in a game by rules, between two players or among several. Whoever moves last wins."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, final

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, Like, Term, all_of, lift, variable
from zeckproof.semantics.lists import P, Q, valid
from zeckproof.semantics.play import Turn
from zeckproof.semantics.strategies import all_moves

Team = Sequence[int]


def turned(allies: Sequence[Any]) -> tuple[Any, ...]:
    """`allies[k]` says whether the player k + 1 turns on is on the mover's side. This says the same a turn later."""
    return tuple(ally == allies[0] for ally in (*allies[1:], True))


class Wins(NamedTuple):
    """The tag of a game's `wins`."""

    game: Rewriting


class Winners:
    """These are recursions, so the kernel must be shown, `because`, that every move lowers `size`."""

    def __init__(self, game: Rewriting, size: Term, because: Sequence[Any]) -> None:
        self.game, moves = game, all_moves(game)
        self._moves, self._size, self._because = moves, size, because
        self._legal = valid(P) & moves.move(P, Q)
        self.wins = Turn((P,), (Q,), self._legal, (Q,)).wins(size, because).mark(Wins(game))

    @cache
    def prevails(self, players: int) -> Function:
        allies = tuple(variable(f"ally{k}", BOOL) for k in range(1, players))
        about = """The players form two sides, and ally k says whether the player k turns on is on the mover's. That
        side can force a win: it made the last move, or some move leaves the win to it."""

        def text() -> Term:
            over = ~self._moves.can_move(P) & allies[-1]
            return over | (self._legal & (made(Q, *turned(allies)) == allies[0]))

        made: Function = Function("prevails", (P, *allies), BOOL, text, (Q,), (self._size,), self._because, about=about)
        return made

    @cache
    def forces(self, players: int) -> Function:
        seats = tuple(variable(f"seat{k}", BOOL) for k in range(1, players + 1))
        about = "The players whose seats are marked true can force a win against the rest. Seat 1 is to move."
        body = self.prevails(players)(P, *(seat == seats[0] for seat in seats[1:])) == seats[0]
        return Function("forces", (P, *seats), BOOL, lambda: body, about=about)

    @final
    def can_force(self, team: Team, players: int, position: Like) -> Term:
        if players == 2:
            return self.wins(position) if 1 in team else ~self.wins(position)
        return self.forces(players)(position, *(lift(seat in team) for seat in range(1, players + 1)))

    @final
    def winner_is(self, winner: int | None, teams: Sequence[Team], position: Like) -> Term:
        """That the team of this player can force a win; or with None, that no team can."""
        players = sum(map(len, teams))
        if winner is None:
            return all_of(~self.can_force(team, players, position) for team in teams)
        return self.can_force(next(team for team in teams if winner in team), players, position)
