"""The proofs that are too long to stand beside their statements."""

from . import (
    coins_on_a_line,
    devilish_coins,
    dot_game,
    prime_heaps,
    rectangle_game,
    triangle_game,
    zombie_perimeter,
    zombie_threshold,
)
