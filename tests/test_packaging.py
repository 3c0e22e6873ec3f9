import ast
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import zeckproof
from zeckproof import checks, logic

ROOT = Path(__file__).parents[1]
LAYERS = ["terms", "games", "logic", "solve", "checks", "report", "cli"]


def sources(folder):
    return [p for p in (ROOT / folder).rglob("*") if p.is_file() and "__pycache__" not in p.parts]


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names)


def test_the_wheel_holds_every_module_and_template(tmp_path):
    for folder in ("zeckproof", "specs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=tmp_path, check=True)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    expected = {p.relative_to(ROOT).as_posix() for p in sources("zeckproof")}
    expected |= {f"zeckproof/{p.relative_to(ROOT).as_posix()}" for p in sources("specs")}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name} == expected


def test_built_in_specs_use_only_the_public_api():
    public = {(module.__name__, name) for module in (zeckproof, checks, logic) for name in module.__all__}
    used = {pair for path in sources("specs") if path.suffix == ".py" for pair in imports(path)}
    assert {pair for pair in used if pair[0].split(".")[0] in ("zeckproof", "specs")} <= public


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    later = {f"zeckproof.{name}" for name in [*LAYERS[LAYERS.index(layer) + 1 :], "specs"]}
    for path in (p for p in sources(f"zeckproof/{layer}") if p.suffix == ".py"):
        assert not {".".join(module.split(".")[:2]) for module, _ in imports(path)} & later, path
