"""The queries behind a claim, as standalone SMT-LIB files that an outsider can run."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from zeckproof.host.files import Output
from zeckproof.kernel.theorems import NotProved, Theorem
from zeckproof.notation.formulas import show
from zeckproof.prover.lemmas import Lemma
from zeckproof.report.tables import to_json
from zeckproof.verdicts.judging import Claim
from zeckproof.verdicts.proofs import Proof

INDEX = "index.json"


def prepare(folder: Path) -> Output:
    """The place for the queries. Raises InputError if they cannot be written there."""
    output = Output(folder, "queries", _listed_in_the_index)
    output.prepare([INDEX])
    return output


def _listed_in_the_index(folder: Path) -> list[str]:
    """What version 0.1.0 wrote."""
    try:
        index = json.loads((folder / INDEX).read_bytes())
        names = [Path(query["file"]).name for query in index["queries"]]
        is_ours = index.keys() == {"format", "claim", "queries", "without_a_query"}
    except (OSError, ValueError, KeyError, TypeError):
        return []
    return [INDEX, *(name for name in names if name.endswith(".smt2"))] if is_ours else []


def _steps(claims: Sequence[Claim]) -> Iterator[tuple[Theorem, Lemma]]:
    for claim in claims:
        for check in claim.by:
            with suppress(NotProved):  # the verdict already says that this proof failed
                for proof in check.proofs():
                    assert isinstance(proof, Proof)
                    yield from proof.theorems()


def write(output: Output, claims: Sequence[Claim]) -> int:
    """Write the queries of the first claim and of those it rests on. Returns how many there are."""
    steps = list(dict(_steps(claims)).items())
    scripts: dict[str, str] = {}
    files: dict[Lemma, str] = {}
    queries: list[dict[str, Any]] = []
    for theorem, step in steps:
        if theorem.derivation.query is not None:
            slug = re.sub(r"[^a-z0-9]+", "-", step.name.lower()).strip("-")[:60]
            files[step] = f"{len(files) + 1:03}-{slug}.smt2"
            scripts[files[step]] = theorem.derivation.query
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
    output.write(scripts | {INDEX: index})
    return len(queries)
