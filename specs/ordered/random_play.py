"""Conjecture 3.2: games in which each legal move is equally likely.

No sample shows a limit, so each claim says what the samples do show. Intervals have 99.9% confidence.
"""

from collections.abc import Sequence

from zeckproof.prelude import *

from .game import game

GAMES = {20: 60_000, 50: 40_000, 150: 40_000, 500: 8_000}
DEEP = {20: 400_000, 50: 400_000, 150: 400_000, 500: 200_000, 1500: 100_000}


def is_fair(samples: Sequence[Sample]) -> object:
    exact = {n: game.random_play(n, exact=True).first_player_wins for n in range(1, 13)}
    chances = {sample.n: sample.first_player_wins for sample in samples}
    worst = max(abs(end - 0.5) for chance in chances.values() for end in (chance.low, chance.high))
    return observed(
        all(abs(exact[n] - 0.5) < 0.001 for n in range(8, 13))
        and all(chance.low <= 0.5 <= chance.high for chance in chances.values())
        and worst < 0.04,
        summary=f"every interval lies within {worst:.3f} of 1/2",
        rows=[
            {"n": s.n, "games": s.games, "first_player_wins": chance.value, "low": chance.low, "high": chance.high}
            for s, chance in zip(samples, chances.values(), strict=True)
        ],
        exact=[{"n": n, "first_player_wins": round(float(chance), 8)} for n, chance in exact.items()],
    )


def is_nearly_lognormal(samples: Sequence[Sample]) -> object:
    least, largest = samples[0], samples[-1]
    advantages = ", ".join(f"{s.lognormal_advantage.value:.4f} at n = {s.n}" for s in samples)
    return observed(
        all(s.lognormal.distance.high < 0.04 for s in samples)
        and all(s.lognormal_advantage.low > 0 for s in samples if s.n <= 150)
        and max(least.lognormal.p_value, least.normal.p_value) < 0.001
        and largest.lognormal_advantage.high < least.lognormal_advantage.low
        and largest.sd / largest.mean.value < least.sd / least.mean.value / 2,
        summary=f"the log-normal law leads the normal in log-likelihood a game by {advantages}",
        rows=[sample.row() for sample in samples],
        histograms=[sample.histogram() for sample in samples],
    )


def claims(spec: Game) -> None:
    spec.state(
        "random-play-is-fair",
        """With each legal move equally likely, each player's chance is conjectured to tend to 1/2. The exact chance is
        within 0.001 of 1/2 for 8 ≤ n ≤ 12. At each n sampled, the 99.9% interval for the chance holds 1/2 and lies
        within 0.04 of it.""",
        by=simulated(game, is_fair, games=GAMES, deep=DEEP),
        source="Conjecture 3.2",
        latex=r"\Pr(\mathrm{player\ 1\ wins}) \approx 1/2",
    )
    spec.state(
        "random-length-is-lognormal",
        """The length of a random game is conjectured to tend to a log-normal law. At each n sampled, its law is within
        0.04, in Kolmogorov distance, of a log-normal law rounded to whole moves, and up to n = 150 that fits better
        than a normal law. At n = 20 neither fits exactly. By the largest n the lead of the log-normal law has shrunk,
        and sd/mean has more than halved. The two laws merge as sd/mean tends to 0, so the data do not tell a log-normal
        limit from a normal one.""",
        by=simulated(game, is_nearly_lognormal, games=GAMES, deep=DEEP),
        source="Conjecture 3.2, Figures 2 and 3",
        latex=r"\Pr(L \leq k) \approx \Phi\left(\frac{\ln(k + 1/2) - \mu}{\sigma}\right)",
    )
