"""What a report shows of a study besides its theorems: the open questions, and a picture of the lost positions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.api.spec import Exhibit, Spec
from zeckproof.errors import ZeckproofError
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.kernel.evaluation import NoValue, evaluate
from zeckproof.kernel.functions import functions_in
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.notation.words import separated
from zeckproof.report import heap_pictures
from zeckproof.semantics.lists import P
from zeckproof.semantics.multisets import indices_allowed_by
from zeckproof.semantics.winners import Wins
from zeckproof.study.guesses import guesses
from zeckproof.study.losing_positions import LOSING_POSITIONS
from zeckproof.study.question import Answer
from zeckproof.study.questions import QUESTIONS
from zeckproof.verdicts.findings import Verdict
from zeckproof.verdicts.judging import Claim, Result
from zeckproof.verdicts.proofs import Proof

SIDE = 16  # counts along each axis of the picture
MOST_PANELS = 4

CAPTION = (
    "The lost positions, drawn from the formula that was proved. A square is a position, placed by its numbers of "
    "copies. The player to move loses on a dark square and wins on a pale one. The theorem says nothing of a blank."
)


def asked(game: Game | HeapGame) -> list[str]:
    """The ids under which a study's results stand."""
    return [f"{game.name}/{name}" for name in (QUESTIONS if isinstance(game, Game) else game._questions)]


def open_questions(spec: Spec, results: Sequence[Result]) -> list[dict[str, Any]]:
    """What a study left unsettled: none, if the spec asks for no study."""
    if not (isinstance(spec, Game | HeapGame) and spec._studied):
        return []
    questions = []
    with spec_code(surroundings_of(spec)):
        for result in results:
            if result.claim.id in asked(spec) and result.verdict not in (Verdict.PROVED, Verdict.REFUTED):
                questions.append({"id": result.claim.id, "tried": _tried(result), "data": [], "guesses": []})
        for answer in spec._asked():
            if answer.claimed_words() is None and not answer.question.is_moot(spec._inquiry):
                id = f"{spec.name}/{answer.question.name}"
                data, guessed = _small_games(spec, answer), _guesses(spec, answer)
                question = {"id": id, "tried": answer.finding.detail, "data": data, "guesses": guessed}
                questions.append(question | _picture(spec, answer))
    return questions


def _tried(result: Result) -> str:
    reasons = [check.tried for check in result.claim.by if isinstance(check, Answer)]
    more = [reason for reason in reasons if reason not in result.detail]
    return separated([result.detail, *more]) or f"its evidence gives only {result.verdict}"


def _small_games(game: Game | HeapGame, answer: Answer[Any]) -> list[str]:
    try:
        return answer.question.small_games(game._inquiry)
    except ZeckproofError:  # a game that cycles or grows has no winners to show
        return []


def _picture(game: Game | HeapGame, answer: Answer[Any]) -> dict[str, Any]:
    """The key `picture` of an open question, if it has one."""
    if not isinstance(game, HeapGame) or answer.question.name != LOSING_POSITIONS.name:
        return {}
    picture = heap_pictures.picture(game._game)
    return {"picture": picture} if picture else {}


def _guesses(game: Game | HeapGame, answer: Answer[Any]) -> list[str]:
    if isinstance(game, HeapGame):
        return []
    try:
        return guesses(game.rewriting, answer.question.name)
    except ZeckproofError:  # as above
        return []


class Table(NamedTuple):
    """Of the positions P made of `indices` that meet `region`, just those that meet `lost` are lost."""

    indices: list[int]
    region: Term
    lost: Term

    def at(self, counts: Mapping[int, int]) -> bool | None:
        position = {P: tuple(index for index in self.indices for _ in range(counts.get(index, 0)))}
        return bool(evaluate(self.lost, position)) if evaluate(self.region, position) else None


def table_in(game: Game, claim: Claim) -> Table | None:
    """Read from the claim's own formula, if that has the form of `lost_exactly` and can be computed."""
    for check in claim.by:
        if isinstance(check, Answer) and check.question is not LOSING_POSITIONS:
            continue
        for proof in check.proofs() if isinstance(check, Answer | Proof) else ():
            if isinstance(proof, Proof) and (table := _table_stated(game, proof.statement)):
                return table
    return None


def _table_stated(game: Game, statement: Term) -> Table | None:
    if statement.op != "=>" or statement.args[1].op != "=" or any(v is not P for v in free_variables(statement)):
        return None
    region = statement.args[0]
    loses, lost = statement.args[1].args
    held = frozenset[int]().union(*map(indices_allowed_by, functions_in(region)))
    wins = [function for function in functions_in(loses) if function.tag == Wins(game.rewriting)]
    if not (held and wins and loses is ~wins[0](P)):
        return None
    table = Table(sorted(held), region, lost)
    try:
        return table if _panels(table) else None
    except NoValue:
        return None


def pictures(spec: Spec, results: Mapping[str, Mapping[str, Any]]) -> Iterator[Exhibit]:
    if isinstance(spec, Game) and not spec.ordered:
        for claim in (c for c in spec.claims if c.id in results and results[c.id]["verdict"] == Verdict.PROVED):
            if table := table_in(spec, claim):
                name = claim.id.rpartition("/")[2]
                yield Exhibit("figure", name, CAPTION, (claim.id,), partial(_draw, table, spec.sequence.name))


def _axes(table: Table) -> tuple[int, ...]:
    """The two indices of which the region has the most to show."""
    counts = list(product(range(0, SIDE, 3), repeat=2))
    return max(
        combinations(table.indices, min(2, len(table.indices))),
        key=lambda pair: sum(table.at(dict(zip(pair, some, strict=False))) is not None for some in counts),
    )


def _panels(table: Table) -> list[tuple[dict[int, int], list[list[bool | None]]]]:
    """For a few small counts of the other indices, the verdict at each count of those two."""
    across, *up = axes = _axes(table)
    others = [index for index in table.indices if index not in axes]
    found = []
    for counts in islice(sorted(product(range(3), repeat=len(others[:5])), key=sum), 12):
        fixed = dict(zip(others, counts, strict=False))
        rows = [fixed | dict.fromkeys(up, y) for y in range(SIDE if up else 1)]
        grid = [[table.at(row | {across: x}) for x in range(SIDE)] for row in rows]
        while grid and set(grid[-1]) == {None}:
            grid.pop()
        if grid:
            found.append((fixed, grid))
        if len(found) == MOST_PANELS:
            break
    return found


def _draw(table: Table, sequence: str, figure: Any, _: object) -> None:
    from matplotlib.colors import ListedColormap
    from matplotlib.ticker import MaxNLocator

    panels, (across, *up) = _panels(table), _axes(table)
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    tallest = max(len(grid) for _, grid in panels)
    figure.set_size_inches(5.6 if columns == 2 else 4, rows * (0.9 + tallest / SIDE * (2.2 if columns == 2 else 3.2)))
    for k, (fixed, grid) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, k, aspect="equal")
        shades = [[0 if lost is None else 1 + lost for lost in row] for row in grid]
        edges = [[count - 0.5 for count in range(size + 1)] for size in (SIDE, len(grid))]
        colours = ListedColormap(["white", "#e3e0d6", "#123f73"])
        axes.pcolormesh(*edges, shades, cmap=colours, vmin=0, vmax=2, edgecolors="white", linewidth=0.6)
        axes.set_xlabel(f"copies of {sequence}{across}", parse_math=False)
        axes.set_ylabel("".join(f"copies of {sequence}{index}" for index in up), parse_math=False)
        axes.set_title(", ".join(f"{count} × {sequence}{index}" for index, count in fixed.items()), parse_math=False)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
