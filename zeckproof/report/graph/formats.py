"""A game graph as DOT, TikZ and SVG. The last two share one layout, and need no other program."""

import html
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from math import atan2, degrees
from typing import Any

from zeckproof.api.solvable import AnySolvable, Solvable
from zeckproof.errors import InputError, TooLarge
from zeckproof.kernel.values import flag
from zeckproof.report import escaping, latex
from zeckproof.report.graph.layers import CAPTION, HEIGHT, Layout, Point, lay_out
from zeckproof.report.graph.positions import Edge, Node, Word, reached

MOST_DRAWN = 500  # positions
LONGEST_LABEL = 200  # characters
MOST_CAPTIONS = 60  # with more moves than this, their names would hide the picture
PAGE = 500  # points of height, which leave room for a caption in the class article
SMALL = 0.7  # the size of a subscript or a caption
KEY = "Shaded positions are lost for the player to move. Thick arrows are winning moves."
# Shade and thickness say it too, so that the picture can be printed in grey.
INK, LOST, WINNING, OTHER = "1A1A1A", "FAD7A8", "0B5CAD", "8A8A8A"


class Graph:
    """`dot()`, `tikz()` and `svg()` each give the text of a file. Jupyter shows the picture."""

    def __init__(self, nodes: list[Node], edges: list[Edge]) -> None:
        self._nodes, self._edges = nodes, edges

    def __repr__(self) -> str:
        lost = sum(node.lost for node in self._nodes)
        winning = sum(edge.winning for edge in self._edges)
        return (
            f"The game graph from {self._nodes[0].text}. Positions: {len(self._nodes):,}, with {lost:,} lost. "
            f"Moves: {len(self._edges):,}, with {winning:,} winning."
        )

    def _repr_svg_(self) -> str | None:
        with suppress(TooLarge):
            return self.svg()
        return None

    def dot(self) -> str:
        lines = [f"// {KEY}", "digraph game {", "  node [shape=box, style=rounded];"]
        lines.append(f'  edge [color="#{OTHER}", fontsize=10];')
        for k, node in enumerate(self._nodes):
            mark = f', class=lost, style="rounded,filled", fillcolor="#{LOST}"' if node.lost else ""
            lines.append(f"  p{k} [label={escaping.dot(node.text)}{mark}];")
        for edge in self._edges:
            mark = f', class=winning, color="#{WINNING}", penwidth=2.5' if edge.winning else ""
            lines.append(f"  p{edge.source} -> p{edge.target} [label={escaping.dot(edge.name)}{mark}];")
        return "\n".join([*lines, "}"])

    def svg(self) -> str:
        width, height, centres, routes = self._layout
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}pt" height="{height:.0f}pt" role="img" '
            f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="Times New Roman, serif" font-size="10" '
            f'text-anchor="middle" fill="#{INK}">',
            f"<title>The game from {html.escape(self._nodes[0].text)}. {KEY}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
        ]
        for edge, route in sorted(zip(self._edges, routes, strict=True), key=lambda pair: pair[0].winning):
            _, (x0, y0), (x, y) = route.curves[-1]
            colour = WINNING if edge.winning else OTHER
            path = "".join("C" + " ".join(map(_xy, curve)) for curve in route.curves)
            lines.append(
                f'<g class="{"winning" if edge.winning else "move"}"><title>{html.escape(edge.name)}</title>'
                f'<path d="M{_xy(route.start)}{path}" fill="none" stroke="#{colour}" '
                f'stroke-width="{1.6 if edge.winning else 0.6}"/><path d="M0,1l-2.6,-6.5h5.2z" fill="#{colour}" '
                f'transform="translate({_xy((x, y))}) rotate({round(degrees(atan2(x0 - x, y - y0)))})"/></g>'
            )
        for name, (x, y) in self._captions():
            room = _width([Word(name)]) * SMALL
            lines.append(
                f'<rect x="{x - room / 2:.1f}" y="{y - CAPTION / 2:.1f}" width="{room:.1f}" height="{CAPTION}" '
                f'fill="white"/><text x="{x:.1f}" y="{y + 2:.1f}" font-size="7">{html.escape(name)}</text>'
            )
        for node, box, (x, y) in zip(self._nodes, self._boxes, centres, strict=True):
            lines.append(
                f'<g class="{"lost" if node.lost else "won"}"><rect x="{x - box / 2:.1f}" y="{y - HEIGHT / 2:.1f}" '
                f'width="{box:.1f}" height="{HEIGHT}" rx="4" fill="#{LOST if node.lost else "FFFFFF"}" '
                f'stroke="#{INK}" stroke-width="{1.2 if node.lost else 0.5}"/>'
                f'<text x="{x:.1f}" y="{y + 3:.1f}" xml:space="preserve">{_spans(node.words)}</text></g>'
            )
        return "\n".join([*lines, "</svg>"])

    def tikz(self) -> str:
        width, height, centres, routes = self._layout
        fit = min(1, (latex.LINE - latex.INDENT) / width, PAGE / height)

        def at(point: Point) -> str:
            return f"({point[0] * fit:.2f},{-point[1] * fit:.2f})"  # shrunk here, as TeX's lengths end at 16,383 pt

        colours = (f"rgb,255:red,{r};green,{g};blue,{b}" for r, g, b in map(bytes.fromhex, (LOST, WINNING, OTHER)))
        lost, winning, other = colours
        lines = [
            f"% Needs \\usepackage{{tikz}}. {KEY}",
            r"\begin{tikzpicture}[x=1pt, y=1pt, scale=1, transform shape, font=\fontsize{10}{12}\selectfont,",
            f"  won/.style={{draw, line width={0.4 * fit:.2f}pt, rounded corners={4 * fit:.2f}pt, inner sep=0pt, "
            f"minimum height={HEIGHT}pt, scale={fit:.4f}}},",
            f"  lost/.style={{won, line width={1.1 * fit:.2f}pt, fill={{{lost}}}}},",
            f"  move/.style={{-stealth, line width={0.5 * fit:.2f}pt, color={{{other}}}}},",
            f"  winning/.style={{move, line width={1.4 * fit:.2f}pt, color={{{winning}}}}},",
            f"  rule/.style={{fill=white, inner sep=1pt, scale={SMALL * fit:.4f}}}]",
        ]
        for edge, route in sorted(zip(self._edges, routes, strict=True), key=lambda pair: pair[0].winning):
            path = "".join(f" .. controls {at(a)} and {at(b)} .. {at(end)}" for a, b, end in route.curves)
            lines.append(rf"\draw[{'winning' if edge.winning else 'move'}] {at(route.start)}{path};")
        lines += [rf"\node[rule] at {at(point)} {{{latex.text(name)}}};" for name, point in self._captions()]
        for node, box, centre in zip(self._nodes, self._boxes, centres, strict=True):
            style = f"{'lost' if node.lost else 'won'}, minimum width={box:.0f}pt"
            lines.append(rf"\node[{style}] at {at(centre)} {{{''.join(map(_tex, node.words))}}};")
        return "\n".join([*lines, r"\end{tikzpicture}"])

    @cached_property
    def _names(self) -> list[str]:
        captioned = len(self._edges) <= MOST_CAPTIONS
        return [edge.name if captioned else "" for edge in self._edges]

    @cached_property
    def _boxes(self) -> list[float]:
        return [_width(node.words) + 8 for node in self._nodes]

    @cached_property
    def _layout(self) -> Layout:
        try:
            if len(self._nodes) > MOST_DRAWN:
                raise TooLarge(f"a picture may have at most {MOST_DRAWN} positions, and this has {len(self._nodes):,}")
            if (longest := max(map(len, [*(node.text for node in self._nodes), *self._names]))) > LONGEST_LABEL:
                raise TooLarge(f"a picture's labels may have at most {LONGEST_LABEL} characters, not {longest:,}")
            captions = [_width([Word(name)]) * SMALL + 4 if name else 0 for name in self._names]
            return lay_out(self._boxes, [(edge.source, edge.target) for edge in self._edges], captions)
        except TooLarge as refusal:
            raise TooLarge(f"{refusal}: take a smaller start, or the format dot") from None

    def _captions(self) -> Iterator[tuple[str, Point]]:
        return ((name, route.caption) for name, route in zip(self._names, self._layout.routes, strict=True) if name)


