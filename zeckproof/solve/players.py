"""Who plays, and on which side."""

from collections.abc import Sequence

from zeckproof.errors import InputError
from zeckproof.kernel.values import integer, integers

MOST_PLAYERS = 100

Teams = tuple[tuple[int, ...], ...]
TWO_PLAYERS: Teams = ((1,), (2,))


def teams_of(players: int | None, teams: Sequence[Sequence[int]] | None) -> Teams:
    """The alliances, with each player in exactly one. Without `teams`, each plays alone."""
    players = None if players is None else integer(players, "players")
    teams = None if teams is None else [integers(team, "a team's players") for team in teams]
    named = sorted(player for team in teams or () for player in team)
    players = players if players is not None else max(named, default=2)
    if not 2 <= players <= MOST_PLAYERS:
        raise InputError(f"a game takes from 2 to {MOST_PLAYERS} players, not {players}")
    if teams is None:
        return tuple((player,) for player in range(1, players + 1))
    if named != list(range(1, players + 1)) or len(teams) < 2 or not all(teams):
        raise InputError(f"put each of the players 1 to {players} in exactly one of two or more teams, as in 1,2/3")
    return tuple(sorted(tuple(sorted(team)) for team in teams))
