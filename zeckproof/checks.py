"""The kinds of evidence that a claim can be given, other than a lemma. docs/how-to/claims.md explains them."""

from zeckproof.evidence.algebra.asymptotics import asymptotic, logarithm
from zeckproof.evidence.algebra.identities import algebra
from zeckproof.evidence.contracts import move_contract
from zeckproof.evidence.sampling import sampled, sampled_games, sampled_moves
from zeckproof.evidence.search import exhaustive
from zeckproof.evidence.simulation import measured, simulated
from zeckproof.evidence.statistics import Sample
from zeckproof.study.claimed_winner import eventual_winner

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
