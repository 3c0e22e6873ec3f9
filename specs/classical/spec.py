"""Every claim about the classical game. Importing a module states its claims, or gives their proofs."""

from importlib import import_module

from .game import game

# In the order of the talk.
MODULES = ("termination", "decomposition", "winners", "random_play", "proofs.termination", "proofs.decomposition")

for module in MODULES:
    import_module(f"{__package__}.{module}")

__all__ = ["game"]
