"""A proof in words, from its record, for a terminal, for the page and for Markdown."""

import re
import textwrap
from collections.abc import Callable, Iterator, Sequence

from markupsafe import Markup, escape

from zeckproof.notation.definitions import Record
from zeckproof.notation.prose import as_text, mathematics_as_text, pieces
from zeckproof.report import escaping
from zeckproof.report.graph.layers import HEIGHT, Layout, lay_out

WIDTH = 104  # characters in a line of text
WORDS = "mod|and|or|not|if|then|else|min|max|true|false"  # in mathematics, these are no products of letters

MARKS = {True: "lost", False: "won", None: ""}


def _as_rows(block: Record) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    """The heads and rows of a table. Where there can be no picture, a figure is a table too."""
    if block["kind"] == "table":
        return block["heads"], block["rows"]
    nodes = block["nodes"]
    rows = []
    for place, node in enumerate(nodes):
        options = ", ".join(f"${nodes[to]['name']}$" for source, to in block["moves"] if source == place)
        rows.append([f"${node['name']}$", f"${node['position']}$", MARKS[node["lost"]], options])
    return ["Name", "Position", "Mark", "Moves to"], rows


def _as_text_has_it(argument: Record) -> list[Record]:
    """The blocks, but for the diagram of an automaton, whose table comes before it."""
    return [block for block in argument["proof"] if block["kind"] != "diagram"]


def as_lines(argument: Record) -> Iterator[str]:
    for place, block in enumerate(_as_text_has_it(argument)):
        if place:
            yield ""
        if block["kind"] == "paragraph":
            yield from textwrap.wrap(as_text(block["text"]), WIDTH)
        elif block["kind"] == "display":
            yield f"    {mathematics_as_text(block['formula'])}"
        elif block["kind"] == "steps":
            for number, item in enumerate(block["items"], 1):
                yield from textwrap.wrap(
                    as_text(item), WIDTH, initial_indent=f"{number:>4}. ", subsequent_indent=" " * 6
                )
        else:
            heads, rows = _as_rows(block)
            yield from _columns([[as_text(cell) for cell in row] for row in (heads, *rows)])


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "   ".join(map(str.ljust, row, widths)).rstrip()


def as_markdown(argument: Record) -> Markup:
    def said(prose: str) -> str:
        return escaping.markdown(as_text(prose))

    parts = []
    for block in _as_text_has_it(argument):
        if block["kind"] == "paragraph":
            parts.append(said(block["text"]))
        elif block["kind"] == "display":
            parts.append(f"> {said('$' + block['formula'] + '$')}")
        elif block["kind"] == "steps":
            parts.append("\n".join(f"{number}. {said(item)}" for number, item in enumerate(block["items"], 1)))
        else:
            heads, rows = _as_rows(block)
            lines = [map(said, heads), ["---"] * len(heads), *(map(said, row) for row in rows)]
            parts.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
    return Markup("\n\n".join(parts))


def as_html(prose: str, link: Callable[[str], Markup]) -> Markup:
    """`link` leads to a claim of the same spec, by its name."""
    forms: dict[str, Callable[[str], Markup]] = {"text": escape, "mathematics": _mathematics, "claim": link}
    return Markup().join(forms[kind](piece) for kind, piece in pieces(prose))


def _mathematics(formula: str) -> Markup:
    """In plain HTML, so that a line can break within it."""

    def slanted(found: re.Match[str]) -> str:
        return found[0] if found[0].startswith("&") or re.fullmatch(WORDS, found[0]) else f"<i>{found[0]}</i>"

    html = re.sub(r"&#?\w+;|[A-Za-z]+", slanted, str(escape(formula)))
    innermost = re.compile(r"([_^])\{([^{}]*)\}")
    while innermost.search(html):
        html = innermost.sub(lambda script: "<{0}>{1}</{0}>".format(_TAGS[script[1]], script[2]), html)
    return Markup(html)


_TAGS = {"_": "sub", "^": "sup"}


def label_of(node: Record) -> str:
    """As mathematics."""
    return f"{node['name']} = {node['position']}"


def laid_out(figure: Record) -> tuple[Layout, list[float]]:
    """With the width of each box, in points, for type of 9 points."""
    widths = [8 + _width(label_of(node)) for node in figure["nodes"]]
    moves = [(source, to) for source, to in figure["moves"]]
    return lay_out(widths, moves, [0] * len(moves)), widths


def _width(formula: str) -> float:
    """Roughly, with room to spare. A subscript and a superscript stand one above the other."""
    scripts = re.compile(r"_\{([^{}]*)\}(?:\^\{([^{}]*)\})?")
    small = sum(max(len(part.replace(" ", "")) for part in both) for both in scripts.findall(formula))
    return 5.0 * len(scripts.sub("", formula)) + 4.8 * small


def drawing(figure: Record) -> Record:
    """What the page's template needs, to draw the figure."""
    layout, widths = laid_out(figure)
    boxes = []
    for node, (x, y), width in zip(figure["nodes"], layout.centres, widths, strict=True):
        label = _mathematics(label_of(node))
        boxes.append(
            {"left": x - width / 2, "top": y - HEIGHT / 2, "width": width, "label": label, "lost": node["lost"]}
        )
    paths = []
    for route in layout.routes:
        curves = [" ".join(f"{x:.1f},{y:.1f}" for x, y in curve) for curve in route.curves]
        paths.append(f"M{route.start[0]:.1f},{route.start[1]:.1f} C{' '.join(curves)}")
    return {
        "width": round(layout.width),
        "height": round(layout.height),
        "tall": HEIGHT,
        "boxes": boxes,
        "paths": paths,
    }
