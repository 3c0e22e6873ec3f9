"""The example notebook in a real Jupyter kernel, and the manual's lines at a prompt."""

import doctest
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from zeckproof.cli import run

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[1] / "docs"


def test_the_notebook_reaches_a_theorem_and_a_figure_and_a_cell_can_be_edited(tmp_path):
    notebook = nbformat.read(DOCS / "tutorials/tribonacci.ipynb", as_version=4)
    (guess,) = (cell.source for cell in notebook.cells if cell.source.startswith("@game.claim"))
    notebook.cells.append(nbformat.v4.new_code_cell(guess.replace("range(7, 26)", "range(2, 26)")))
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": str(tmp_path)}}).execute()
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", ()) if "data" in output]
    game, played, graph, guessed, studied, theorem, figure, edited = shown
    assert all("<table>" in output["text/html"] for output in (game, played, guessed, studied, theorem))
    assert 'class="winning"' in graph["image/svg+xml"] and "image/png" in figure
    assert "All as expected" in guessed["text/plain"] and "All as expected" in studied["text/plain"]
    assert theorem["text/plain"].startswith("tribonacci/eventual-winner: proved")
    assert "Player 2 wins for every n ≥ 7" in theorem["text/plain"]
    assert "Not as expected: tribonacci/player-two-wins." in edited["text/plain"]


@pytest.mark.parametrize("page", ["tutorials/notebook.md", "how-to/own-rules.md"])
def test_the_manuals_lines_print_what_it_says(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("page", ["reference/commands.md", "how-to/lengths.md"])
def test_the_manuals_commands_print_what_it_says(page, capsys):
    shown = re.findall(r"```console\n\$ zeckproof (.*?)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert shown
    for command, output in shown:
        assert (run(command.split()), capsys.readouterr().out) == (0, output)
