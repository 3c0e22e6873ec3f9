"""The manual lists the trusted code, and the built-in specs use only what the manual describes."""

import ast
import inspect
import re
from pathlib import Path

import committed_report
import manual_verdicts
import pytest

import zeckproof
from zeckproof import checks, load_game, logic, prelude

ROOT = Path(__file__).parents[1]
ENGINE, SPECS = (sorted((ROOT / folder).rglob("*.py")) for folder in ("zeckproof", "specs"))


def nodes(path):
    return list(ast.walk(ast.parse(path.read_bytes())))


@pytest.fixture(scope="module")
def trusted():
    """The folders that the page on trust lists, each with the number of lines that it gives."""
    rows = re.findall(
        r"^\| `(zeckproof/[\w/]+)` \| ([\d,]+) \|", (ROOT / "docs/explanation/trust.md").read_text("utf-8"), re.M
    )
    return {ROOT / folder: int(lines.replace(",", "")) for folder, lines in rows}


def test_the_manual_gives_the_size_of_the_trusted_code(trusted):
    assert ROOT / "zeckproof/kernel" in trusted
    for folder, said in trusted.items():
        lines = sum(len(path.read_bytes().splitlines()) for path in folder.rglob("*.py"))
        assert said == pytest.approx(lines, rel=0.1), folder


def test_only_trusted_folders_can_say_proved(trusted):
    saying = [path for path in ENGINE if re.search(r"Finding\(\s*Verdict\.PROVED", path.read_text("utf-8"))]
    assert saying
    assert [path for path in saying if not trusted.keys() & set(path.parents)] == []


def test_the_prelude_is_the_public_names():
    assert {name for name in vars(prelude) if not name.startswith(("__", "@"))} == {
        *zeckproof.__all__,
        *checks.__all__,
        *logic.__all__,
    }


@pytest.mark.parametrize("path", SPECS, ids=lambda path: str(path.relative_to(ROOT)))
def test_built_in_specs_use_only_what_the_manual_describes(path, documented, ours):
    public = {module.__name__: [*module.__all__] for module in (zeckproof, checks, logic)} | {
        "zeckproof.prelude": ["*"]
    }
    for node in nodes(path):
        if isinstance(node, ast.ImportFrom) and not node.level and node.module.split(".")[0] in ("zeckproof", "specs"):
            assert {alias.name for alias in node.names} <= set(public[node.module])
    used = {node.attr for node in nodes(path) if isinstance(node, ast.Attribute) and not of_sympy(node, path)}
    assert (used & ours) - documented == set()


def of_sympy(node, path):
    return node.attr == "args" and "import sympy" in path.read_text("utf-8")


@pytest.fixture(scope="module")
def documented():
    """The words that the manual sets as code."""
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`\n]+`", manual, re.DOTALL))))


@pytest.fixture(scope="module")
def ours():
    """The attributes of everything that the public names lead to."""
    games = [load_game("ordered"), load_game("classical")]
    parts = [(g, g.rewriting, g.sequence, g.logic, g.logic.all, g.logic.sequence, g.logic.conserves) for g in games]
    things = [*sum(parts, ()), games[0].strategies["long"], games[0].rules[0], logic.count, logic.Term, logic.Turns]
    return {name for thing in things for name in dir(thing)}


def test_the_verdicts_in_the_manuals_tables_are_the_claims():
    verdicts = {id: line["verdict"] for id, line in committed_report.committed().items() if "verdict" in line}
    rows = 0
    for path in manual_verdicts.PAGES:
        page = path.read_text("utf-8")
        current, more = manual_verdicts.with_verdicts(page, verdicts)
        assert current == page, committed_report.REMEDY
        rows += more
    assert rows > 60
    stale = "| `ordered/…` | Verdict |\n|---|---|\n| `winners` | proved |"
    assert manual_verdicts.with_verdicts(stale, verdicts) == (stale.replace("proved", "checked"), 1)


def test_the_manuals_new_question_is_answered():
    page = (ROOT / "docs/development.md").read_text("utf-8")
    source = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    names = {}
    exec(source.replace("from zeckproof.prover.growth import most_growth", ""), names)
    finding = load_game("classical")._inquiry.answer(names["Growth"]()).finding
    assert (finding.verdict, finding.data["found"]) == ("proved", {"most": 0})


def test_every_public_function_and_method_says_what_it_does():
    """The page on Python is made from docstrings, and shows all that has no underscore."""
    things = [getattr(prelude, name) for module in (zeckproof, checks, logic) for name in module.__all__]
    ours = [thing for thing in things if inspect.isfunction(thing) or inspect.isclass(thing)]
    for made in filter(inspect.isclass, list(ours)):
        members = [member for name, member in inspect.getmembers(made) if not name.startswith("_")]
        ours += [member for member in members if inspect.isfunction(member) and member.__name__[0] != "_"]
    assert len(ours) > 150
    assert sorted({thing.__qualname__ for thing in ours if not inspect.getdoc(thing)}) == []
