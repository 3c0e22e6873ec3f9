import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def sources(folder):
    return [p for p in (ROOT / folder).rglob("*") if p.is_file() and "__pycache__" not in p.parts]


@pytest.mark.slow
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
