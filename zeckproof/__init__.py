"""Machine-checks the mathematics of Zeckendorf games.

The public API is what `__all__` names here, in `zeckproof.checks` and in `zeckproof.logic`.
`zeckproof.prelude` holds all three.
"""

import os

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame, heap_game
from zeckproof.api.move_game import MoveGame
from zeckproof.api.recurrences import recurrence_game
from zeckproof.api.spec import Spec
from zeckproof.errors import ZeckproofError
from zeckproof.games.derived import accelerated_rules, black_hole_rules, reversed_rules
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Move
from zeckproof.games.rules import Position, Rule, indices, rule
from zeckproof.games.strategies import Strategy, anywhere, leftmost, rightmost
from zeckproof.host.loading import load_game
from zeckproof.host.verification import verify
from zeckproof.report.graph.formats import game_graph
from zeckproof.verdicts.findings import counterexample, observed

__all__ = [
    "Game",
    "HeapGame",
    "Move",
    "MoveGame",
    "Position",
    "Recurrence",
    "Rule",
    "Spec",
    "Strategy",
    "ZeckproofError",
    "accelerated_rules",
    "anywhere",
    "black_hole_rules",
    "counterexample",
    "game_graph",
    "heap_game",
    "indices",
    "leftmost",
    "load_game",
    "observed",
    "recurrence_game",
    "reversed_rules",
    "rightmost",
    "rule",
    "verify",
]

# Installed, specs/ lies inside this package. In a checkout it lies beside it.
if not os.path.isdir(os.path.join(__path__[0], "specs")):
    __path__.append(os.path.dirname(__path__[0]))