def game_graph(game: AnySolvable, start: Any, *, misere: bool = False) -> Graph:
    """All that can be reached from `start`, which is n or a position, with lost positions and winning moves marked.

    >>> from zeckproof import load_game
    >>> game_graph(load_game("ordered"), 4).dot().count("->")
    11
    """
    if not isinstance(game, Solvable):
        raise InputError('game_graph() takes a game and a start, as in game_graph(load_game("ordered"), 5)')
    return Graph(*reached(game._playable, game._playable.locate(start), flag(misere, "misere")))


def _width(words: list[Word]) -> float:
    def wide(text: str) -> float:
        return sum(12 if unicodedata.east_asian_width(symbol) == "W" else latex.points(symbol) for symbol in text)

    # With room for the wider font that a viewer takes if it has no Times.
    return 1.1 * sum(wide(word.text) + SMALL * wide(word.lowered + word.raised) for word in words)


def _xy(point: Point) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _spans(words: list[Word]) -> str:
    """Shifts are by dy, which lasts until it is undone. Firefox has no baseline-shift."""
    spans, level = [], 0
    for word in words:
        style = ' font-style="italic"' if word.lowered else ""
        small = ' font-size="7"'
        for text, shift, look in ((word.text, 0, style), (word.lowered, 2, small), (word.raised, -4, small)):
            if text:
                dy = f' dy="{shift - level}"' if shift != level else ""
                level = shift
                spans.append(f"<tspan{dy}{look}>{html.escape(text)}</tspan>")
    return "".join(spans)


def _tex(word: Word) -> str:
    if not word.lowered:
        return latex.text(word.text) + (r"\ " if word.text.endswith(" ") else "")
    return rf"$\textit{{{latex.text(word.text)}}}_{{{word.lowered}}}" + (word.raised and f"^{{{word.raised}}}") + "$"
