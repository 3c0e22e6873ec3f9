"""The kinds of evidence that a claim can be given, other than a lemma. docs/specs.md explains them."""

from zeckproof.claims.checks.asymptotics import asymptotic, logarithm
from zeckproof.claims.checks.contracts import move_contract
from zeckproof.claims.checks.eventual_winner import eventual_winner
from zeckproof.claims.checks.fitting import Sample
from zeckproof.claims.checks.identities import algebra
from zeckproof.claims.checks.sampling import sampled, sampled_games, sampled_moves
from zeckproof.claims.checks.search import exhaustive
from zeckproof.claims.checks.simulation import measured, simulated

__all__ = [
    "Sample",
    "algebra",
    "asymptotic",
    "eventual_winner",
    "exhaustive",
    "logarithm",
    "measured",
    "move_contract",
    "sampled",
    "sampled_games",
    "sampled_moves",
    "simulated",
]
