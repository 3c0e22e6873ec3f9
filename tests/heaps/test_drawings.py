"""The figure of an automaton, and the picture that goes with an open question."""

import json
import math
import shutil
import subprocess

import heap_games
import pytest
from heap_games import BruteForce

from zeckproof.cli import run
from zeckproof.report import diagrams, heap_pictures

GAMES = """
from zeckproof.prelude import *

@heap_game
def {name}(n, *, k):
    yield {move}
"""
HALF = GAMES.format(name="half", move="(n - k,), (k >= 1) & (2 * k <= n)")
SQUARES = GAMES.format(name="squares", move="(n - k * k,), k >= 1")


def test_each_arrow_runs_from_its_state_to_its_target():
    arrows = [(0, "00", 0), (0, "01", 1), (0, "11", 1), (1, "10", 2), (2, "00", 0), (2, "01", 1), (2, "10", 2)]
    drawn = diagrams.drawn({"states": [0, 1, 2], "accepting": [2], "arrows": arrows})

    def state_at(point):
        (found,) = (s.name for s in drawn.states if math.isclose(math.dist(point, s.centre), 9, abs_tol=0.1))
        return found

    entry, *others = drawn.arrows
    assert state_at(entry[-1]) == 0
    assert sorted((state_at(p[0]), state_at(p[-1])) for p in others) == sorted({(a, b) for a, _, b in arrows})
    assert sorted(label.text for label in drawn.labels) == sorted(letter for _, letter, _ in arrows)
    assert [state.name for state in drawn.states if state.accepting] == [2]


@pytest.mark.parametrize("name", ["change_a_coin", "staircase"])
def test_a_picture_agrees_with_brute_force(name):
    brute, panels = BruteForce(name), heap_pictures.picture(heap_games.game(name)._playable)["panels"]
    for place, panel in enumerate(panels):
        for down, row in enumerate(panel["rows"][:6]):
            for across, mark in enumerate(row[:6]):
                position = (across, down, place)[: brute.width]
                assert mark == (" " if not brute.where(*position) else "#" if brute.is_lost(position) else ".")


def written(tmp_path, source, capsys):
    """What `study` prints, its page, its Markdown, and the paper."""
    (file := tmp_path / "game_zeck.py").write_text(source)
    assert run(["study", str(file), "--out", str(tmp_path / "report")]) == 0
    printed = capsys.readouterr().out
    assert run(["paper", str(file), "--out", str(tmp_path / "paper")]) == 0
    if shutil.which("pdflatex"):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
        subprocess.run(command, cwd=tmp_path / "paper", check=True, capture_output=True, timeout=120)
    files = ["report/index.html", "report/report.md", "paper/paper.tex"]
    return printed, *((tmp_path / name).read_text("utf-8") for name in files)


@pytest.mark.slow
def test_an_automaton_is_a_table_and_a_figure(tmp_path, capsys):
    printed, page, markdown, paper = written(tmp_path, HALF, capsys)
    assert "0 → 0, 1 → 1" in printed and "0 → 0, 1 → 1" in markdown
    assert "computed from this theorem: 2 → 1, 4 → 3" in printed
    assert page.partition("The automaton of the table above")[2].partition("</svg>")[0].count("<circle") == 4
    assert paper.count("circle, draw") == 2 and "computed from this theorem" in paper


@pytest.mark.slow
def test_an_open_game_has_a_picture_everywhere(tmp_path, capsys):
    printed, page, markdown, paper = written(tmp_path, SQUARES, capsys)
    row = "0 # . # . . # . # . . # . # . . # . #"
    assert row in printed and row in markdown
    assert "M0,0h.9v.9h-.9zM2,0h.9v.9h-.9zM5,0h" in page
    assert r"{0,2,5,7,10,12,15,17,20,22} \fill[black]" in paper
    (spec,) = json.loads((tmp_path / "report/report.json").read_text("utf-8"))["specs"]
    assert spec["open"][0]["picture"]["panels"][0]["rows"][0].startswith("#.#..#.#..")
