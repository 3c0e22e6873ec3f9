"""zeckproof report: exit codes, bad input, and care for the folder."""

import json
import os
import shlex
from pathlib import Path
from textwrap import dedent

import pytest

from zeckproof.cli import run
from zeckproof.report import folder, pages

OPENING = """
from zeckproof import Spec
from zeckproof.errors import TooLarge

spec = Spec("mine")

@spec.claim(n=range(1, 4))
def small(n):
    print("ran")
    return n < 9
"""
FIGURE = """
@spec.figure("small")
def line(figure, small):
    figure.subplots().plot(small["range"]["n"])
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "a földer" / "report"


@pytest.fixture
def report(tmp_path, out):
    def report(extra="", *options):
        spec = tmp_path / f"spec{len(list(tmp_path.glob('*.py')))}.py"
        spec.write_text(OPENING + dedent(extra), "utf-8")
        return run(["report", str(spec), "--out", str(out), *options])

    return report


def contents(out):
    return {path.name: path.read_bytes() for path in out.glob("[!.]*")}


def test_it_writes_three_forms_and_the_figures(report, out, capsys):
    assert report(FIGURE, "--format", "json", "--deep") == 0
    # No claim uses another, so there is no dependency graph.
    assert contents(out).keys() == {"index.html", "report.md", "report.json", "figure-mine-line.svg"}
    printed = json.loads(capsys.readouterr().out)
    assert printed == json.loads((out / "report.json").read_bytes()) and printed["deep"]


@pytest.mark.parametrize(
    ("body", "said"),
    [("return n < 2", "fails at n = 2"), ("return 1 / 0", "crashed"), ("raise TooLarge('no room')", "out of budget")],
)
def test_a_claim_that_goes_wrong_is_reported_first(report, out, capsys, body, said):
    assert report(f"@spec.claim(n=[1, 2])\ndef wrong(n):\n    {body}") == 1
    assert said in capsys.readouterr().out
    for form in ("index.html", "report.md"):
        text = (out / form).read_text("utf-8")
        assert text.index(said) < text.index("mine/small")


@pytest.mark.parametrize(
    ("exhibit", "said"),
    [
        ("@spec.figure()\ndef bad(figure):\n    1 / 0", "ZeroDivisionError"),
        ("@spec.figure()\ndef bad(figure):\n    pass", "nothing was drawn"),
        ("@spec.table()\ndef bad():\n    return [1, 2]", "a dict for each row"),
    ],
)
def test_a_broken_exhibit_costs_only_itself(report, out, capsys, exhibit, said):
    assert report(exhibit) == 2
    assert said in capsys.readouterr().err.splitlines()[-1]
    text = (out / "index.html").read_text("utf-8")
    assert text.index(said) < text.index("mine/small")


@pytest.mark.parametrize(
    ("extra", "options", "said"),
    [
        (FIGURE.replace('"small"', '"smal"'), [], "mine/smal"),
        (FIGURE.replace('("small")', ""), [], "names the claims it shows"),
        ("", ["--format", "csv"], "not a table"),
        ("", ["--tool", "javascript:go()"], "--tool takes an address"),
        ("spec.url = 'example.org/paper'", [], "must begin with https://"),
        ("spec.note(['two', 'notes'])", [], "a note is a sentence"),
    ],
)
def test_bad_input_is_refused_before_the_work(report, out, capsys, extra, options, said):
    assert report(extra, *options) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line and not out.exists()


@pytest.mark.parametrize(
    "block",
    [
        lambda out: out.parent.touch(),
        lambda out: out.parent.mkdir() or out.touch(),
        lambda out: (out / "report.md").mkdir(parents=True),
    ],
)
def test_a_folder_that_cannot_be_written_is_named_before_the_work(report, out, capsys, block):
    block(out)
    assert report() == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "cannot write" in line and str(out) in line


def test_other_files_stay_and_only_its_own_old_figures_go(report, out):
    report(FIGURE)
    others = {"notes.txt": b"mine", "figure-drawn-by-me.svg": b"<svg/>"}
    for name, content in others.items():
        (out / name).write_bytes(content)
    assert report() == 0
    assert others.items() <= contents(out).items() and "figure-mine-line.svg" not in contents(out)


def test_an_interrupted_run_leaves_the_last_report_whole(report, out, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    report()
    before = contents(out)
    assert report("@spec.claim(n=[1])\ndef stop(n):\n    raise KeyboardInterrupt") == 130
    monkeypatch.setattr(pages, "markdown", interrupt)
    assert report(FIGURE) == 130
    assert contents(out) == before


def test_an_interrupt_among_the_renames_does_not_mix_two_reports(tmp_path, monkeypatch):
    folder.prepare(tmp_path).write(dict.fromkeys("abc", "old"))
    replace, calls = os.replace, []

    def replace_but_once(*paths):
        calls.append(paths)
        if len(calls) == 3:
            raise KeyboardInterrupt
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_but_once)
    with pytest.raises(KeyboardInterrupt):
        folder.prepare(tmp_path).write(dict.fromkeys("abc", "new"))
    assert contents(tmp_path) == dict.fromkeys("abc", b"new")


def test_any_characters_in_names_give_a_report(report, out):
    extra = r"""
    from zeckproof.checks import exhaustive

    for name in ["$\\frac$", "\x00\x1b", "\ud800", "数", "../up", "x" * 500]:
        spec.state(name, name, by=exhaustive(lambda: True), latex=name, source=name)

    def 图(figure):
        figure.subplots()

    spec.figure()(图)
    spec.figure()(图)
    """
    assert report(extra) == 0
    assert len(list(out.glob("figure-*.svg"))) == 2
    assert b"\x00" not in b"".join(contents(out).values())


def test_it_says_how_to_check_again_and_names_no_folder_of_the_writers(report, out, tmp_path, monkeypatch):
    extra = """
    from zeckproof.logic import INT, variables

    spec.url = "https://example.org/a_(paper)?x=1&y=2"
    spec.note("Only the abstract was read.")
    spec.theorem("square", "No square is negative.", variables("n", INT)[0] ** 2 >= 0)
    """
    assert report(extra, "--tool", "https://example.org/tool") == 0
    commands = [command["run"] for command in json.loads((out / "report.json").read_bytes())["commands"]]
    assert [command.split()[1] for command in commands] == ["verify", "explain", "lean"]
    for form in ("index.html", "report.md"):
        top = (out / form).read_text("utf-8").partition("No square is negative.")[0]
        assert all(part in top for part in [*commands, "Only the abstract", "example.org/tool", "%29?x=1&amp;y=2"])
        assert str(tmp_path) not in top
    monkeypatch.chdir(tmp_path)
    assert [run(shlex.split(command)[1:]) for command in commands[:2]] == [0, 0]


@pytest.mark.slow
def test_the_manuals_example(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/how-to/report.md").read_text("utf-8")
    (tmp_path / "binary.py").write_text(manual.split("```python")[1].split("```")[0], "utf-8")
    assert run(["report", str(tmp_path / "binary.py"), "--out", str(tmp_path)]) == 0
    text = (tmp_path / "report.md").read_text("utf-8")
    assert "</a>Carrying in binary" in text and "| 16 | 15 |" in text and "It reaches 15." in text
