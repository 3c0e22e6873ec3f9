"""The dependency graph, with a row for each claim, so that it stays narrow however many there are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from zeckproof.notation.definitions import Record
from zeckproof.notation.words import one_line
from zeckproof.ordering import needs_first
from zeckproof.report.looks import LOOKS, Look
from zeckproof.report.templating import environment

CAPTION = (
    "What rests on what. A line runs down from each claim to the claims that use it, and ends in an arrow. "
    "Uses that follow from those drawn are left out; each claim's entry lists them all."
)
ROW, LANE, LETTER = 26, 16, 7  # pixels

Needs = Mapping[str, Sequence[str]]


class Node(NamedTuple):
    id: str
    name: str
    verdict: str
    look: Look
    x: int
    y: int


def essential(needs: Needs) -> dict[str, list[str]]:
    """Each claim after those it needs, without the edges that a longer path implies."""
    below: dict[str, set[str]] = {}
    kept: dict[str, list[str]] = {}
    for claim in needs_first(needs, needs.__getitem__):
        direct = [used for used in needs[claim] if used in kept]  # the others close a cycle
        implied = set().union(*(below[used] for used in direct))
        below[claim] = implied | set(direct)
        kept[claim] = [used for used in direct if used not in implied]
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


def needs_of(claims: Sequence[Record], everything: Mapping[str, Record]) -> dict[str, list[str]]:
    """For each claim that has a line to it or from it, the claims that it uses. These may be another spec's."""
    own = {c["id"]: [d for d in c["depends_on"] if d in everything and d != c["id"]] for c in claims}
    used = dict.fromkeys(d for some in own.values() for d in some)
    return {c: own.get(c, []) for c in own | used if own.get(c) or c in used}


def svg(claims: Sequence[Record], everything: Mapping[str, Record], spec: str, page: str = "") -> Markup:
    """Each claim in it is a link into `page`, which by default is the one that holds the graph."""
    needs = essential(needs_of(claims, everything))
    lane, nodes = lanes(needs), {}
    for k, id in enumerate(needs):
        name = one_line(id.removeprefix(f"{spec}/"))
        verdict = everything[id]["verdict"]
        name = name if len(name) <= 60 else f"{name[:59]}…"
        nodes[id] = Node(id, name, verdict, LOOKS[verdict], LANE * lane[id] + 12, ROW * k + ROW // 2)
    column = max(node.x for node in nodes.values()) + LANE
    drawn = (
        environment(autoescape=True)
        .get_template("graph.svg")
        .render(
            nodes=list(nodes.values()),
            edges=[(nodes[used], nodes[id]) for id in needs for used in needs[id]],
            width=column + LETTER * max(len(node.name) for node in nodes.values()) + LANE,
            height=ROW * len(nodes),
            row=ROW,
            column=column,
            page=page,
        )
    )
    return Markup(drawn)
