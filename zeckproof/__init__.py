"""Machine-checks the mathematics of Zeckendorf games.

The public API is what `__all__` names here, in `zeckproof.checks` and in `zeckproof.logic`.
"""

from zeckproof.checks.findings import counterexample, observed
from zeckproof.errors import ZeckproofError
from zeckproof.game import Game
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Move
from zeckproof.games.rules import Position, Rule, indices, rule
from zeckproof.games.strategies import Strategy, anywhere, leftmost, rightmost
from zeckproof.loading import load_game
from zeckproof.move_game import MoveGame
from zeckproof.runner import verify
from zeckproof.spec import Spec

__all__ = [
    "Game",
    "Move",
    "MoveGame",
    "Position",
    "Recurrence",
    "Rule",
    "Spec",
    "Strategy",
    "ZeckproofError",
    "anywhere",
    "counterexample",
    "indices",
    "leftmost",
    "load_game",
    "observed",
    "rightmost",
    "rule",
    "verify",
]
