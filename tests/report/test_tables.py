import csv
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from zeckproof.cli import run
from zeckproof.errors import InputError
from zeckproof.report import escaping, latex
from zeckproof.report.tables import Format, table

ROWS = [
    {"n": 1, "mean_length": 1 / 3, "winner": None, "moves": []},
    {"n": 2, "mean_length": -2.5e-7, "winner": 1, "moves": [[1, 2], [3]]},
]
texts = st.text(st.sampled_from("\\`*_[]()<>&#$%^~{}|!\"'=+-@.,;: \n\r\ta1é"), max_size=12)
quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def test_csv_keeps_keys_and_digits():
    assert table(ROWS, Format.CSV) == "n,mean_length,winner,moves\n1,0.3333333333333333,,\n2,-2.5e-07,1,1 2; 3"


def test_markdown():
    assert table(ROWS, Format.MARKDOWN).splitlines() == [
        "| n | mean length | winner | moves |",
        "| ---: | ---: | ---: | --- |",
        "| 1 | 0.333333 | - | - |",
        "| 2 | -2.5e-07 | 1 | 1 2; 3 |",
    ]


def test_latex():
    assert table(ROWS, Format.LATEX).splitlines() == [
        r"\begin{tabular}{rrrl}",
        r"\hline",
        r"$n$ & mean length & winner & moves \\",
        r"\hline",
        r"1 & 0.333333 & -- & -- \\",
        r"2 & $-2.5 \times 10^{-7}$ & 1 & 1 2; 3 \\",
        r"\hline",
        r"\end{tabular}",
    ]


def test_latex_spells_out_symbols():
    assert latex.text("§2: n² ≤ φ") == r"\S{}2: n\textsuperscript{2} \ensuremath{\le} \ensuremath{\varphi}"


def test_json_has_no_nan():
    assert json.loads(table([{"sd": float("nan")}], Format.JSON))["rows"] == [{"sd": "NaN"}]


@quick
@given(texts)
def test_csv_gives_text_back_and_runs_no_formula(text):
    _, (_, field) = csv.reader(io.StringIO(table([{"n": 1, "text": text}], Format.CSV), newline=""))
    assert field in (text, f"'{text}")
    assert not field.lstrip().startswith(("=", "+", "-", "@")) or re.fullmatch(r"-[\d.]+", field)


@quick
@given(texts.filter(lambda text: text.strip(" \n\r\t-+")))
def test_markdown_gives_text_back(text):
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    paragraph, row = parser.parse(escaping.markdown(text)), parser.parse(table([{"a": text}], Format.MARKDOWN))
    assert [token.type for token in paragraph] == ["paragraph_open", "inline", "paragraph_close"]
    for tokens in (paragraph, row):
        shown = [token for token in tokens if token.type == "inline"][-1].children
        assert [(token.type, token.content) for token in shown] == [("text", " ".join(text.split()))]


@quick
@given(texts)
def test_latex_leaves_no_special_character_bare(text):
    bare = re.sub(r"\\text[a-z]+\{(\\char34)?\}|\\[#$%&_{}]|\{[\[\]*]?\}", "", latex.text(text))
    assert not set(bare) & set('\\#$%&_{}~^<>|[]*`"\n')


@pytest.mark.parametrize(
    ("command", "about", "terms"),
    [
        ("solve 1..4", "force a win", [2, 1, 1, 1]),
        ("solve 1..4 --grundy", "Grundy", [0, 1, 2, 1]),
        ("lengths 1..4", "longest", [0, 1, 3, 5]),
        ("play 1..4 --strategy short", "moves played", [0, 1, 2, 2]),
        ("play 1..4 --strategy long --count", "moves played", [0, 1, 3, 5]),
        ("random 1..4 --exact", "mean", [0, 1, 2, 3]),
    ],
)
def test_each_command_has_each_format(command, about, terms, capsys):
    printed = {}
    for format in ("csv", "markdown", "latex", "bfile"):
        assert run([*command.split(), "--format", format]) == 0
        printed[format] = capsys.readouterr().out.splitlines()
    assert len(printed["csv"]) == len(printed["markdown"]) - 1 == len(printed["latex"]) - 5 > 4
    assert printed["bfile"][0].startswith("# ") and about in printed["bfile"][0]
    assert printed["bfile"][1:] == [f"{n} {term}" for n, term in enumerate(terms, 1)]


def test_a_bfile_writes_nobody_as_0_and_needs_a_sequence():
    assert table([{"n": 5, "winner": None}], Format.BFILE).endswith("\n5 0")
    with pytest.raises(InputError, match="one integer for each n"):
        table([{"id": "a/b", "verdict": "proved"}], Format.BFILE)
