"""The dependency graph, with a row for each claim, so that it stays narrow however many there are."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from zeckproof.report.escaping import one_line
from zeckproof.report.record import Record
from zeckproof.report.verdicts import LOOKS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CAPTION = (
    "What rests on what. A line runs down from each claim to the claims that use it, and ends in an arrow. "
    "Uses that follow from those drawn are left out; each claim's entry lists them all."
)
ROW, LANE = 0.24, 0.2  # inches

Needs = Mapping[str, Sequence[str]]


def essential(needs: Needs) -> dict[str, list[str]]:
    """Each claim after those it needs, without the edges that a longer path implies."""
    below: dict[str, set[str]] = {}
    kept: dict[str, list[str]] = {}

    def visit(claim: str) -> None:
        if claim not in below:
            below[claim] = set()
            for used in needs[claim]:
                visit(used)
            direct = [used for used in needs[claim] if used in kept]  # the others close a cycle
            implied = set().union(*(below[used] for used in direct))
            below[claim], kept[claim] = implied | set(direct), [used for used in direct if used not in implied]

    for claim in needs:
        visit(claim)
    return kept


def lanes(needs: Needs) -> dict[str, int]:
    """A column for each claim, its own from its row down to the last claim that uses it."""
    row = {claim: k for k, claim in enumerate(needs)}
    last = row | {used: row[claim] for claim in needs for used in needs[claim]}
    lane: dict[str, int] = {}
    for claim in needs:
        taken = {lane[other] for other in lane if last[other] >= row[claim]}
        # Right of all it uses, so that every arrow points the same way.
        first = max((lane[used] + 1 for used in needs[claim]), default=0)
        lane[claim] = next(k for k in range(first, first + len(taken) + 1) if k not in taken)
    return lane


def draw(figure: "Figure", claims: Sequence[Record], everything: Mapping[str, Record], spec: str) -> None:
    """The graph of `claims`, with the claims of other specs that they use."""
    from matplotlib.patches import FancyArrowPatch
    from matplotlib.path import Path

    own = {c["id"]: [d for d in c["depends_on"] if d in everything] for c in claims}
    needs = essential(own | {d: [] for used in own.values() for d in used if d not in own})
    lane = lanes(needs)
    at = {claim: (LANE * (lane[claim] + 1), ROW * (k + 0.7)) for k, claim in enumerate(needs)}
    names = {claim: one_line(claim.removeprefix(f"{spec}/")) for claim in needs}
    names = {claim: name if len(name) <= 60 else f"{name[:59]}…" for claim, name in names.items()}
    column = LANE * (max(lane.values()) + 2.2)
    width, height = column + 0.95 + 0.08 * max(map(len, names.values())), ROW * (len(needs) + 0.4)
    figure.set_size_inches(width, height)
    figure.set_layout_engine("none")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for k, (claim, (x, y)) in enumerate(at.items()):
        verdict = everything[claim]["verdict"]
        look = LOOKS[verdict]
        if k % 2 == 0:
            axes.axhspan(y - ROW / 2, y + ROW / 2, color="#f3f2ee", linewidth=0, zorder=0)
        fill = "white" if look.hollow else look.colour
        axes.plot(x, y, marker=look.marker, color=look.colour, markerfacecolor=fill, markersize=7, zorder=3)
        axes.text(column, y, verdict, color=look.colour, va="center", size=9.5)
        axes.text(column + 0.85, y, names[claim], va="center", size=9.5, parse_math=False)
        for x0, y0 in (at[used] for used in needs[claim]):
            bend = [(x0, y0), (x0, y - 0.6 * ROW), (x0, y), (x0 + 0.06, y), (x - 0.045, y)]
            path = Path(bend, [Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CURVE3, Path.LINETO])
            axes.add_patch(FancyArrowPatch(path=path, arrowstyle="-|>", mutation_scale=7, color="#555", linewidth=0.8))
