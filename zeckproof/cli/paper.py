"""zeckproof paper"""

import shlex
from pathlib import Path, PurePath
from typing import Annotated

import typer

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.cli.display import showing_progress
from zeckproof.errors import InputError
from zeckproof.host.files import Output
from zeckproof.host.loading import is_path, load_game, load_specs
from zeckproof.host.studying import shared_studies
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.host.verification import Verification
from zeckproof.notation.words import counted
from zeckproof.verdicts.findings import Verdict

FILE = "paper.tex"


def paper(
    game_name: Annotated[str, typer.Argument(metavar="G", help="A .py file, or a built-in game such as classical.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help=f"The folder for {FILE}.")],
    misere: Annotated[bool, typer.Option("--misere", help="Ask who wins if the player with no move wins.")] = False,
) -> None:
    """Write a draft of a paper about a game: its rules, and each theorem with a proof in words."""
    from zeckproof.host.version import commit, version_in_words
    from zeckproof.report import studies
    from zeckproof.report.paper.draft import Source, draft

    if out.suffix.lower() in (".tex", ".pdf"):
        raise InputError(
            f"--out is the folder that {FILE} goes into: write --out {shlex.quote(str(out.with_suffix('')))}"
        )
    game = load_game(game_name)
    if not isinstance(game, Game | HeapGame):
        raise InputError(f"paper needs a Game or a @heap_game, and this is a {type(game).__name__}")
    if not is_path(game_name):  # its notes say how far its rules are those of its source
        game.notes = [note for spec in load_specs([game_name]) if spec.name == game.name for note in spec.notes]
    output = Output(out, "paper")
    output.prepare([FILE])
    game.study(misere=misere)
    with shared_studies([game]), showing_progress():
        results = list(Verification([game]).results())
        questions = studies.open_questions(game, results)
    name = PurePath(game_name).name if is_path(game_name) else game_name
    source = Source(name, version_in_words(commit()), ["--misere"] if misere else [])
    with spec_code(surroundings_of(game)):
        text = draft(game, results, questions, source)
    output.write({FILE: text})
    proved = sum(result.verdict is Verdict.PROVED for result in results)
    print(f"{output.folder / FILE} has {counted(proved, 'theorem')} and {counted(len(questions), 'open question')}.")
    print(f"To build it, run `pdflatex paper` twice in {output.folder}.")
    for result in results:
        if not result.ok and not result.claim.automatic:
            print(f"{result.claim.id} is {result.verdict}, and you expected {result.expected}.")
