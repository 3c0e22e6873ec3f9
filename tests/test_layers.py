"""Imports run one way, the manual lists the trusted code, and the built-in specs use only what the manual describes."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import zeckproof
from zeckproof import checks, load_game, logic, prelude

ROOT = Path(__file__).parents[1]
ENGINE, SPECS = (sorted((ROOT / folder).rglob("*.py")) for folder in ("zeckproof", "specs"))

# Each may import only those before it.
LAYERS = ["errors", "kernel", "games", "semantics", "progress", "solve", "prover", "claims", "report", "lean", "cli"]
LAYERS += ["checks", "logic", "__init__", "prelude", "pytest_plugin", "__main__"]


def nodes(path):
    return list(ast.walk(ast.parse(path.read_bytes())))


def file_of(module):
    stem = ROOT.joinpath(*module.split("."))
    return next((path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file()), None)


def imported(path):
    """The files of ours that this one imports, anywhere in it."""
    for node in nodes(path):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import | ast.ImportFrom) else []
        if isinstance(node, ast.ImportFrom):
            assert not node.level, path
            names = [full if file_of(full := f"{node.module}.{name}") else node.module for name in names]
        yield from (file_of(name) for name in names if name.split(".")[0] == "zeckproof")


def layer(path):
    return LAYERS.index(Path(path.relative_to(ROOT).parts[1]).stem)


def reached(paths):
    found = list(paths)
    for path in found:
        found += [other for other in dict.fromkeys(imported(path)) if other not in found]
    return set(found)


def test_imports_run_one_way():
    assert [(path, other) for path in ENGINE for other in imported(path) if layer(other) > layer(path)] == []


def test_no_files_import_each_other():
    graph = {path: set(imported(path)) for path in ENGINE}
    assert len(list(TopologicalSorter(graph).static_order())) == len(ENGINE)


def test_the_semantics_holds_no_proofs():
    assert not reached((ROOT / "zeckproof/semantics").glob("*.py")) & {ROOT / "zeckproof/kernel/theorems.py"}


def listed(heading):
    section = (ROOT / "docs/trust.md").read_text("utf-8").partition(f"### {heading}")[2].partition("\n#")[0]
    paths = [ROOT / name for name in re.findall(r"`(zeckproof/[\w/.]+)`", section)]
    assert paths and all(path.exists() for path in paths)
    return {file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])}


def test_the_manual_lists_the_core_and_all_that_it_imports():
    roots = [p for p in ENGINE if p.parent.name in ("kernel", "games", "semantics") or p.name == "runner.py"]
    assert listed("The core") == reached(roots)


def test_the_manual_lists_every_file_that_can_say_proved():
    saying = {path for path in ENGINE if re.search(r"Finding\(\s*Verdict\.PROVED", path.read_text("utf-8"))}
    assert saying and saying <= listed("The checks")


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
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    return set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`[^`\n]+`", manual, re.DOTALL))))


@pytest.fixture(scope="module")
def ours():
    """The attributes of everything that the public names lead to."""
    games = [load_game("ordered"), load_game("classical")]
    parts = [(g, g.rewriting, g.sequence, g.logic, g.logic.all, g.logic.sequence, g.logic.conserves) for g in games]
    things = [*sum(parts, ()), games[0].strategies["long"], games[0].rules[0], logic.count, logic.Term, logic.Turns]
    return {name for thing in things for name in dir(thing)}
