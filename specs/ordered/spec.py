"""Every claim about the ordered game. Importing a module states its claims, or gives their proofs."""

from importlib import import_module

from .game import game

WITH_PROOFS = (
    "termination",
    "decomposition",
    "shortest",
    "repetition",
    "logarithm",
    "lower_bound",
    "upper_bounds",
    "asymptotics",
    "rank",
    "counting",
    "conjecture",
    "sharp_constant",
)
for module in (*WITH_PROOFS, "long_games", "winners", "random_play", "exhibits"):
    import_module(f".{module}", __package__)
for module in WITH_PROOFS:
    import_module(f".proofs.{module}", __package__)

game.arrange(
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
