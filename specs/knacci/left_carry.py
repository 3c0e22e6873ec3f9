"""A strategy that seems to be longest where the LGS is not: it carries on the left, so the new term has far to go."""

from collections.abc import Sequence
from functools import partial

from zeckproof.prelude import *

from .tables import small

# For (k, c): the moves over n², under the left-carry strategy and under the LGS.
CONSTANTS = {(3, 1): (0.41195, 0.32390), (4, 1): (0.34877, 0.27965), (5, 1): (0.33664, 0.26330)}


def is_longest(game: Game, strategy: str, n: int) -> object:
    moves, longest = game.count_moves(n, strategy), game.longest(n)
    return observed(moves == longest, moves=moves, longest=longest)


def near(game: Game, constants: Sequence[float], sizes: Sequence[int]) -> object:
    ratios = [[game.count_moves(n, strategy) / n**2 for strategy in ("left-carry", "long")] for n in sizes]
    return observed(
        all(abs(ratio - constant) < 1e-5 for row in ratios for ratio, constant in zip(row, constants, strict=True)),
        summary=f"the last ratios are {ratios[-1][0]:.7f} and {ratios[-1][1]:.7f}",
        rows=[{"n": n, "left_carry": round(a, 9), "lgs": round(b, 9)} for n, (a, b) in zip(sizes, ratios, strict=True)],
    )


def claims(game: Game, k: int, c: int) -> None:
    game.state(
        "left-carry-is-longest",
        """No game is longer than one that takes the first available of: any switch; the leftmost carry of ones; the
        rightmost split; the leftmost other carry; the leftmost merge.""",
        by=exhaustive(
            lambda n: is_longest(game, "left-carry", n), n=small(game, 50_000), deep=small(game, 100_000_000)
        ),
        source="Conjecture 1.7, mended",
        new=True,
    )
    if constants := CONSTANTS.get((k, c)):
        game.state(
            "quadratic-constant",
            f"""At each large n measured, the left-carry strategy lasts {constants[0]:.5f}·n² moves and the LGS
            {constants[1]:.5f}·n², each to within 0.00001·n².""",
            by=measured(partial(near, game, constants), n=[10**7, 10**8], deep=[10**power for power in range(7, 15)]),
            new=True,
        )
