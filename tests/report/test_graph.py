import re
import subprocess
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from zeckproof import Game, MoveGame, Recurrence, ZeckproofError, game_graph, load_game, rule
from zeckproof.cli import run
from zeckproof.report.graph.layers import HEIGHT, lay_out

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = r'a"b\N <i>&amp; $x_1^2$ 50% {#} ~φ'
ODD = Game("odd", Recurrence("<&_%", [1], [2]), rules=[rule(AWKWARD, (1, 1), to=(2,))])
WORDS = MoveGame(lambda word: [word[1:]] if len(word) > len(AWKWARD) - 1 else [])
TURNS = """
from zeckproof.prelude import *

@define
def legal(n: Int, k: Int) -> Bool:
    return (k >= 1) & (k <= 2) & (k <= n)

@define
def after(n: Int, k: Int) -> Int:
    return n - k

game = Turns(legal, after, start=lambda n: n)
"""
NIM = "from zeckproof import MoveGame\ngame = MoveGame(range, start=lambda n: n)"


def read_dot(text):
    """Whether each position is lost, and each move's name and whether it wins."""
    nodes = {k: (label, "lost" in rest) for k, label, rest in re.findall(r'^  (p\d+) \[label="(.*?)"(.*)', text, re.M)}
    moves = re.findall(r'(p\d+) -> (p\d+) \[label="(.*?)"(.*)', text)
    return dict(nodes.values()), {(nodes[a][0], nodes[b][0]): (name, "winning" in rest) for a, b, name, rest in moves}


@pytest.fixture
def printed(capsys):
    def call(*arguments, code=0):
        assert run(["graph", *map(str, arguments)]) == code
        return capsys.readouterr()[bool(code)]

    return call


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("name", ["ordered", "classical", "ordered:k=3"])
def test_the_marks_are_the_solvers(name, misere, printed):
    game = load_game(name)
    lost, moves = read_dot(printed(6, "--game", name, *["--misere"] * misere))
    assert len(lost) == game.solve(6).positions
    for label in lost:
        solution = game.solve(label, misere=misere)
        assert lost[label] == (solution.winner == 2)
        options = {after: wins for (before, after), (_, wins) in moves.items() if before == label}
        assert options == {game.show(m.next): m.next in solution.winning_moves for m in game.moves(label)}


def test_every_format_has_the_same_marks():
    graph = game_graph(load_game("ordered"), 7)
    lost, moves = read_dot(graph.dot())
    marks = [*("lost" if is_lost else "won" for is_lost in lost.values())]
    marks += ["winning" if wins else "move" for _, wins in moves.values()]
    assert sorted(g.get("class") for g in ElementTree.fromstring(graph.svg()).iter(f"{SVG}g")) == sorted(marks)
    assert sorted(re.findall(r"\\(?:node|draw)\[(\w+)", graph.tikz())) == sorted(marks)
    assert lost["(F1^7)"] is False


def test_other_kinds_of_game_and_other_starts(printed, tmp_path):
    (turns := tmp_path / "turns.py").write_text(TURNS)
    (nim := tmp_path / "nim.py").write_text(NIM)
    lost, moves = read_dot(printed(4, "--game", turns))
    assert lost == {"4": False, "3": True, "2": False, "1": False, "0": True}
    assert moves["4", "3"] == ("k = 1", True) and moves["4", "2"] == ("k = 2", False)
    assert read_dot(printed("--from", 1, "--game", nim)) == ({"1": False, "0": True}, {("1", "0"): ("", True)})
    assert read_dot(printed("--from", "5 1"))[0] == {"(F4, F1)": False, "(F1, F4)": True}
    assert "<svg" in printed(1, "--format", "SVG")
    assert "15,000 rows" in printed(70, "--game", nim, "--format", "tikz", code=2)


def test_no_box_meets_a_box_or_an_arrow():
    graph = game_graph(load_game("ordered"), 8)
    layout = graph._layout
    boxes = [(x, y, width / 2) for (x, y), width in zip(layout.centres, graph._boxes, strict=True)]
    assert all(half <= x <= layout.width - half for x, _, half in boxes)
    assert all(abs(x - u) > a + b or abs(y - v) > HEIGHT for (x, y, a), (u, v, b) in combinations(boxes, 2))
    for route in layout.routes:
        for start, curve in zip([route.start, *(c[-1] for c in route.curves)], route.curves, strict=False):
            u, v = ((p + 3 * q + 3 * r + s) / 8 for p, q, r, s in zip(start, *curve, strict=True))
            assert not any(abs(x - u) < half and abs(y - v) < HEIGHT / 2 for x, y, half in boxes)


def test_a_needless_crossing_is_undone():
    (_, a, b, c, d) = lay_out([20] * 5, [(0, 1), (0, 2), (1, 4), (2, 3)], [0] * 4).centres
    assert (a < b) == (d < c)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("11 --format svg", "at most 500 positions, and this has 637"),
        ("30", "at most 10,000 positions"),
        ("1e6", "at most 300 terms"),
        ("2..5", "one start"),
        ("", "either N or --from"),
        ("4 --format png", "'dot', 'tikz', 'svg'"),
    ],
)
def test_refusals(arguments, words, printed):
    assert words in printed(*arguments.split(), code=2)


def test_a_game_that_cycles_has_no_marks_to_draw():
    with pytest.raises(ZeckproofError, match="can cycle"):
        game_graph(MoveGame(lambda p: [1 - p]), 0)


def test_jupyter_gets_words_for_a_graph_too_large_to_draw():
    graph = game_graph(load_game("ordered"), 11)
    assert graph._repr_svg_() is None and "637" in repr(graph)


def texts(svg):
    return {"".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")}


def test_text_stays_text_in_svg():
    assert texts(game_graph(ODD, 2).svg()) == {AWKWARD, "(<&_%1, <&_%1)", "(<&_%2)"}
    assert AWKWARD in texts(game_graph(WORDS, AWKWARD).svg())


@pytest.mark.needs("dot")
def test_text_stays_text_in_dot():
    drawn = subprocess.run(["dot", "-Tsvg"], input=game_graph(ODD, 2).dot().encode(), capture_output=True, check=True)
    assert texts(drawn.stdout) == {AWKWARD, "(<&_%1, <&_%1)", "(<&_%2)"}


@pytest.mark.slow
@pytest.mark.needs("pdflatex")
def test_the_tikz_compiles_and_fits_an_article(tmp_path):
    starts = [(ODD, 3), (WORDS, AWKWARD), (load_game("ordered"), 7), (load_game("classical"), 8)]
    pictures = [game_graph(*start).tikz() for start in starts]
    document = [r"\documentclass{article}\usepackage{tikz}\begin{document}", *pictures, r"\end{document}"]
    (tmp_path / "paper.tex").write_text("\n\n".join(document), "utf-8")
    call = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "paper.tex"]
    ended = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert re.findall(r"^!.*|Overfull.*", ended.stdout, re.MULTILINE) == []
    assert ended.returncode == 0


def test_the_readmes_picture_is_current(printed):
    picture = Path(__file__).parents[2] / "docs/game-on-4.svg"
    assert picture.read_text("utf-8") == printed(4, "--format", "svg"), f"zeckproof graph 4 --format svg > {picture}"
