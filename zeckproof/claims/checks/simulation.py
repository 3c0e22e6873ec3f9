"""Evidence about limits, from random games and from numerics. It can support a conjecture, and never settles one.

When the data speak against a claim the verdict is `unknown`: a sample is no counterexample to a limit.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from zeckproof.claims.checks.fitting import CONFIDENCE, Sample
from zeckproof.claims.checks.sampling import SEED
from zeckproof.claims.checks.search import outcome_of
from zeckproof.claims.findings import Check, Finding, Outcome, Verdict
from zeckproof.errors import SpecError
from zeckproof.games.protocol import AnyGame
from zeckproof.solve.sampling import random_play
from zeckproof.solve.solvable import AnySolvable

FEWEST_GAMES = 100  # for intervals that lean on the central limit theorem


def _finding(outcome: Outcome, sizes: Iterable[int], games: int | None = None) -> Finding:
    data = dict(outcome.data)
    summary = str(data.pop("summary", ""))
    return Finding(
        Verdict.TESTED if outcome else Verdict.UNKNOWN,
        ("simulation",),
        summary if outcome else "; ".join(filter(None, ["the data speak against it", summary])),
        {"n": {"values": list(sizes)}},
        samples=games,
        seed=SEED if games else None,
        data=data | {"confidence": CONFIDENCE} if games else data,
    )


@lru_cache(maxsize=32)
def _sample(game: AnyGame, n: int, games: int) -> Sample:
    return Sample(n, games, random_play.sample(game, game.start(n), games, SEED))


class Simulated(Check):
    ceiling = Verdict.TESTED

    def __init__(
        self, game: AnySolvable, holds: Callable[..., object], games: Mapping[int, int], deep: Mapping[int, int]
    ) -> None:
        self.game, self.holds, self.games, self.deep = game, holds, games, deep

    def run(self, deep: bool) -> Finding:
        plan = dict(sorted((self.deep if deep else self.games).items()))
        samples = [_sample(self.game.playable, n, games) for n, games in plan.items()]
        return _finding(outcome_of(self.holds, samples), plan, sum(plan.values()))


class Measured(Check):
    ceiling = Verdict.TESTED

    def __init__(self, holds: Callable[..., object], sizes: Sequence[int], deep: Sequence[int]) -> None:
        self.holds, self.sizes, self.deep = holds, sizes, deep

    def run(self, deep: bool) -> Finding:
        sizes = self.deep if deep else self.sizes
        return _finding(outcome_of(self.holds, sizes), sizes)


def _are_at_least(least: int, values: Iterable[object]) -> bool:
    return bool(listed := list(values)) and all(type(value) is int and value >= least for value in listed)


def simulated(
    game: AnySolvable,
    holds: Callable[[Sequence[Sample]], object],
    *,
    games: Mapping[int, int],
    deep: Mapping[int, int] | None = None,
) -> Check:
    """Call `holds` on a `Sample` of random games for each n, in ascending order. `games` says how many for each."""
    for plan in (games, games if deep is None else deep):
        if not (isinstance(plan, Mapping) and _are_at_least(1, plan) and _are_at_least(FEWEST_GAMES, plan.values())):
            raise SpecError(f"give each n at least {FEWEST_GAMES} games, as in games={{50: 10_000, 150: 10_000}}")
    return Simulated(game, holds, games, deep or games)


def measured(holds: Callable[[Sequence[int]], object], *, n: Iterable[int], deep: Iterable[int] | None = None) -> Check:
    """Call `holds` once on all the values of n, in ascending order, to judge a trend."""
    usual = list(n) if isinstance(n, Iterable) else []
    wider = usual if deep is None else list(deep) if isinstance(deep, Iterable) else []
    if not (_are_at_least(1, usual) and _are_at_least(1, wider)):
        raise SpecError("list the values of n to measure, as in n=[100, 1000, 10_000]")
    return Measured(holds, sorted(usual), sorted(wider))
