"""Every claim about the talk's other games. Importing a module states its claim, or gives its proof."""

from importlib import import_module

from .notation import spec

# In the order of the talk.
MODULES = ("tic_tac_toe",)

for module in MODULES:
    import_module(f"{__package__}.{module}")

__all__ = ["spec"]
