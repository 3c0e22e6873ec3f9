"""Guess a formula for the marked positions of a table. It serves heap games, and games by rules on a few indices."""

from collections.abc import Sequence

from zeckproof.kernel.terms import FALSE, Term
from zeckproof.prover.heaps.fitting.classes import by_residues
from zeckproof.prover.heaps.fitting.covers import by_a_cover
from zeckproof.prover.heaps.fitting.periods import by_a_period
from zeckproof.prover.heaps.tables import Sample


def fitted(heaps: Sequence[Term], sample: Sample, numbers: Sequence[int]) -> list[Term]:
    """Formulas that are true of just the marked positions, the shortest first.

    `numbers` are the constants of the rules, which suggest thresholds and moduli.
    """
    if not sample.marked.any():
        return [FALSE]
    periodic = by_a_period(heaps[0], sample) if len(heaps) == 1 else by_residues(heaps, sample)
    guesses = [periodic, by_a_cover(heaps, sample, numbers)]
    return sorted((guess for guess in guesses if guess is not None), key=_size)


def _size(formula: Term) -> int:
    """How often a heap is written in it."""
    return 1 if formula.op == "var" else sum(map(_size, formula.args))
