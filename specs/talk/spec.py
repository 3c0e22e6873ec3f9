"""Every claim about the talk's other games."""

from zeckproof import Spec

from . import (
    bidding_tic_tac_toe,
    coins_on_a_line,
    devilish_coins,
    dot_game,
    fibonacci_tiling,
    line_game,
    plrs_summand_minimal,
    prime_heaps,
    proofs,  # noqa: F401 (each lemma gets its proof)
    rectangle_game,
    summand_minimal,
    tic_tac_toe,
    triangle_game,
    zombie_perimeter,
    zombie_threshold,
)

# In the order of the talk.
TOPICS = (
    tic_tac_toe,
    bidding_tic_tac_toe,
    rectangle_game,
    zombie_perimeter,
    zombie_threshold,
    fibonacci_tiling,
    triangle_game,
    line_game,
    summand_minimal,
    plrs_summand_minimal,
    dot_game,
    coins_on_a_line,
    devilish_coins,
    prime_heaps,
)


def build() -> Spec:
    spec = Spec("talk")
    spec.title = "From Zombies to Fibonaccis (S. J. Miller, 2018)"
    for topic in TOPICS:
        topic.claims(spec)
    return spec
