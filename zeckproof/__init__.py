"""Machine-checks the mathematics of Zeckendorf games.

The public API is what `__all__` names here, in `zeckproof.checks` and in `zeckproof.logic`.
`zeckproof.prelude` holds all three.
"""

import os

from zeckproof.claims.findings import counterexample, observed
from zeckproof.claims.game import Game
from zeckproof.claims.loading import load_game
from zeckproof.claims.move_game import MoveGame
from zeckproof.claims.recurrences import recurrence_game
from zeckproof.claims.runner import verify
from zeckproof.claims.spec import Spec
from zeckproof.errors import ZeckproofError
from zeckproof.games.derived import accelerated_rules, black_hole_rules, reversed_rules
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Move
from zeckproof.games.rules import Position, Rule, indices, rule
from zeckproof.games.strategies import Strategy, anywhere, leftmost, rightmost
from zeckproof.report import prompt
from zeckproof.report.graph.formats import game_graph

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
    "accelerated_rules",
    "anywhere",
    "black_hole_rules",
    "counterexample",
    "game_graph",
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

prompt.install()

# Installed, specs/ lies inside this package. In a checkout it lies beside it.
if not os.path.isdir(os.path.join(__path__[0], "specs")):
    __path__.append(os.path.dirname(__path__[0]))
