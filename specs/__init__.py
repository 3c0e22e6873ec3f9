"""The built-in games and specs, by name. Each is imported when it is asked for."""

from collections.abc import Callable, Mapping

from zeckproof import Game, Spec, ZeckproofError

Parameters = Mapping[str, int]


def _takes_none(name: str, parameters: Parameters) -> None:
    if parameters:
        raise ZeckproofError(f"{name} takes no parameters")


def _ordered_game(parameters: Parameters) -> Game:
    from .ordered.game import game

    _takes_none("ordered", parameters)
    return game


def _ordered(parameters: Parameters) -> list[Spec]:
    from .ordered.spec import game

    _takes_none("ordered", parameters)
    return [game]


def _classical_game(parameters: Parameters) -> Game:
    from .classical.game import game

    _takes_none("classical", parameters)
    return game


def _classical(parameters: Parameters) -> list[Spec]:
    from .classical.spec import game

    _takes_none("classical", parameters)
    return [game]


def _talk(parameters: Parameters) -> list[Spec]:
    from .talk.spec import spec

    _takes_none("talk", parameters)
    return [spec]


GAMES: dict[str, Callable[[Parameters], Game]] = {"ordered": _ordered_game, "classical": _classical_game}
SPECS: dict[str, Callable[[Parameters], list[Spec]]] = {"ordered": _ordered, "classical": _classical, "talk": _talk}
