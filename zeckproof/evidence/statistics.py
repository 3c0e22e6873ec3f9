"""Statistics of the lengths of random games. scipy is imported on first use, and scipy.stats, which is slow, never."""

from dataclasses import dataclass
from functools import cached_property
from math import log, sqrt
from typing import Any, NamedTuple

from zeckproof.errors import SpecError
from zeckproof.solve.sampling.distribution import Distribution

CONFIDENCE = 0.999  # of each interval by itself
DIGITS = 5  # so that the last bits of a float, which may differ between machines, do not show


class Estimate(NamedTuple):
    """A value and its confidence interval."""

    value: float
    low: float
    high: float


class Fit(NamedTuple):
    """The normal law of the length, or of its logarithm, that is likeliest once it is rounded to whole moves.

    `distance` is the greatest gap between its distribution function and that of the game, and `p_value` is that of
    the chi-squared test that there is none. `expected` has the number of games it predicts for each length seen.
    """

    mu: float
    sigma: float
    distance: Estimate
    p_value: float
    expected: tuple[float, ...]


def _estimate(value: float, low: float, high: float) -> Estimate:
    return Estimate(*(round(float(x), DIGITS) for x in (value, low, high)))


@dataclass(frozen=True)
class Sample:
    """Random games from the start for n.

    Each estimate has a `value`, and an interval from `low` to `high`. Those of `mean`, `skewness`, `skewness_of_log`
    and `lognormal_advantage` come from the central limit theorem. The fits `normal` and `lognormal` have `mu`, `sigma`,
    `distance` (with the Dvoretzky–Kiefer–Wolfowitz interval), `p_value` (chi-squared) and the `expected` counts.
    """

    n: int
    games: int
    distribution: Distribution

    @cached_property
    def lengths(self) -> range:
        return range(min(self.distribution.weights), max(self.distribution.weights) + 1)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """How many games have each of the `lengths`."""
        return tuple(int(self.distribution.weights.get(length, 0)) for length in self.lengths)

    @cached_property
    def first_player_wins(self) -> Estimate:
        """With the interval of Clopper and Pearson."""
        from scipy.special import betaincinv

        won = int(self.distribution.first_player_wins * self.games)
        tail = (1 - CONFIDENCE) / 2
        low, high = (betaincinv(k, self.games - k + 1, tail) if k else 0.0 for k in (won, self.games - won))
        return _estimate(won / self.games, low, 1 - high)

    @cached_property
    def mean(self) -> Estimate:
        return self._average(self._lengths)

    @property
    def sd(self) -> float:
        return round(self.distribution.sd, DIGITS)

    @cached_property
    def skewness(self) -> Estimate:
        """Of the length. A normal law has 0."""
        return self._skewness(self._lengths)

    @cached_property
    def skewness_of_log(self) -> Estimate:
        """Of the logarithm of the length. A log-normal law has 0."""
        return self._skewness(self._scale(self._lengths, logarithm=True))

    @cached_property
    def normal(self) -> Fit:
        return self._fit(logarithm=False)

    @cached_property
    def lognormal(self) -> Fit:
        return self._fit(logarithm=True)

    @cached_property
    def lognormal_advantage(self) -> Estimate:
        """The log-likelihood of a game under the log-normal fit, less that under the normal fit (Vuong's test)."""
        import numpy as np

        lognormal = self._chances(self.lognormal.mu, self.lognormal.sigma, logarithm=True)
        return self._average(np.log(lognormal / self._chances(self.normal.mu, self.normal.sigma, logarithm=False)))

    def row(self) -> dict[str, Any]:
        """The chief figures, for a table."""
        return {
            "n": self.n,
            "games": self.games,
            "mean": self.mean.value,
            "sd": self.sd,
            "skewness": self.skewness.value,
            "skewness_of_log": self.skewness_of_log.value,
            "normal_distance": self.normal.distance.value,
            "lognormal_distance": self.lognormal.distance.value,
            "lognormal_advantage": self.lognormal_advantage.value,
        }

    def histogram(self) -> dict[str, Any]:
        """The games of each length, the two fits and the intervals, for a report to plot."""
        fits = {"normal": self.normal._asdict(), "lognormal": self.lognormal._asdict()}
        estimates = {key: getattr(self, key) for key in ("mean", "skewness", "skewness_of_log", "lognormal_advantage")}
        return {"n": self.n, "games": self.games, "lengths": self.lengths, "counts": self.counts, **fits, **estimates}

    @cached_property
    def _lengths(self) -> Any:
        import numpy as np

        return np.array(self.lengths, float)

    def _scale(self, lengths: Any, logarithm: bool) -> Any:
        import numpy as np

        if len(self.lengths) < 2:
            raise SpecError(f"every game at n = {self.n} has {self.lengths[0]} moves, so there is no law to fit")
        return np.log(lengths) if logarithm else lengths

    def _mean(self, values: Any) -> float:
        return float(values @ self.counts) / self.games

    def _average(self, values: Any) -> Estimate:
        """The mean over the games of a function of the length, with the interval of the central limit theorem."""
        from scipy.special import ndtri

        mean = self._mean(values)
        margin = ndtri((1 + CONFIDENCE) / 2) * sqrt(self._mean((values - mean) ** 2) / self.games)
        return _estimate(mean, mean - margin, mean + margin)

    def _standard(self, values: Any) -> tuple[float, float]:
        mean = self._mean(values)
        return mean, sqrt(self._mean((values - mean) ** 2))

    def _skewness(self, values: Any) -> Estimate:
        mean, sd = self._standard(self._scale(values, logarithm=False))
        z = (values - mean) / sd
        # The added terms average to 0. They carry the error of the mean and the sd into the interval (delta method).
        return self._average(z**3 - 3 * z - 1.5 * self._mean(z**3) * (z**2 - 1))

    def _edges(self, mu: float, sigma: float, logarithm: bool) -> tuple[Any, Any]:
        """In standard units, the ends of the interval that rounds to each length."""
        low, high = ((self._scale(self._lengths + half, logarithm) - mu) / sigma for half in (-0.5, 0.5))
        return low, high

    def _chances(self, mu: float, sigma: float, logarithm: bool) -> Any:
        import numpy as np
        from scipy.special import ndtr

        low, high = self._edges(mu, sigma, logarithm)
        return np.maximum(np.where(low > 0, ndtr(-low) - ndtr(-high), ndtr(high) - ndtr(low)), 1e-300)

    def _fit(self, logarithm: bool) -> Fit:
        import numpy as np
        from scipy.optimize import minimize
        from scipy.special import chdtrc, ndtr

        centre, spread = self._standard(self._scale(self._lengths, logarithm))

        def law(x: Any) -> tuple[float, float]:
            return float(centre + x[0] * spread), float(spread * np.exp(x[1]))

        def surprise(x: Any) -> float:
            return -self._mean(np.log(self._chances(*law(x), logarithm)))

        mu, sigma = law(minimize(surprise, [0.0, 0.0], method="BFGS", options={"gtol": 1e-7}).x)
        low, high = self._edges(mu, sigma, logarithm)
        fitted = ndtr(np.append(low[0], high))
        seen = np.append(0, np.cumsum(self.counts)) / self.games
        gap = float(np.abs(fitted - seen).max())
        # Dvoretzky, Kiefer and Wolfowitz: the sample is this near the game's own law, whatever was fitted.
        margin = sqrt(log(2 / (1 - CONFIDENCE)) / (2 * self.games))
        expected = self.games * self._chances(mu, sigma, logarithm)
        cuts = np.flatnonzero(expected >= 5)[1:]  # each tail is pooled with the last length that expects 5 games
        wanted, got = (self.games * np.diff([0, *share[cuts], 1]) for share in (fitted, seen))
        p_value = chdtrc(max(1, len(got) - 3), ((got - wanted) ** 2 / wanted).sum())
        return Fit(
            round(mu, DIGITS),
            round(sigma, DIGITS),
            _estimate(gap, max(0.0, gap - margin), min(1.0, gap + margin)),
            float(f"{p_value:.2g}"),
            tuple(expected.round(1).tolist()),
        )
