"""zeckproof explain"""

import sys
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

import typer

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.api.spec import Spec
from zeckproof.cli.display import print_lines, showing_progress
from zeckproof.cli.options import Deep, OutputFormat
from zeckproof.errors import InputError, UnknownName
from zeckproof.host.loading import load_specs
from zeckproof.host.studying import shared_studies
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.host.verification import Verification
from zeckproof.report.tables import Format, to_json
from zeckproof.study.conventions import MISERE
from zeckproof.study.question import Answer
from zeckproof.study.questions import QUESTIONS, STANDARD
from zeckproof.verdicts.judging import Claim


def explain(
    claim_id: Annotated[str, typer.Argument(metavar="CLAIM_ID", help="Such as ordered/terminates.")],
    spec: Annotated[str | None, typer.Option(metavar="FILE", help="The spec file that holds the claim.")] = None,
    smt: Annotated[Path | None, typer.Option(metavar="DIR", help="Write every query it rests on as SMT-LIB.")] = None,
    steps: Annotated[bool, typer.Option("--steps", help="Also show every lemma of the proof.")] = False,
    deep: Deep = False,
    format: OutputFormat = Format.TEXT,
) -> None:
    """Show one claim's statement, the definitions it needs and what it rests on."""
    from zeckproof.report import queries
    from zeckproof.report.explanation import explanation

    if format not in (Format.TEXT, Format.JSON):
        raise InputError(f"an explanation is not a table, so it has no {format} form: use text or json")
    game, _, name = claim_id.strip().rpartition("/")
    if not spec and claim_id.strip().lower().endswith(".py"):
        raise InputError(f"explain takes one claim, as in: zeckproof explain terminates --spec {claim_id}")
    try:
        specs = load_specs([spec or game or "ordered"])
    except UnknownName as error:
        if spec:
            raise
        raise InputError(f"{error}. For a claim in a file of yours, add --spec FILE") from None
    # A built-in name may be spelt in several ways; its claims carry the standard one.
    wanted = f"{specs[0].name}/{name}" if not game or (len(specs) == 1 and not spec) else claim_id
    studied = _study_for(wanted, specs)
    with shared_studies([] if deep else specs), showing_progress():
        for owner, answer in studied:
            with spec_code(surroundings_of(owner)):
                if answer.claimed_words() is None:
                    asked = f"{owner.name}/{answer.question.name}"
                    raise InputError(f"study leaves {asked} open. It tried: {answer.finding.detail}")
        runner = Verification(specs, deep)
    claim = _find(runner, wanted)
    output = queries.prepare(smt) if smt else None
    with showing_progress():
        result = runner.result(claim)
        written = queries.write(output, [claim, *runner.rests_on(claim)]) if output else 0
    if format is Format.JSON:
        print(to_json(claims=[result.to_json()]))
    else:
        beside = [
            other for other in runner.claims.values() if other.id.rpartition("/")[0] == claim.id.rpartition("/")[0]
        ]
        print_lines(explanation(result, steps, beside))
    if output:
        index = output.folder / queries.INDEX
        print(f"{written} queries written to {output.folder}, and listed in {index}", file=sys.stderr)
    raise typer.Exit(0 if result.ok else 1)


def _study_for(id: str, specs: Sequence[Spec]) -> list[tuple[Spec, Answer[Any]]]:
    """The answers that a study gives under this id. It can be explained, though the spec does not ask for a study."""
    owner, _, name = id.strip().lower().replace("_", "-").rpartition("/")
    studied: list[tuple[Spec, Answer[Any]]] = []
    for game in specs:
        is_its_game = game.name.lower().replace("_", "-") == owner and name not in game._claims
        questions = game._questions if isinstance(game, HeapGame) else QUESTIONS
        if isinstance(game, Game | HeapGame) and is_its_game and name in questions.keys() - STANDARD.keys():
            game.study(misere=name.startswith(MISERE))
            studied.append((game, game._inquiry.answer(questions[name])))
    return studied


def _find(runner: Verification, id: str) -> Claim:
    claims = {known.lower(): claim for known, claim in runner.claims.items()}
    if (key := id.strip().lower()) in claims or (key := key.replace("_", "-")) in claims:
        return claims[key]
    near = get_close_matches(key, claims, n=1, cutoff=0.75)
    raise InputError(f"there is no claim {id!r}" + (f": did you mean {claims[near[0]].id}?" if near else ""))
