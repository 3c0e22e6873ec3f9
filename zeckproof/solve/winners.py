"""Who wins a position, by whichever solver serves."""

from dataclasses import dataclass
from typing import Literal

from zeckproof.errors import InputError
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore, require_room
from zeckproof.solve.players import TWO_PLAYERS, Teams

Engine = Literal["auto", "reference", "fast"]


@dataclass(frozen=True)
class Solution:
    """Player 1 moves first. `winner` is the first player of `team`, the side that can force a win, if one can.

    `losing_positions` counts those from which player 1, being to move, could not force a win.
    """

    winner: int | None
    team: tuple[int, ...] | None
    positions: int | None
    losing_positions: int | None
    winning_moves: tuple[Position, ...]
    engine: str


def check_size(game: Rewriting, start: Position, engine: Engine = "auto", teams: Teams = TWO_PLAYERS) -> None:
    """Raise now what `solve` would raise for a job that does not fit."""
    if engine == "fast":
        raise InputError("the fast solver does not serve this game: use --engine reference")
    require_room(game, start)


def solve(
    game: Rewriting,
    start: Position,
    engine: Engine = "auto",
    misere: bool = False,
    teams: Teams = TWO_PLAYERS,
) -> Solution:
    check_size(game, start, engine, teams)
    return _by_reference(game, start, misere) if teams == TWO_PLAYERS else _among_teams(game, start, misere, teams)


def grundy(game: Rewriting, start: Position, engine: Engine = "auto") -> int:
    check_size(game, start, engine)
    return explore(game, start, reference.grundy)[start]


def _by_reference(game: Rewriting, start: Position, misere: bool) -> Solution:
    wins = explore(game, start, reference.mover_wins_misere if misere else reference.mover_wins)
    winner = 1 if wins[start] else 2
    moves = tuple(sorted(p for p in game.successors(start) if not wins[p]))
    return Solution(winner, (winner,), len(wins), len(wins) - sum(wins.values()), moves, "reference")


def _among_teams(game: Rewriting, start: Position, misere: bool, teams: Teams) -> Solution:
    team_of = [k for _, k in sorted((player, k) for k, team in enumerate(teams) for player in team)]
    forced = explore(game, start, reference.team_that_wins(team_of, misere))
    team = None if (k := forced[start][0]) is None else teams[k]
    losing = sum(outcome[0] != team_of[0] for outcome in forced.values())
    moves = tuple(sorted(p for p in game.successors(start) if forced[p][1] == team_of[0]))
    return Solution(team[0] if team else None, team, len(forced), losing, moves, "reference")
