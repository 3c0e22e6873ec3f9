import re
import subprocess

import pytest

from zeckproof.cli import run
from zeckproof.report import latex
from zeckproof.report.tables import Format, table

VERDICTS = [
    {"id": "ordered/longest-game-is-at-most-quadratic", "source": "Theorem 1.3, and the remark after it " * 2}
    | {"verdict": "conditional", "range": "2 ≤ n ≤ 30, 1 ≤ k ≤ 4", "value": 7**200}
]


@pytest.mark.parametrize(
    ("given", "written"),
    [
        ("ϕ∑⊆′", r"\ensuremath{\phi}\ensuremath{\sum}\ensuremath{\subseteq}\ensuremath{'}"),
        ("2ⁿFᵢ", r"2\textsuperscript{n}F\textsubscript{i}"),
        ("ℕ", r"\ensuremath{\ifdefined\mathbb\mathbb{N}\else\mathbf{N}\fi}"),
        ("≢", r"\ensuremath{\not\equiv}"),
        ("Erdo\u030bs", r"Erd\H{o}s"),
        ("＄﹪", r"\$" + r"{\ifdefined\Umathchar ﹪\else[U+FE6A]\fi}"),
        ("数", r"{\ifdefined\Umathchar 数\else[U+6570]\fi}"),
    ],
)
def test_symbols_become_commands(given, written):
    assert latex.text(given) == written


def test_the_wide_columns_of_a_wide_table_wrap_and_lose_nothing():
    row = table(VERDICTS, Format.LATEX).splitlines()[4]
    shares = [float(share) for share in re.findall(r"\\parbox\[t\]\{([\d.]+)\\linewidth", row)]
    assert len(shares) == 4 and sum(shares) < 0.65
    assert "& conditional &" in row
    assert str(7**200) in row.replace(r"\allowbreak{}", "")


@pytest.mark.slow
@pytest.mark.needs("pdflatex")
def test_pdflatex_sets_every_character_and_no_table_is_too_wide(tmp_path, capsys):
    for command in ("solve 2..9", "solve 2..12 --grundy", "random 4..9 --exact", "play 40 --strategy short"):
        assert run([*command.split(), "--format", "latex"]) == 0
    codes = [*range(0x3400), *range(0xFB00, 0x10000), *range(0x1D400, 0x1D800)]
    parts = [capsys.readouterr().out.replace(r"\begin", "\n\\begin"), table(VERDICTS, Format.LATEX)]
    parts += [rf"\setbox0\hbox{{{latex.text(chr(code))}}}" for code in codes]
    document = "\n\n".join([r"\documentclass{article}\begin{document}", *parts, r"\end{document}"])
    (tmp_path / "paper.tex").write_text(document, "utf-8")
    call = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "paper.tex"]
    ended = subprocess.run(call, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert re.findall(r"^!.*|Overfull \\hbox.*", ended.stdout, re.MULTILINE) == []
    assert ended.returncode == 0
