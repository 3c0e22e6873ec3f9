"""What a program can see of zeckproof. released.json holds what these functions gave at commit 2a12efc."""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from zeckproof import anywhere, load_game, verify

HERE = Path(__file__).parent
MODULES = ["zeckproof", "zeckproof.checks", "zeckproof.logic", "zeckproof.cli", "zeckproof.solve.sweep"]
COMMANDS = [
    "verify classical --only sample-games --only root-sum-as-printed",
    "explain ordered/rank-increases",
    "solve 5 --grundy",
    "solve 5 --game classical --players 3 --teams 1,2/3 --misere --engine reference",
    "solve 30 --estimate",
    "lengths --from 5,1,1",
    "play 5 --strategy long",
    "play 5 --strategy random --seed 1 --count",
    "random 5 --games 100 --seed 1",
    "random 5 --exact --distribution",
]


def parameters(function):
    """Their names in order, with a * before those that must be given by name."""
    found = inspect.signature(function).parameters.values()
    named = [p for p in found if p.name != "self" and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return ["*" * (p.kind == p.KEYWORD_ONLY) + p.name for p in named]


def names():
    """Each public name, and each public method of a public class, with its parameters."""
    found = {}
    for module in MODULES:
        for name in import_module(module).__all__:
            value = getattr(import_module(module), name)
            found[f"{module}.{name}"] = []
            if module in MODULES[:3] and (inspect.isfunction(value) or name in ("Game", "MoveGame", "Recurrence")):
                found[f"{module}.{name}"] = parameters(value)
            for method, function in inspect.getmembers(value, inspect.isfunction) if module in MODULES[:3] else ():
                if inspect.isclass(value) and not method.startswith("_"):
                    found[f"{module}.{name}.{method}"] = parameters(function)
    return found


def objects():
    """What the manual describes the attributes of."""
    game = load_game("ordered")
    return {
        "game": game,
        "game.rewriting": game.rewriting,
        "game.logic": game.logic,
        "game.logic.all": game.logic.all,
        "game.logic.only": game.logic.only(anywhere("merge")),
        "game.logic.under": game.logic.under(game.strategies["long"]),
        "game.logic.sequence": game.logic.sequence,
        "move": game.moves(2)[0],
        "solution": game.solve(3),
        "distribution": game.random_play(3, exact=True),
        "result": verify(load_game("classical:k=3"))[0],
    }


def keys(value, path=""):
    if isinstance(value, dict):
        named = {key: item for key, item in value.items() if key.isidentifier()}
        return {f"{path}{key}" for key in named}.union(*(keys(item, f"{path}{key}.") for key, item in named.items()))
    return set().union(*(keys(item, path) for item in value)) if isinstance(value, list) else set()


def printed(*arguments):
    call = [sys.executable, "-P", "-m", "zeckproof", *map(str, arguments), "--format", "json"]
    return json.loads(subprocess.run(call, stdout=subprocess.PIPE, check=True).stdout)


def verdicts(spec, folder):
    (path := folder / spec.stem).write_bytes(spec.read_bytes())
    return {claim["id"]: claim["verdict"] for claim in printed("verify", path)["claims"]}
