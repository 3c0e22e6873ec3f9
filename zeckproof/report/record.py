"""A run as plain data. This is report.json, and the page and the Markdown are written from it alone."""

import platform
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from importlib.metadata import version
from typing import Any

from zeckproof.claims.findings import Verdict
from zeckproof.claims.game import Game
from zeckproof.claims.spec import Spec
from zeckproof.claims.verdicts import Result
from zeckproof.kernel.notation import show
from zeckproof.kernel.solvers import BUDGETS

Record = Mapping[str, Any]

# Each engine or library that a result can depend on, and the package that holds it.
PACKAGES = {
    "zeckproof": "zeckproof",
    "z3": "z3-solver",
    "cvc5": "cvc5",
    "sympy": "sympy",
    "hypothesis": "hypothesis",
    "crosshair": "crosshair-tool",
    "numba": "numba",
    "numpy": "numpy",
    "scipy": "scipy",
    "matplotlib": "matplotlib",
}
CITED_AS = {
    Verdict.PROVED: "proved for all inputs",
    Verdict.CONDITIONAL: "proved under stated assumptions",
    Verdict.CHECKED: "checked on a finite range",
    Verdict.TESTED: "tested on samples",
    Verdict.UNKNOWN: "left undecided",
    Verdict.REFUTED: "refuted by a counterexample",
}


def record(specs: Sequence[Spec], results: Sequence[Result], deep: bool) -> dict[str, Any]:
    """Everything but the figures and tables. It holds no date and no timing, so that a run repeats to the byte."""
    described = [describe(spec) for spec in specs]
    games = [spec["fingerprint"] for spec in described if spec["game"]]
    fingerprint = games[0] if len(games) == 1 else sha256(" ".join(games).encode()).hexdigest()[:16]
    return {
        "citation": _citation(specs, results, fingerprint),
        "fingerprint": fingerprint,
        "versions": {name: version(package) for name, package in PACKAGES.items()}
        | {"python": platform.python_version()},
        "seeds": sorted({f.seed for result in results for f in result.evidence.findings if f.seed is not None}),
        "budgets": dict(BUDGETS),
        "deep": deep,
        "specs": described,
        "claims": [result.to_json() | {"latex": result.claim.latex} for result in results],
    }


def describe(spec: Spec) -> dict[str, Any]:
    return {
        "name": spec.name,
        "title": str(spec.title),
        "game": _game(spec) if isinstance(spec, Game) else None,
        "fingerprint": spec.rewriting.fingerprint if isinstance(spec, Game) else None,
        "claims": [claim.id for claim in spec.claims],
    }


def _game(game: Game) -> dict[str, Any]:
    return {
        "sequence": game.sequence.name,
        "first": list(game.sequence.first),
        "coefficients": [c if isinstance(c, int) else show(c) for c in game.sequence.coefficients],
        "ordered": game.ordered,
        "starts_from_ones": game.starts_from_ones,
        "rules": [{"name": rule.name, "move": str(rule)} for rule in game.rules],
    }


def _citation(specs: Sequence[Spec], results: Sequence[Result], fingerprint: str) -> str:
    counts = Counter(result.verdict for result in results)
    tally = _listed([f"{counts[verdict]} {words}" for verdict, words in CITED_AS.items() if counts[verdict]])
    names = [f"“{spec.name}”" for spec in specs]
    subject = _listed(names if len(names) <= 3 else [names[0], f"{len(names) - 1} other specs"])
    failed = sum(not result.ok for result in results)
    return (
        f"zeckproof {version('zeckproof')} examined {len(results)} claim{'s' * (len(results) != 1)} of {subject} "
        f"(rules fingerprint {fingerprint})"
        + (f": {tally}" if tally else "")
        + (f"; {failed} of these did not come out as expected." if failed else ".")
    )


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
