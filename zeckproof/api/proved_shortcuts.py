"""Which shortcuts may answer by default: the built-in ones, on the very game that they were proved for."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from importlib import import_module

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.strategies import Strategy


def whole_fingerprint(game: Rewriting, strategies: Mapping[str, Strategy]) -> str:
    """Of the sequence, the rules, whether games start from n ones, and the strategies."""
    parts = [game.fingerprint, [rule.name for rule in game.rules], game.starts is None]
    parts += [(name, [(p.where, p.rules) for p in strategy.priorities]) for name, strategy in strategies.items()]
    return sha256(repr(parts).encode()).hexdigest()[:16]


def is_proved_for(game: Rewriting, strategies: Mapping[str, Strategy], function: Callable[..., object]) -> bool:
    """A copy of a built-in function is in another module, and may have been edited."""
    proved = import_module("zeckproof.specs").PROVED_SHORTCUTS  # by name: the engine does not depend on the specs
    return getattr(function, "__module__", None) in proved.get(whole_fingerprint(game, strategies), ())
