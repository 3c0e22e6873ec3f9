"""The built-in games and specs, by name. Each is built afresh when it is asked for."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from typing import Any

from zeckproof import Game, Spec, ZeckproofError

Parameters = Mapping[str, int]

FIBONACCI = (2, 1)
WIDEST_PLAYED = 200  # c·k, the terms that a merge takes
WIDEST_VERIFIED = 40

VARIANTS = ("reversed", "black-hole", "empty-board", "accelerated", "quilt", "non-constant", "bergman")
HEAPS = ("fibonacci-nim", "wythoff", "nim", "subtraction", "two-row-chomp", "empty-and-divide")
HOLES = {"black-hole": (3, 4, 5), "empty-board": (3, 4)}  # the values of m that `variants` holds
DEEPEST_PLAYED, DEEPEST_VERIFIED = 40, 12  # the index of a hole

# The modules whose shortcuts are proved, for the game with this fingerprint of its rules, start and strategies.
PROVED_SHORTCUTS = {"dffdb014fc7777e2": {f"{__name__}.ordered.game", "zeckproof.api.game"}}


def _member(name: str, parameters: Parameters, widest: int) -> tuple[int, int]:
    """The k and c of a (c, k)-nacci game."""
    for unknown in sorted(parameters.keys() - {"k", "c"}):
        raise ZeckproofError(f"{name} has no parameter {unknown}: it takes k and c, as in {name}:k=3,c=2")
    k, c = parameters.get("k", 2), parameters.get("c", 1)
    if k < 2:
        raise ZeckproofError(f"k counts the terms summed, so it is at least 2, not {k}: Fibonacci is 2, tribonacci 3")
    if c < 1:
        raise ZeckproofError(f"c multiplies each term summed, so it is at least 1, not {c}")
    if c * k > widest:
        limits = f"{WIDEST_PLAYED} for play and {WIDEST_VERIFIED} for proofs"
        raise ZeckproofError(f"a merge of {name}:k={k},c={c} takes c·k = {c * k} terms; the limit is {limits}")
    return k, c


def _game(name: str, parameters: Parameters) -> Game:
    k, c = _member(name, parameters, WIDEST_PLAYED)
    if (k, c) == FIBONACCI:
        game: Game = getattr(import_module(f"{__name__}.{name}.game"), f"{name}_game")()
        return game
    from .knacci.game import ordered_game, unordered_game

    return ordered_game(k, c) if name == "ordered" else unordered_game(k, c)


def _claims(name: str, parameters: Parameters) -> list[Spec]:
    k, c = _member(name, parameters, WIDEST_VERIFIED)
    if (k, c) == FIBONACCI:
        return [import_module(f"{__name__}.{name}.spec").build()]
    from .knacci.members import ordered, unordered

    return [ordered(k, c) if name == "ordered" else unordered(k, c)]


def _knacci(parameters: Parameters) -> list[Spec]:
    if parameters:
        raise ZeckproofError("knacci takes no parameters: for one of its games write ordered:k=3 or classical:k=2,c=2")
    from .knacci.spec import build

    return build()


def _talk(parameters: Parameters) -> list[Spec]:
    if parameters:
        raise ZeckproofError("talk takes no parameters")
    from .talk.spec import build

    return [build()]


def _ordered_non_constant(parameters: Parameters, module: str, function: str) -> Any:
    if parameters:
        raise ZeckproofError("ordered-non-constant takes no parameters")
    return getattr(import_module(f"{__name__}.ordered_non_constant.{module}"), function)()


def _variant(name: str, parameters: Parameters, function: str) -> Any:
    """Call `new_game` or `build` in the variant's file."""
    if name not in HOLES:
        if parameters:
            raise ZeckproofError(f"{name} takes no parameters")
    elif parameters.keys() != {"m"}:
        raise ZeckproofError(f"{name} takes one parameter, the index m of the hole, as in {name}:m=4")
    elif (m := parameters["m"]) < 3:
        raise ZeckproofError(f"m is the index of the hole, and at least two indices lie below it: give m ≥ 3, not {m}")
    elif m > (DEEPEST_VERIFIED if function == "build" else DEEPEST_PLAYED):
        raise ZeckproofError(
            f"{name}:m={m} is past the limit: {DEEPEST_PLAYED} for play, {DEEPEST_VERIFIED} for proofs"
        )
    return getattr(import_module(f"{__name__}.variants.{name.replace('-', '_')}"), function)(**parameters)


def _variants(names: Sequence[str], parameters: Parameters) -> list[Spec]:
    """With no m, a game with a hole stands for those that `variants` holds."""
    if parameters and names[1:]:
        raise ZeckproofError("variants takes no parameters: for one of its games write black-hole:m=4")
    import_module(f"{__name__}.variants.proofs")  # each lemma gets its proof
    members = [(name, given) for name in names for given in ([parameters] if parameters else _held(name))]
    if ("empty-board", {"m": 4}) in members and "black-hole" not in names:  # its winner rests on that game's table
        members.insert(0, ("black-hole", {"m": 4}))
    return [_variant(name, given, "build") for name, given in members]


def _held(name: str) -> list[Parameters]:
    return [{"m": m} for m in HOLES[name]] if name in HOLES else [{}]


def _heap_game(name: str, parameters: Parameters) -> Any:
    if parameters:
        raise ZeckproofError(f"{name} takes no parameters")
    return import_module(f"{__name__}.heaps.{name.replace('-', '_')}").build()


def _heap_games(names: Sequence[str], parameters: Parameters) -> list[Spec]:
    if parameters and names[1:]:
        raise ZeckproofError("heaps takes no parameters")
    return [_heap_game(name, parameters) for name in names]


FAMILIES = ("ordered", "classical")
GAMES: dict[str, Callable[[Parameters], Any]] = {
    **{name: partial(_game, name) for name in FAMILIES},
    **{name: partial(_variant, name, function="new_game") for name in VARIANTS},
    "ordered-non-constant": partial(_ordered_non_constant, module="game", function="new_game"),
    **{name: partial(_heap_game, name) for name in HEAPS},
}
SPECS: dict[str, Callable[[Parameters], list[Spec]]] = {
    **{name: partial(_claims, name) for name in FAMILIES},
    "knacci": _knacci,
    "ordered-non-constant": lambda parameters: [_ordered_non_constant(parameters, "spec", "build")],
    "talk": _talk,
    "variants": partial(_variants, VARIANTS),
    **{name: partial(_variants, [name]) for name in VARIANTS},
    "heaps": partial(_heap_games, HEAPS),
    **{name: partial(_heap_games, [name]) for name in HEAPS},
}
