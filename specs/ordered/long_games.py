"""Conjecture 1.7 and Remark 3.1: how long the Long Game Strategy lasts."""

from collections.abc import Sequence
from itertools import pairwise
from math import log
from statistics import linear_regression

from zeckproof.prelude import *

from .conjecture import from_any_position, lgs_is_longest
from .game import LGS, game

PHI = (1 + 5**0.5) / 2


def lasts_as_long_as_any_game(n: int) -> object:
    longest, moves = game.longest(n, engine="counts"), game.count_moves(n, LGS)
    return observed(moves == longest, longest=longest, lgs=moves)


def in_every_order_of_switches(n: int) -> bool:
    """The same with no counting game: every LGS game is played out, and M(n) comes from the reference solver."""
    positions, moves, lengths = {game.start(n)}, 0, set()
    while positions:
        options = [LGS.successors(position) for position in positions]
        if not all(options):
            lengths.add(moves)
        positions, moves = {option for some in options for option in some}, moves + 1
    return lengths == {game.longest(n, engine="reference")}


def ratio_rises_within_bounds(sizes: Sequence[int]) -> object:
    moves = [game.count_moves(n, LGS) for n in sizes]
    shortfalls = [(n * n - 2 * made) / (2 * n) for n, made in zip(sizes, moves, strict=True)]
    logarithms = [log(n, PHI) for n in sizes]
    ratios = [shortfall / logarithm for shortfall, logarithm in zip(shortfalls, logarithms, strict=True)]
    slope, intercept = linear_regression(logarithms, shortfalls)
    return observed(
        all(0.4 < a < b < 1 for a, b in pairwise(ratios)) and 0.71 < slope < 0.73,
        summary=f"the ratio goes from {ratios[0]:.3f} to {ratios[-1]:.3f}, and the slope is {slope:.3f}",
        rows=[
            {"n": n, "moves": made, "shortfall_over_n": round(shortfall, 5), "ratio": round(ratio, 5)}
            for n, made, shortfall, ratio in zip(sizes, moves, shortfalls, ratios, strict=True)
        ],
        slope=round(slope, 5),
        intercept=round(intercept, 5),
    )


def claims(spec: Game) -> None:
    spec.state(
        "lgs-is-longest",
        """The Long Game Strategy (LGS) lasts M(n) moves, for every n and in whatever order it switches. From any other
        position too, no game is longer than one of the LGS. The proof follows the exchange argument of
        the-omega-institute/trureturing.""",
        by=[lgs_is_longest, from_any_position],
        support=[
            exhaustive(lasts_as_long_as_any_game, n=range(1, 101), deep=range(1, 201)),
            exhaustive(in_every_order_of_switches, n=range(1, 19), deep=range(1, 22)),
        ],
        source="Conjecture 1.7",
        new=True,
        latex=r"\mathrm{LGS}(n) = M(n)",
    )
    spec.state(
        "lgs-constant",
        """The ratio (n²/2 − LGS(n)) / (n·log_φ n) lies between 0.4 and 1 at each power of ten measured, from n = 1000
        on. It is still rising at the last. Its limit is better read from the slope of (n²/2 − LGS(n))/n against log_φ
        n, which is between 0.71 and 0.73.""",
        by=measured(ratio_rises_within_bounds, n=[10**k for k in range(3, 9)], deep=[10**k for k in range(3, 19)]),
        source="Remark 3.1, Figure 4",
        latex=r"0.4 < \frac{n^2/2 - \mathrm{LGS}(n)}{n \log_\varphi n} < 1",
    )
