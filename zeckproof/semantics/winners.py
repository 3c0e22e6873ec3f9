"""Who can force a win in a game by rules, between two players or among several.

Whoever moves last wins. In misère play, whoever has no move wins.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, final

from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import BOOL, Like, Term, all_of
from zeckproof.semantics.lists import P, Q, valid
from zeckproof.semantics.play import Turn
from zeckproof.semantics.players import Forcing
from zeckproof.semantics.strategies import all_moves

Team = Sequence[int]


class Wins(NamedTuple):
    """The tag of a game's `wins`, in normal play."""

    game: Rewriting


class Winners:
    """These are recursions, so the kernel must be shown, `because`, that every move lowers `size`."""

    def __init__(self, game: Rewriting, size: Term, because: Sequence[Any], misere: bool) -> None:
        self.game, self.is_misere = game, misere
        moves = all_moves(game)
        legal = valid(P) & moves.move(P, Q)
        self.forcing = Forcing(legal, moves.can_move(P), size, because, misere=misere)
        if misere:
            self.wins = _wins_misere(legal, moves.can_move(P), size, because)
        else:
            self.wins = Turn((P,), (Q,), legal, (Q,)).wins(size, because)._mark(Wins(game))

    @final
    def can_force(self, team: Team, players: int, position: Like) -> Term:
        if players == 2:
            return self.wins(position) if 1 in team else ~self.wins(position)
        return self.forcing.forces(position, list(team), players)

    @final
    def winner_is(self, winner: int | None, teams: Sequence[Team], position: Like) -> Term:
        """That the team of this player can force a win; or with None, that no team can."""
        players = sum(map(len, teams))
        if winner is None:
            return all_of(~self.can_force(team, players, position) for team in teams)
        return self.can_force(next(team for team in teams if winner in team), players, position)


def _wins_misere(legal: Term, can_move: Term, size: Term, because: Sequence[Any]) -> Function:
    about = """The player to move can force a win in misère play: there is no move, or some move leaves a position
    from which the opponent cannot."""

    def text() -> Term:
        return ~can_move | (legal & ~wins(Q))

    wins: Function = Function("wins_misere", (P,), BOOL, text, (Q,), (size,), because, about=about)
    return wins
