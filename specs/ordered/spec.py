"""Every claim about the ordered game."""

from zeckproof import Game

from . import (
    alliances,
    asymptotics,
    counting,
    decomposition,
    exhibits,
    logarithm,
    long_games,
    lower_bound,
    proofs,  # noqa: F401 (each lemma gets its proof)
    random_play,
    rank,
    repetition,
    sharp_constant,
    shortest,
    termination,
    upper_bounds,
    winners,
)
from .game import ordered_game

SECTIONS = (
    termination,
    decomposition,
    shortest,
    repetition,
    logarithm,
    lower_bound,
    upper_bounds,
    asymptotics,
    rank,
    counting,
    sharp_constant,
    long_games,
    winners,
    alliances,
    random_play,
    exhibits,
)


def build() -> Game:
    spec = ordered_game()
    spec.title = "The Ordered Zeckendorf Game (arXiv:2508.20222)"
    spec.note(
        """The paper's formulas were restored from its prose and its authors' public program. They have not been
        compared with the typeset paper or its figures."""
    )
    spec.note(
        """The printed proof of Theorem 1.11 has a gap too: it needs a bound on the number of merges and splits, and
        does not show one. The claim refined-upper-bound supplies it."""
    )
    spec.note(
        """M(n) is the length of the longest game on n. LGS is the paper's Long Game Strategy (Definition 1.6), which
        the formal statements call “long”. φ is the golden ratio."""
    )
    for section in SECTIONS:
        section.claims(spec)
    spec.arrange(
        # The paper's claims.
        "conserves-value",
        "monovariant-decreases",
        "terminates",
        "zeckendorf-theorem",
        "final-position",
        "shortest-game",
        "longest-game-bound",
        "one-repetition",
        "repetition-transitions",
        "repetition-transitions-as-printed",
        "index-is-logarithm",
        "lgs-opening",
        "lgs-lower-bound",
        "refined-upper-bound",
        "asymptotics",
        "lgs-is-longest",
        "lgs-constant",
        "winners",
        "random-play-is-fair",
        "random-length-is-lognormal",
        # Beyond the paper.
        "rank-increases",
        "quarter-upper-bound",
        "longest-by-counts",
        "sharp-constant",
    )
    return spec
