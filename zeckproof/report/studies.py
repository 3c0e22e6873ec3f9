"""What a report shows of a study besides its theorems: the open questions, and a picture of the lost positions."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from zeckproof.claims.checks.final_position import FinalPosition
from zeckproof.claims.checks.proofs import Proof
from zeckproof.claims.findings import Verdict
from zeckproof.claims.game import STANDARD, Game
from zeckproof.claims.spec import Exhibit, Spec
from zeckproof.claims.study import QUESTIONS, Found, Open
from zeckproof.claims.surroundings import spec_code, surroundings_of
from zeckproof.claims.verdicts import Claim, Result
from zeckproof.errors import ZeckproofError
from zeckproof.kernel.evaluation import NoValue, evaluate
from zeckproof.kernel.functions import functions_in
from zeckproof.kernel.terms import Term, free_variables
from zeckproof.semantics.lists import P
from zeckproof.semantics.multisets import ONLY

SIDE = 16  # counts along each axis of the picture
MOST_PANELS = 4

CAPTION = (
    "The lost positions, drawn from the formula that was proved. A square is a position, placed by its numbers of "
    "copies. The player to move loses on a dark square and wins on a pale one. The theorem says nothing of a blank."
)


def asked(game: Game) -> list[str]:
    """The ids under which a study's results stand."""
    return [f"{game.name}/{name}" for name in (*STANDARD, *QUESTIONS)]


def open_questions(spec: Spec, results: Sequence[Result]) -> list[dict[str, Any]]:
    """What a study left unsettled: none, if the spec asks for no study."""
    if not (isinstance(spec, Game) and spec._studied):
        return []
    questions = []
    for result in (r for r in results if r.claim.id in asked(spec)):
        if result.verdict not in (Verdict.PROVED, Verdict.REFUTED):
            checks = (check for check in result.claim.by if isinstance(check, FinalPosition))
            why = [check.argument for check in checks if isinstance(check.argument, str)]
            tried = "; ".join(filter(None, [result.detail, *why])) or f"its evidence gives only {result.verdict}"
            questions.append({"id": result.claim.id, "tried": tried, "data": []})
    with spec_code(surroundings_of(spec)):
        for name, answer in spec.answers().items():
            if isinstance(answer, Open):
                questions.append({"id": f"{spec.name}/{name}", "tried": answer.tried, "data": []})
                with suppress(ZeckproofError):  # a game that cycles or grows has no winners to show
                    questions[-1]["data"] = answer.data()
    return questions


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
    for check in (check.check if isinstance(check, Found) else check for check in claim.by):
        if not (isinstance(check, Proof) and check.lemma.statement.op == "=>"):
            continue
        region, says = check.lemma.statement.args
        held = [ONLY[f] for f in functions_in(region) if f in ONLY]
        alone = all(v is P for v in free_variables(region, says))
        if held and alone and says.op == "=" and "wins" in (f.name for f in functions_in(says.args[0])):
            with suppress(NoValue):
                table = Table(sorted(frozenset.union(*held)), region, says.args[1])
                if says.args[0] is ~game.logic.wins(P) and _panels(table):
                    return table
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
        found += [(fixed, grid)] * bool(grid)
        if len(found) == MOST_PANELS:
            break
    return found


def _draw(table: Table, sequence: str, figure: Any, _: object) -> None:
    from matplotlib.colors import ListedColormap
    from matplotlib.ticker import MaxNLocator

    panels, (across, *up) = _panels(table), _axes(table)
    columns = min(2, len(panels))
    rows, tallest = -(-len(panels) // columns), max(len(grid) for _, grid in panels)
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
