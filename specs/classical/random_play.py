"""The talk's conjecture on games in which each legal move is equally likely.

No sample shows a limit, so the claim says what the samples do show. Intervals have 99.9% confidence.
"""

from collections.abc import Sequence

from zeckproof.prelude import *

from .game import game

GAMES = {60: 100_000, 200: 40_000, 600: 20_000}
DEEP = {60: 1_000_000, 200: 400_000, 600: 200_000, 2000: 100_000}


def is_nearly_gaussian(samples: Sequence[Sample]) -> object:
    least, largest = samples[0], samples[-1]
    return observed(
        all(s.normal.distance.high < 0.03 for s in samples)
        and least.skewness.low > 0
        and max(largest.skewness.high, -largest.skewness.low) < least.skewness.low,
        summary="the skewness is " + ", ".join(f"{s.skewness.value:.2f} at n = {s.n}" for s in samples),
        rows=[sample.row() for sample in samples],
        histograms=[sample.histogram() for sample in samples],
    )


def claims(spec: Game) -> None:
    spec.state(
        "random-length-is-gaussian",
        """With each legal move equally likely, the length of the game is conjectured to tend to a Gaussian law. At each
        n sampled, its law is within 0.03, in Kolmogorov distance, of a Gaussian rounded to whole moves. At n = 60 it is
        not Gaussian, being skewed to the right; at the largest n the skewness is nearer to 0.""",
        by=simulated(game, is_nearly_gaussian, games=GAMES, deep=DEEP),
        source="the talk, which shows 9,999 games at n = 60",
        latex=r"\Pr(L \leq k) \approx \Phi\left(\frac{k + 1/2 - \mu}{\sigma}\right)",
    )
