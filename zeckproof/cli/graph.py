"""zeckproof graph"""

from enum import StrEnum
from typing import Annotated

import typer

from zeckproof.cli.options import From, GameName, read_starts
from zeckproof.errors import InputError
from zeckproof.host.loading import load_game
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.report.graph.formats import Graph, game_graph


class Drawing(StrEnum):
    DOT = "dot"
    TIKZ = "tikz"
    SVG = "svg"


def graph(
    size: Annotated[str | None, typer.Argument(metavar="N", help="The number to play on.")] = None,
    position: From = None,
    game_name: GameName = "ordered",
    misere: Annotated[bool, typer.Option("--misere", help="A player with no move wins.")] = False,
    format: Annotated[
        Drawing, typer.Option("--format", case_sensitive=False, help="For Graphviz, for LaTeX, or a picture.")
    ] = Drawing.DOT,
) -> None:
    """Draw the game graph, with lost positions and winning moves marked."""
    if (size is None) == (position is None):
        raise InputError("give either N or --from POSITION (in quotes if it has spaces)")
    game = load_game(game_name)
    start, *others = read_starts(game, size, position).values()
    if others:
        raise InputError("a graph has one start: give one n, not a range")
    with spec_code(surroundings_of(game)):
        drawn = game_graph(game, start, misere=misere)
    print({Drawing.DOT: Graph.dot, Drawing.TIKZ: Graph.tikz, Drawing.SVG: Graph.svg}[format](drawn))
