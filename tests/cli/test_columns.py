"""--columns, and a claim's observed rows as a table."""

import json

import pytest

from zeckproof.cli import run, solve

SPEC = """
from zeckproof import Spec, observed

spec = Spec("mine")

@spec.claim(n=range(1, 4))
def squares(n):
    return observed(True, square=n * n, half=n / 2, **{"a & b": "50%"})

@spec.claim(n=range(1, 3), k=range(2))
def sums(n, k):
    return observed(True, total=n + k)

@spec.claim(n=range(1, 4))
def false(n):
    return observed(n < 3, square=n * n)

@spec.claim(n=range(1, 4))
def bare(n):
    return True
"""


@pytest.fixture
def command(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(SPEC)

    def call(line, *more, code=0):
        words = [str(tmp_path / word) if word == "mine.py" else word for word in line.split()]
        assert run([*words, *more]) == code
        out, err = capsys.readouterr()
        assert not (code and out)
        return err if code else out

    return call


@pytest.mark.parametrize(
    "typed", ["losing_positions,n", "Losing positions, N", "losing-positions n", "losing_positions;n,"]
)
def test_columns_as_people_type_them(typed, command):
    assert command("solve 3..4 --format csv --columns", typed) == "losing_positions,n\n2,3\n2,4\n"


@pytest.mark.parametrize("format", ["csv", "json"])
@pytest.mark.parametrize(
    "line",
    [
        "solve 4",
        "solve 4 --grundy",
        "solve 4 --teams 1,2/3",
        "solve 30 --estimate",
        "lengths 4",
        "play 4",
        "play 4 --count",
        "random 4 --games 10",
        "random 4 --exact --distribution",
    ],
)
def test_every_column_can_be_chosen(line, format, command):
    def names(*more):
        out = command(line, "--format", format, *more)
        return list(json.loads(out)["rows"][0]) if format == "json" else out.splitlines()[0].split(",")

    assert names("--columns", ",".join(names()[::-1])) == names()[::-1]


def test_a_slip_is_refused_before_the_work(command, monkeypatch):
    monkeypatch.setattr(solve, "for_each", None)
    assert "no column 'grundy' here: choose from n, winner," in command("solve 9 --columns n,grundy", code=2)
    assert "one name besides n" in command("solve 9 --columns winner,positions --format bfile", code=2)


def test_columns_choose_the_sequence_of_a_bfile(command):
    lines = command("lengths 3..4 --format bfile --columns shortest").splitlines()
    assert lines == ["# a(n) is the number of moves in the shortest game", "3 2", "4 2"]
    assert "engine is" in command("lengths 3 --format bfile --columns engine", code=2)


def test_columns_of_verdicts(command):
    assert command("verify mine.py --only bare --columns verdict,statement").split()[2:] == ["checked", "bare"]
    printed = command("verify mine.py --only bare --columns id --columns ok --format json")
    assert json.loads(printed)["claims"] == [{"id": "mine/bare", "ok": True}]


def test_observed_rows_in_each_format(command):
    line = "verify mine.py --only squares --observed --format"
    assert command(line, "csv").splitlines()[:2] == ["n,square,half,a & b", "1,1,0.5,50%"]
    assert json.loads(command(line, "json"))["rows"][2] == {"n": 3, "square": 9, "half": 1.5, "a & b": "50%"}
    assert "2 & 50\\% \\\\" in command(line, "latex", "--columns", "n, a & b")
    assert "| 3 | 9 |" in command(line, "markdown")
    assert command(line, "text", "--columns", "square").split() == ["square", "1", "4", "9"]
    assert command(line, "bfile", "--columns", "square").splitlines()[1:] == ["1 1", "2 4", "3 9"]


@pytest.mark.parametrize(
    ("rest", "code", "words"),
    [
        ("", 2, "4 are chosen"),
        ("--only bare", 2, "has no rows"),
        ("--only false", 1, "mine/false is refuted"),
        ("--only squares --format bfile --columns half", 2, "half is 0.5 at n = 1"),
        ("--only sums --format bfile --columns total", 2, "several at n = 1"),
        ("--only squares --format bfile", 2, "--columns"),
    ],
)
def test_observed_rows_that_make_no_table(rest, code, words, command):
    assert words in command(f"verify mine.py --observed {rest}", code=code)
