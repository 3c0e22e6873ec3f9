"""The kinds of evidence that a claim can be given, other than a lemma. docs/specs.md explains them."""

from zeckproof.checks.contracts import move_contract
from zeckproof.checks.identities import algebra
from zeckproof.checks.sampling import sampled, sampled_games, sampled_moves
from zeckproof.checks.search import exhaustive

__all__ = ["algebra", "exhaustive", "move_contract", "sampled", "sampled_games", "sampled_moves"]
