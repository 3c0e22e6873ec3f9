"""Who wins a position, by the route that sizing.py chose."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from zeckproof.games.rewriting import Rewriting
from zeckproof.notation.tables import View, Viewed, cut_in_the_middle, position_cell
from zeckproof.solve import heap_tables, reference, sweep
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import TWO_PLAYERS
from zeckproof.solve.reference import Label
from zeckproof.solve.sizing import Route

MOST_LISTED = 8  # winning moves, at a prompt


@dataclass(frozen=True, repr=False)
class Solution(Viewed):
    """Player 1 moves first. `winner` is the first player of `team`, the side that can force a win, if one can.

    `losing_positions` counts those from which player 1, being to move, could not force a win. Both counts are
    None if the solver went through more positions than can be reached from the start.
    """

    winner: int | None
    team: tuple[int, ...] | None
    positions: int | None
    losing_positions: int | None
    winning_moves: tuple[Any, ...]
    engine: str

    def _view(self) -> View:
        if not self.team:
            caption = "Nobody can force a win."
        elif len(self.team) == 1:
            caption = f"Player {self.winner} can force a win."
        else:
            caption = f"The team of players {', '.join(map(str, self.team))} can force a win."
        if self.positions is not None:
            caption += f" Lost positions: {self.losing_positions:,} of {self.positions:,}."
        rows = [{"winning moves lead to": position_cell(position)} for position in self.winning_moves]
        return View(caption, cut_in_the_middle(rows, MOST_LISTED))


def labels(route: Route) -> dict[Any, int]:
    """The measure of every position that the start reaches, by search."""
    return _search(route, reference.RULES[route.measure])


def _search(route: Route, rule: Callable[[list[Label]], Label]) -> dict[Any, Label]:
    return {route.start: rule([])} if route.over else explore(route.game, route.start, rule, expected=route.positions)


def measure(route: Route) -> int:
    """The start's Grundy value, or the length of its shortest or longest game."""
    if isinstance(route.job, heap_tables.Job):
        return heap_tables.labels_of(route.job, [route.start])[0]
    if route.job:
        return sweep.run(route.job, route.resources).label
    if route.measure in ("shortest", "longest") and isinstance(route.game, Rewriting):
        return _lengths(route._replace(measure="longest"))[route.measure == "longest"]
    return labels(route)[route.start]


@lru_cache(maxsize=256)
def _lengths(route: Route) -> tuple[int, int]:
    """Whoever asks for one length usually asks for the other next, and one search finds both."""
    return _search(route, reference.lengths)[route.start]


def solve(route: Route) -> Solution:
    game, start, teams = route.game, route.start, route.teams
    options = [] if route.over or route.job else game.successors(start)
    job = route.job
    if isinstance(job, heap_tables.Job):
        options = game.successors(start)
        mover_wins, *replies = heap_tables.labels_of(job, [start, *options])
        team, positions, losing = teams[not mover_wins], None, None
        moves = [p for p, wins in zip(options, replies, strict=True) if not wins]
    elif job:
        swept = sweep.run(job, route.resources)
        team = teams[not swept.label]
        positions, losing = (job.size, swept.losing) if job.exact else (None, None)
        moves = [p for p, wins in swept.options.items() if not wins]
    elif teams == TWO_PLAYERS:
        wins = labels(route)
        team, positions, losing = teams[not wins[start]], len(wins), len(wins) - sum(wins.values())
        moves = [p for p in options if not wins[p]]
    else:
        team_of = [k for _, k in sorted((player, k) for k, team in enumerate(teams) for player in team)]
        rule = reference.team_that_wins(team_of, route.measure == "misere")
        forced = _search(route, rule)
        team = () if (k := forced[start][0]) is None else teams[k]
        positions, losing = len(forced), sum(outcome[0] != team_of[0] for outcome in forced.values())
        moves = [p for p in options if forced[p][1] == team_of[0]]
    listed = map(game.labelled, sorted(moves)) if isinstance(game, Rewriting) else moves
    return Solution(team[0] if team else None, team or None, positions, losing, tuple(listed), route.engine)
