"""Every claim about the classical game. Importing a module states its claims, or gives their proofs."""

from importlib import import_module
from importlib.util import find_spec

from .game import game

if find_spec(f"{__package__}.random_play"):
    import_module(f"{__package__}.random_play")

__all__ = ["game"]
