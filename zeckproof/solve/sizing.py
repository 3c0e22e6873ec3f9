"""Size a job up and choose its solver, or refuse it. Nothing is solved here: winners.py follows the route."""

from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, Literal, NamedTuple, cast, get_args

from zeckproof.errors import InputError, TooLarge, ZeckproofError
from zeckproof.games.heaps import Heaps
from zeckproof.games.protocol import AnyGame
from zeckproof.games.rewriting import LONGEST_START, Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import heap_tables, memory, sweep
from zeckproof.solve.counting.counts import multisets_of
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import TWO_PLAYERS, Teams
from zeckproof.solve.reference import Measure
from zeckproof.solve.sweep import LOCAL, Resources
from zeckproof.solve.walk import walk

Engine = Literal["auto", "reference", "fast"]

FEW = 2500  # positions that the reference solver settles in a small part of the time that numba takes to load
SWEPT_FOR_ONE = 1_000_000  # so that finding out whether a start reaches few positions costs little beside the sweep
COUNTED_BY_SEARCH = 200_000  # multisets: a search takes seconds, and says how many the start reaches
LARGEST_COUNTED = 2000  # past this total, the count for this total stands in as a lower bound


class Route(NamedTuple):
    """A question, and the sweep that will answer it; or else about how many positions a search will meet."""

    game: AnyGame
    start: Any
    measure: Measure
    teams: Teams
    job: sweep.Job | heap_tables.Job | None = None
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
    if isinstance(game, Heaps):
        return _on_heaps(Route(game, start, measure, teams, resources=resources), game, engine)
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


def _on_heaps(route: Route, game: Heaps, engine: Engine) -> Route:
    """A heap game is solved in the play that it declares."""
    if route.resources != LOCAL:
        raise sweep.Unserved("--checkpoint and --scheduler are for games given by rules")
    if game.misere and route.measure == "grundy":
        raise InputError("Grundy values are for normal play, and this game is misère")
    if game.misere and route.measure == "normal":
        route = route._replace(measure="misere")
    job = heap_tables.Job(game, route.start, route.measure)
    served = route.teams == TWO_PLAYERS and route.measure in heap_tables.MEASURES
    if engine == "fast" and not served:
        raise sweep.Unserved("in a heap game it finds winners and Grundy values, for two players")
    if engine == "fast" or (engine == "auto" and served and FEW < job.size <= heap_tables.MOST_CELLS):
        return route._replace(job=job)
    return route


def _is_over(game: AnyGame, start: Any) -> bool:
    """Whether the start is a run of equal terms with no move. A run as long as the widest rule has the same moves."""
    if not isinstance(game, Rewriting) or not game.is_plain or not start or start.count(start[0]) < len(start):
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
    if job.size <= COUNTED_BY_SEARCH and job.measure in ("normal", "misere") and not (job.game.ordered or job.exact):
        return False
    try:
        sweep.require(job)
    except TooLarge as refusal:
        if job.exact:
            raise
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
    return not walk(start, game.successors, than).is_complete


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
def _reaches_most(game: Rewriting, ones: bool) -> bool:
    """Whether games from a few ones, or from the greedy decomposition, reach most positions of their total.

    If so, counting those is an estimate.
    """
    try:
        game.sequence.indices_up_to(max(LARGEST_COUNTED, 60 * game.sequence(1)))
    except TooLarge:  # the terms stay small, so that a total has no end of positions
        return False
    n = next((n for n in range(2, 60) if positions_of_total(game, n * game.sequence(1)) > 300), 60)
    start = (1,) * n if ones else game.sequence.greedy(n)
    return 2 * len(explore(game, start, len)) > positions_of_total(game, game.value(start))


def _is_greedy_start(game: Rewriting, start: Position) -> bool:
    with suppress(ZeckproofError):
        if game.starts and game.sequence(1) == 1 and 60 <= (total := game.value(start)) <= LONGEST_START:
            return start == game.sequence.greedy(total) == game.start(total)
    return False


def expected_positions(game: AnyGame, start: Any) -> int | None:
    """About how many positions a search from `start` meets, if that can be told without searching."""
    if not isinstance(game, Rewriting):
        return None
    ones = set(start) == {1} and len(start) >= 12
    if not (ones or _is_greedy_start(game, start)) or not _reaches_most(game, ones):
        return None
    return min(positions_of_total(game, min(game.value(start), LARGEST_COUNTED)), 10**30)


def _require_room(game: AnyGame, start: Any) -> int | None:
    if (positions := expected_positions(game, start)) is not None:
        n = len(start) if set(start) == {1} else cast(Rewriting, game).value(start)
        cut = positions == 10**30 or n > LARGEST_COUNTED
        job = f"searching {'more than' if cut else 'the'} {positions:.3g} positions for n = {n}"
        # A tuple and its entry in a dict that is being doubled. Positions have about half the terms of n ones.
        memory.require(positions * (200 + 4 * min(n, LARGEST_COUNTED)), job, at_least=cut)
    return positions
