"""Who wins a position, by whichever solver serves."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal, get_args

from zeckproof.errors import InputError, TooLarge
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import reference, sweep
from zeckproof.solve.exploring import explore, require_room
from zeckproof.solve.players import TWO_PLAYERS, Teams
from zeckproof.solve.sweep import LOCAL, Measure, Resources

Engine = Literal["auto", "reference", "fast"]

FEW = 2500  # positions that the reference solver settles in a small part of the time that numba takes to load
SWEPT_FOR_ONE = 1_000_000  # so that finding out whether a start reaches few positions costs little beside the sweep


@dataclass(frozen=True)
class Solution:
    """Player 1 moves first. `winner` is the first player of `team`, the side that can force a win, if one can.

    `losing_positions` counts those from which player 1, being to move, could not force a win. Both counts are
    None if the solver went through more positions than can be reached from the start.
    """

    winner: int | None
    team: tuple[int, ...] | None
    positions: int | None
    losing_positions: int | None
    winning_moves: tuple[Position, ...]
    engine: str


def choose(
    game: Rewriting,
    start: Position,
    engine: Engine = "auto",
    what: Measure = "normal",
    teams: Teams = TWO_PLAYERS,
    resources: Resources = LOCAL,
) -> sweep.Job | None:
    """The sweep to run, or None for the reference solver. Raises for a job that neither serves or that does not fit."""
    if engine not in get_args(Engine):
        raise InputError(f"there is no engine {engine!r}; choose from {', '.join(get_args(Engine))}")
    if engine == "reference" and resources != LOCAL:
        raise InputError("--checkpoint and --scheduler are for the fast solver, not for --engine reference")
    if engine == "fast" or resources != LOCAL:
        sweep.require(job := sweep_job(game, start, what, teams), resources)
        return job
    if engine == "auto":
        with suppress(sweep.Unserved):
            if _worth_sweeping(job := sweep_job(game, start, what, teams)):
                return job
    require_room(game, start)
    return None


def sweep_job(game: Rewriting, start: Position, what: Measure, teams: Teams = TWO_PLAYERS) -> sweep.Job:
    if teams != TWO_PLAYERS:
        raise sweep.Unserved("it is for two players")
    return sweep.Job(game, start, what)


def _worth_sweeping(job: sweep.Job) -> bool:
    if job.size <= FEW:
        return False
    try:
        sweep.require(job)
    except TooLarge as refusal:
        # The start may reach few of these positions, unless it holds a run of ones that is too much by itself.
        ones = max((tuple(run) for index, run in groupby(job.start) if index == 1), default=())
        try:
            require_room(job.game, ones)
        except TooLarge:
            raise refusal from None
        return False
    return job.exact or _reaches_more(job.game, job.start, max(FEW, job.size // SWEPT_FOR_ONE))


@lru_cache(maxsize=8)
def _reaches_more(game: Rewriting, start: Position, than: int) -> bool:
    seen, waiting = {start}, [start]
    while waiting and len(seen) <= than:
        fresh = [option for option in game.successors(waiting.pop()) if option not in seen]
        seen.update(fresh)
        waiting += fresh
    return len(seen) > than


def check_size(game: Rewriting, start: Position, engine: Engine = "auto", teams: Teams = TWO_PLAYERS) -> None:
    """Raise now what `solve` would raise for a job that does not fit."""
    choose(game, start, engine, "normal", teams)


def solve(
    game: Rewriting,
    start: Position,
    engine: Engine = "auto",
    misere: bool = False,
    teams: Teams = TWO_PLAYERS,
    resources: Resources = LOCAL,
) -> Solution:
    if job := choose(game, start, engine, "misere" if misere else "normal", teams, resources):
        return _by_sweep(job, resources)
    return _by_reference(game, start, misere) if teams == TWO_PLAYERS else _among_teams(game, start, misere, teams)


def measure(
    game: Rewriting,
    start: Position,
    what: Literal["grundy", "shortest", "longest"],
    engine: Engine = "auto",
    resources: Resources = LOCAL,
) -> int:
    """The start's Grundy value, or the length of its shortest or longest game, by the solver that `choose` names."""
    if job := choose(game, start, engine, what, resources=resources):
        return sweep.run(job, resources).label
    rules = {"grundy": reference.grundy, "shortest": reference.shortest, "longest": reference.longest}
    return explore(game, start, rules[what])[start]


def grundy(game: Rewriting, start: Position, engine: Engine = "auto") -> int:
    return measure(game, start, "grundy", engine)


def _by_sweep(job: sweep.Job, resources: Resources) -> Solution:
    swept = sweep.run(job, resources)
    winner = 1 if swept.label else 2
    positions, losing = (job.size, swept.losing) if job.exact else (None, None)
    moves = tuple(sorted(p for p, wins in swept.options.items() if not wins))
    return Solution(winner, (winner,), positions, losing, moves, "fast")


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
