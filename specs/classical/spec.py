"""Every claim about the classical game."""

from zeckproof import Game

from . import (
    decomposition,
    lengths,
    proofs,  # noqa: F401 (each lemma gets its proof)
    random_play,
    termination,
    winners,
)
from .game import classical_game


def build() -> Game:
    spec = classical_game()
    for section in (termination, decomposition, lengths, winners, random_play):  # in the order of the talk
        section.claims(spec)
    return spec
