"""`zeckproof paper`: what is set as a theorem, what stays text, and that pdflatex builds it within the margins."""

import re
import subprocess

import pytest

from zeckproof.cli import run
from zeckproof.report.paper.words import with_mathematics

ODD = r"""
from zeckproof.prelude import *

B = Recurrence("Two_$", first=[1], coefficients=[2])
(x,) = indices("x_{$")
game = Game("odd_{1}", B, ordered=False, rules=[rule(r"carry $x^2$ \input{secret} & 100% #1 图", (x, x), to=(x + 1,))])
game.title = r"A “title” with café, $5 ≤ \n and " + "long" * 40
game.note(r"It costs $5 and \end{document} when n ≥ 3.")
P, Q = variables("P Q", LIST)
move = game.logic.move(P, Q)
step = lemma("a move removes a term", implies(move, length(Q) < length(P))).by(game.logic.each_rule())
no_longer = implies(move, length(Q) <= length(P))
game.theorem("shorter", "No move adds a term.", no_longer, sketch="Two become one.").by(step)
game.state("few", "No game has n moves.", by=exhaustive(lambda n: game.longest(n) < n, n=range(1, 9)))
game.state("ones", "Ones abound.", by=sampled_moves(game, lambda move: len(move.position) > 1))
game.state("false", "Player 1 always wins.", by=exhaustive(lambda n: game.winner(n) == 1, n=range(1, 9)))
game.theorem("unproved", "Assumed things hold.", length(P) >= 0, assumes="the moon is round").by(induct=P)
"""


def written(folder, game):
    assert run(["paper", str(game), "--out", str(folder / "draft")]) == 0
    return (folder / "draft" / "paper.tex").read_text("utf-8")


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd")
    (folder / "odd_zeck.py").write_text(ODD, "utf-8")
    written(folder, folder / "odd_zeck.py")
    return folder


def inside(kind, source):
    return " ".join(" ".join(re.findall(rf"\\begin{{{kind}}}(.*?)\\end{{{kind}}}", source, re.DOTALL)).split())


def built(folder):
    """What pdflatex complains of, and the number of pages."""
    for _ in range(2):
        call = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper"]
        log = subprocess.run(call, cwd=folder / "draft", capture_output=True, text=True, errors="replace", timeout=120)
    complaints = re.findall(r"^!.*|Overfull \\[hv]box.*|Reference .* undefined", log.stdout, re.MULTILINE)
    pages = re.search(r"Output written on paper.pdf \((\d+) page", log.stdout)
    return complaints, int(pages[1]) if pages else None


@pytest.mark.slow
def test_only_what_is_proved_is_a_theorem(odd):
    source = (odd / "draft" / "paper.tex").read_text("utf-8")
    places = {
        "No move adds a term.": "theorem",
        "No game has $n$ moves.": "computation",
        "Ones abound.": "conjecture",
        "Player 1 always wins.": "remark",
        "Assumed things hold.": "conditional",
    }
    for words, kind in places.items():
        assert words in inside(kind, source)
        assert kind == "theorem" or words not in inside("theorem", source)
    assert "a move removes a term" in inside("proof", source) and "Two become one." in inside("proof", source)


@pytest.mark.slow
def test_a_users_text_stays_text(odd):
    source = (odd / "draft" / "paper.tex").read_text("utf-8")
    assert r"\input" not in source and source.count(r"\end{document}") == 1
    assert r"carry \$x\textasciicircum{}2\$" in source


@pytest.mark.slow
def test_an_edited_draft_is_kept(odd, tmp_path, capsys):
    (tmp_path / "paper.tex").write_text("my own")
    assert run(["paper", str(odd / "odd_zeck.py"), "--out", str(tmp_path)]) == 2
    assert (tmp_path / "paper.tex").read_text() == "my own" and "would be lost" in capsys.readouterr().err
    assert run(["paper", "classical", "--out", str(tmp_path / "mine.tex")]) == 2


@pytest.mark.parametrize(
    ("words", "marked"),
    [
        ("A game on n has a move if n > 1.", "A game on $n$ has a move if $n > 1$."),
        ("Player 2 wins (for n ≥ 7).", "Player 2 wins (for $n ≥ 7$)."),
        ("It's a k-nacci game's rule, i.e. f(P)", "It's a k-nacci game's rule, i.e. $f(P)$"),
    ],
)
def test_simple_formulas_in_words_become_mathematics(words, marked):
    assert with_mathematics(words) == marked


@pytest.mark.slow
@pytest.mark.needs("pdflatex")
def test_odd_text_builds(odd):
    assert built(odd)[0] == []


@pytest.mark.slow
@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize("game", ["2,2,1", "ordered", "black-hole:m=4", "quilt", "subtraction", "nim", "fibonacci-nim"])
def test_a_paper_builds_within_its_margins(game, tmp_path):
    if game[0].isdigit():
        assert run(["new", str(tmp_path / "mine_zeck.py"), "--recurrence", game, "--unordered"]) == 0
        game = tmp_path / "mine_zeck.py"
    source = written(tmp_path, game)
    complaints, pages = built(tmp_path)
    assert complaints == [] and pages <= 12
    assert not re.search(r"ones\(|plays\(|head\(|operatorname", inside("theorem", source) + inside("proof", source))
