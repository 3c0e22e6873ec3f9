"""Every claim about the talk's other games. Importing a module states its claim, or gives its proof."""

from importlib import import_module
from importlib.util import find_spec

from .notation import spec

# In the order of the talk.
TOPICS = (
    "tic_tac_toe",
    "bidding_tic_tac_toe",
    "rectangle_game",
    "zombie_perimeter",
    "zombie_threshold",
    "fibonacci_tiling",
    "triangle_game",
    "line_game",
    "summand_minimal",
    "plrs_summand_minimal",
    "dot_game",
    "coins_on_a_line",
    "devilish_coins",
    "prime_heaps",
)

for topic in TOPICS:
    import_module(f"{__package__}.{topic}")
    if find_spec(proof := f"{__package__}.proofs.{topic}"):
        import_module(proof)

__all__ = ["spec"]
