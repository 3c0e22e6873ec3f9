"""A run as plain data. This is report.json, and the page and the Markdown are written from it alone."""

import platform
import shlex
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import version
from pathlib import PurePath
from typing import Any, NamedTuple

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.api.spec import Spec
from zeckproof.arguments.heaps import rules_listed
from zeckproof.games.strategies import Strategy
from zeckproof.host.loading import is_path
from zeckproof.host.version import version_in_words
from zeckproof.kernel.solvers import BUDGETS
from zeckproof.notation.formulas import show
from zeckproof.notation.prose import as_text
from zeckproof.notation.words import counted, joined
from zeckproof.report import studies
from zeckproof.verdicts.findings import Verdict
from zeckproof.verdicts.judging import Result
from zeckproof.verdicts.summaries import counts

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
    "math-core": "math-core",
}
CITED_AS = {
    Verdict.PROVED: "proved for all inputs",
    Verdict.CONDITIONAL: "proved under stated assumptions",
    Verdict.CHECKED: "checked on a finite range",
    Verdict.TESTED: "tested on samples",
    Verdict.UNKNOWN: "left undecided",
    Verdict.REFUTED: "refuted by a counterexample",
}


class Run(NamedTuple):
    """How the report was asked for: with these specs, as the user named them, and by `study` or else by `report`."""

    names: Sequence[str] | None = None
    study: bool = False
    tool: str = ""  # where a reader can get zeckproof
    commit: str | None = None  # of zeckproof, where that is known
    misere: bool = False  # of a study
    rest: str = ""  # where the other specs' claims are, if this report is a part


def record(specs: Sequence[Spec], results: Sequence[Result], deep: bool, run: Run) -> dict[str, Any]:
    """Everything but the figures and tables. It holds no date and no timing, so that a run repeats to the byte."""
    described = [describe(spec) for spec in specs]
    ran = {result.claim.id for result in results}
    for spec, entry in zip(specs, described, strict=True):
        entry |= {"claims": [id for id in entry["claims"] if id in ran], "open": studies.open_questions(spec, results)}
    games = [spec["fingerprint"] for spec in described if spec["fingerprint"]]
    fingerprint = games[0] if len(games) == 1 else sha256(" ".join(games).encode()).hexdigest()[:16]
    return {
        "citation": _citation(specs, results, fingerprint, run),
        "commit": run.commit,
        "fingerprint": fingerprint,
        "versions": {name: version(package) for name, package in PACKAGES.items()}
        | {"python": platform.python_version()},
        "seeds": sorted({f.seed for result in results for f in result.evidence.findings if f.seed is not None}),
        "budgets": dict(BUDGETS),
        "deep": deep,
        "commands": _commands(run, specs[0], results, deep),
        "tool": run.tool,
        "rest": run.rest,
        "specs": described,
        "claims": [claim_entry(result) for result in results],
        "definitions": definitions(results),
    }


def claim_entry(result: Result) -> dict[str, Any]:
    written = [{"formula": f.written, "steps": [step.written for step in f.steps]} for f in result.evidence.findings]
    argument = result.argument.to_json() if result.argument else None
    for_readers = {"latex": result.claim.latex, "written": written, "argument": argument, "sketch": result.claim.sketch}
    return result.to_json() | for_readers


def definitions(results: Sequence[Result]) -> dict[str, Any]:
    return {key: made for r in results for f in r.evidence.findings for key, made in f.definitions.items()}


def _commands(run: Run, first: Spec, results: Sequence[Result], deep: bool) -> list[dict[str, str]]:
    """What a reader can run to check again. A file goes by its name alone, since its folder is the writer's."""
    if run.names is None:
        return []
    names = [PurePath(name).name if is_path(name) else name for name in run.names]
    if run.study:
        command = ["zeckproof", "study", *names, *(["--misere"] if run.misere else [])]
        return [{"run": shlex.join(command), "does": "finds and proves these theorems again"}]
    commands = [(["verify", *names, *(["--deep"] if deep else [])], "gives every verdict again")]
    by_kernel = [result.claim.id for result in results if "kernel" in result.trusts]
    for id in [id for id in by_kernel if id.startswith(f"{first.name}/")][:1]:
        held = ["--spec", names[0]] if names and names[0] != first.name else []
        commands.append((["explain", id, *held, "--smt", "queries"], "writes out one claim's steps for any SMT solver"))
    if by_kernel:
        commands.append(
            (
                ["lean", *names, "--out", "lean", "--check"],
                "has Lean check the kernel's proofs, and lists what it leaves out",
            )
        )
    return [{"run": shlex.join(["zeckproof", *words]), "does": does} for words, does in commands]


def describe(spec: Spec) -> dict[str, Any]:
    return {
        "name": spec.name,
        "title": str(spec.title),
        "url": spec.url,
        "notes": [*spec.notes, *_heap_rules(spec)],
        "game": _game(spec) if isinstance(spec, Game) else None,
        "fingerprint": _fingerprint(spec),
        "claims": [claim.id for claim in spec.claims],
    }


def _fingerprint(spec: Spec) -> str | None:
    if isinstance(spec, HeapGame):
        return spec._fingerprint
    return spec.rewriting.fingerprint if isinstance(spec, Game) else None


def _heap_rules(spec: Spec) -> list[str]:
    return [as_text(line).strip() for line in rules_listed(spec._game)] if isinstance(spec, HeapGame) else []


def _game(game: Game) -> dict[str, Any]:
    return {
        "sequence": game.sequence.name,
        "first": list(game.sequence.first),
        "coefficients": [c if isinstance(c, int) else show(c) for c in game.sequence.coefficients],
        "ordered": game.ordered,
        "starts_from_ones": game._starts_from_ones,
        "rules": [{"name": rule.name, "move": str(rule)} for rule in game.rules],
        "strategies": [
            {"name": name, "takes": [{"where": kind.where, "rules": list(kind.rules)} for kind in strategy.priorities]}
            for name, strategy in game.strategies.items()
            if isinstance(strategy, Strategy)
        ],
    }


def _citation(specs: Sequence[Spec], results: Sequence[Result], fingerprint: str, run: Run) -> str:
    tally = joined([f"{number} {CITED_AS[verdict]}" for verdict, number in counts(r.verdict for r in results).items()])
    names = [f"“{spec.title}”" for spec in specs]
    subject = joined(names if len(names) <= 3 else [names[0], f"{len(names) - 1} other specs"])
    failed = sum(not result.ok for result in results)
    return (
        f"zeckproof {version_in_words(run.commit)} examined {counted(len(results), 'claim')} of {subject} "
        f"(rules fingerprint {fingerprint})"
        + (f": {tally}" if tally else "")
        + (f"; {failed} of these did not come out as expected." if failed else ".")
    )
