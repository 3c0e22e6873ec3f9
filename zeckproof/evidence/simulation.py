"""Evidence about limits, from random games and from numerics. It can support a conjecture, and never settles one.

When the data speak against a claim the verdict is `unknown`: a sample is no counterexample to a limit.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from zeckproof.errors import SpecError
from zeckproof.evidence.sampling import SEED
from zeckproof.evidence.search import outcome_of
from zeckproof.evidence.statistics import CONFIDENCE, Sample
from zeckproof.games.protocol import AnyGame
from zeckproof.kernel.values import integers
from zeckproof.solve.sampling import random_play
from zeckproof.verdicts.as_stated import as_stated
from zeckproof.verdicts.findings import Check, Finding, Outcome, Verdict

FEWEST_GAMES = 100  # for intervals that lean on the central limit theorem


class IsPlayed(Protocol):
    """A game of any kind, as this check sees it."""

    @property
    def _playable(self) -> AnyGame: ...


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
        self, game: AnyGame, holds: Callable[..., object], games: Mapping[int, int], deep: Mapping[int, int]
    ) -> None:
        self.game = self.about = game
        self.holds, self.games, self.deep = holds, games, deep

    def run(self, deep: bool) -> Finding:
        plan = self.deep if deep else self.games
        samples = [_sample(self.game, n, games) for n, games in plan.items()]
        return _finding(outcome_of(self.holds, samples), plan, sum(plan.values()))


class Measured(Check):
    ceiling = Verdict.TESTED

    def __init__(self, holds: Callable[..., object], sizes: Sequence[int], deep: Sequence[int]) -> None:
        self.holds, self.sizes, self.deep = holds, sizes, deep

    def run(self, deep: bool) -> Finding:
        sizes = self.deep if deep else self.sizes
        return _finding(outcome_of(self.holds, sizes), sizes)


def _sizes(values: object) -> list[int]:
    if not (sizes := sorted(integers(values, "the values of n", least=1))):
        raise SpecError("list the values of n, as in n=[100, 1000, 10_000]")
    return sizes


def _plan(games: object) -> dict[int, int]:
    if (
        not isinstance(games, Mapping)
        or min(integers(games.values(), "the numbers of games"), default=0) < FEWEST_GAMES
    ):
        raise SpecError(f"give each n at least {FEWEST_GAMES} games, as in games={{50: 10_000, 150: 10_000}}")
    return {n: int(games[n]) for n in _sizes(games)}


def simulated(
    game: IsPlayed,
    holds: Callable[[Sequence[Sample]], object],
    *,
    games: Mapping[int, int],
    deep: Mapping[int, int] | None = None,
) -> Check:
    """Call `holds` on a `Sample` of random games for each n, in ascending order. `games` says how many for each.

    The seed is fixed, and `deep` gives the plan for --deep. If `holds` is true the verdict is `tested`, and otherwise
    `unknown`. A `summary=` given to `observed` is printed under the verdict, and the rest goes into the evidence.

    >>> from zeckproof import load_game
    >>> check = simulated(load_game("classical"), lambda samples: samples[0].mean.low > 17, games={20: 200})
    >>> print(check.run(deep=False).verdict)
    tested
    """
    return Simulated(game._playable, as_stated(holds), _plan(games), _plan(games if deep is None else deep))


def measured(holds: Callable[[Sequence[int]], object], *, n: Iterable[int], deep: Iterable[int] | None = None) -> Check:
    """Call `holds` once on all the values of n, in ascending order, to judge a trend.

    >>> print(measured(lambda sizes: 1 / sizes[-1] < 0.01, n=[10, 1000]).run(deep=False).verdict)
    tested
    """
    usual = _sizes(n)
    return Measured(as_stated(holds), usual, usual if deep is None else _sizes(deep))
