"""The kinds of evidence that a claim can be given, other than a lemma. docs/specs.md explains them."""

from zeckproof.checks.contracts import move_contract
from zeckproof.checks.fitting import Sample
from zeckproof.checks.identities import algebra
from zeckproof.checks.sampling import sampled, sampled_games, sampled_moves
from zeckproof.checks.search import exhaustive
from zeckproof.checks.simulation import measured, simulated
from zeckproof.checks.stealing import eventual_winner

__all__ = [
    "Sample",
    "algebra",
    "eventual_winner",
    "exhaustive",
    "measured",
    "move_contract",
    "sampled",
    "sampled_games",
    "sampled_moves",
    "simulated",
]
