"""The queries behind a claim, as standalone SMT-LIB files that an outsider can run."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.verdicts import Claim
from zeckproof.errors import InputError
from zeckproof.kernel.notation import show
from zeckproof.kernel.theorems import NotProved, Theorem
from zeckproof.prover.lemmas import Lemma
from zeckproof.report.folder import make_writable, replace
from zeckproof.report.tables import to_json

INDEX = "index.json"


def prepare(folder: Path) -> None:
    """Make sure that queries can be written to the folder, and that any index there is ours."""
    make_writable(folder)
    _written_before(folder)


def _written_before(folder: Path) -> list[Path]:
    if not (folder / INDEX).exists():
        return []
    try:
        return [folder / Path(q["file"]).name for q in json.loads((folder / INDEX).read_bytes())["queries"]]
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{folder / INDEX} exists and is not an index of queries: choose another folder") from None


def _steps(claims: Sequence[Claim]) -> Iterator[tuple[Theorem, Lemma]]:
    for claim in claims:
        for check in claim.by:
            with suppress(NotProved):  # the verdict already says that this proof failed
                for proof in check.proofs():
                    assert isinstance(proof, Proof)
                    yield from proof.theorems()


def write(folder: Path, claims: Sequence[Claim]) -> int:
    """Write the queries of the first claim and of those it rests on. Returns how many there are."""
    steps = list(dict(_steps(claims)).items())
    scripts: dict[str, str] = {}
    files: dict[Lemma, str] = {}
    queries: list[dict[str, Any]] = []
    for theorem, step in steps:
        if theorem.derivation.query is not None:
            slug = re.sub(r"[^a-z0-9]+", "-", step.name.lower()).strip("-")[:60]
            files[step] = f"{len(files) + 1:03}-{slug}.smt2"
            scripts[files[step]] = theorem.derivation.query.script
            queries.append(
                {
                    "file": files[step],
                    "expect": "unsat",
                    "lemma": step.name,
                    "statement": show(step.statement),
                    "by": theorem.derivation.rule,
                    "uses": [files.get(used, used.name) for used in step.uses],
                }
            )
    others = [
        {"name": s.name, "statement": show(s.statement), "by": t.derivation.rule} for t, s in steps if s not in files
    ]
    index = to_json(claim=claims[0].id, queries=queries, without_a_query=others) + "\n"
    replace(folder, scripts | {INDEX: index}, {old.name for old in _written_before(folder) if old.suffix == ".smt2"})
    return len(queries)
