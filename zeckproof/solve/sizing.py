"""Size a job up and choose its solver, or refuse it. Nothing is solved here: winners.py follows the route."""

from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, get_args

from zeckproof.errors import InputError, TooLarge
from zeckproof.games.protocol import AnyGame
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import memory, sweep
from zeckproof.solve.counting.counts import multisets_of
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import TWO_PLAYERS, Teams
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep import LOCAL, Resources

Engine = Literal["auto", "reference", "fast"]

FEW = 2500  # positions that the reference solver settles in a small part of the time that numba takes to load
SWEPT_FOR_ONE = 1_000_000  # so that finding out whether a start reaches few positions costs little beside the sweep
LARGEST_COUNTED = 2000  # past this total, the count for this total stands in as a lower bound


class Route(NamedTuple):
    """A question, and the sweep that will answer it; or else about how many positions a search will meet."""

    game: AnyGame
    start: Any
    measure: Measure
    teams: Teams
    job: sweep.Job | None = None
    resources: Resources = LOCAL
    positions: int | None = None
    over: bool = False  # the start is known to have no move

    @property
    def engine(self) -> str:
        return "fast" if self.job else "reference"


def choose(
    game: AnyGame,
    start: Any,
    measure: Measure = "normal",
    engine: Engine = "auto",
    teams: Teams = TWO_PLAYERS,
    resources: Resources = LOCAL,
) -> Route:
    """Raises for a job that the engine does not serve, or that does not fit."""
    if engine not in get_args(Engine):
        raise InputError(f"there is no engine {engine!r}; choose from {', '.join(get_args(Engine))}")
    if engine == "reference" and resources != LOCAL:
        raise InputError("--checkpoint and --scheduler are for the fast solver, not for --engine reference")
    if engine == "fast" or resources != LOCAL:
        sweep.require(job := sweep_job(game, start, measure, teams), resources)
        return Route(game, start, measure, teams, job, resources)
    if _is_over(game, start):
        return Route(game, start, measure, teams, over=True)
    if engine == "auto":
        with suppress(sweep.Unserved):
            if _worth_sweeping(job := sweep_job(game, start, measure, teams)):
                return Route(game, start, measure, teams, job)
    return Route(game, start, measure, teams, positions=_require_room(game, start))


def _is_over(game: AnyGame, start: Any) -> bool:
    """Whether the start is a run of equal terms with no move. A run as long as the widest rule has the same moves."""
    if not isinstance(game, Rewriting) or not start or start.count(start[0]) < len(start):
        return False
    return not game.successors(start[: max(len(rule.left) for rule in game.rules)])


def sweep_job(game: AnyGame, start: Any, measure: Measure, teams: Teams = TWO_PLAYERS) -> sweep.Job:
    if not isinstance(game, Rewriting):
        raise sweep.Unserved("it is for games given by rules")
    if teams != TWO_PLAYERS:
        raise sweep.Unserved("it is for two players")
    return sweep.Job(game, start, measure)


def _worth_sweeping(job: sweep.Job) -> bool:
    if job.size <= FEW:
        return False
    try:
        sweep.require(job)
    except TooLarge as refusal:
        # The start may reach few of these positions, unless it holds a run of ones that is too much by itself.
        ones = max((tuple(run) for index, run in groupby(job.start) if index == 1), default=())
        try:
            _require_room(job.game, ones)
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


def positions_of_total(game: Rewriting, total: int) -> int:
    """How many lists, or multisets, of terms have this total value."""
    parts = [game.sequence(index) for index in game.sequence.indices_up_to(total)]
    if not game.ordered:
        return multisets_of(parts, total)[-1][-1]
    ways = [1]
    for n in range(1, total + 1):
        ways.append(sum(ways[n - part] for part in parts if part <= n))
    return ways[total]


@cache
def _reaches_most(game: Rewriting) -> bool:
    """Whether games from a few ones reach most positions of their total, so that counting those is an estimate."""
    n = next((n for n in range(2, 60) if positions_of_total(game, n * game.sequence(1)) > 300), 60)
    return 2 * len(explore(game, (1,) * n, len)) > positions_of_total(game, n * game.sequence(1))


def expected_positions(game: AnyGame, start: Any) -> int | None:
    """About how many positions a search from `start` meets, if that can be told without searching."""
    if not isinstance(game, Rewriting) or set(start) != {1} or len(start) < 12 or not _reaches_most(game):
        return None
    return min(positions_of_total(game, min(game.value(start), LARGEST_COUNTED)), 10**30)


def _require_room(game: AnyGame, start: Any) -> int | None:
    if (positions := expected_positions(game, start)) is not None:
        cut = positions == 10**30 or len(start) > LARGEST_COUNTED
        job = f"searching {'more than' if cut else 'the'} {positions:.3g} positions for n = {len(start)}"
        # A tuple and its entry in a dict that is being doubled. Positions have about half the terms of n ones.
        memory.require(positions * (200 + 4 * len(start)), job, at_least=cut)
    return positions
