"""Every claim about the ordered game. Importing a module states its claims, or gives their proofs."""

from importlib import import_module
from importlib.util import find_spec

from .game import game

# In the order of the paper.
TOPICS = (
    "termination",
    "decomposition",
    "shortest",
    "repetition",
    "lower_bound",
    "upper_bounds",
    "asymptotics",
    "long_games",
    "winners",
    "random_play",
    "rank",
    "counting",
    "sharp_constant",
    "exhibits",
)

for prefix in ("", "proofs."):
    for topic in TOPICS:
        if find_spec(f"{__package__}.{prefix}{topic}"):
            import_module(f"{__package__}.{prefix}{topic}")

__all__ = ["game"]
