"""Programs and stored data from each release keep working. Each data file was written by the commit it is under."""

import json
import shutil
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

HERE = Path(__file__).parent
FIRST, SECOND = HERE / "2a12efc", HERE / "c3f546a"
RELEASED = {release: json.loads((release / "released.json").read_bytes()) for release in (FIRST, SECOND)}
COMMANDS = list(RELEASED[SECOND]["keys"])
PROGRAMS = [(release, name) for release in RELEASED for name in RELEASED[release]["verdicts"]]


def keys(value, path=""):
    """Every key, at any depth, as in `claims.evidence.range`."""
    if isinstance(value, list):
        return set().union(*(keys(item, path) for item in value))
    if not isinstance(value, dict):
        return set()
    found = set()
    for key, item in value.items():
        if key.isidentifier():
            found |= {f"{path}{key}", *keys(item, f"{path}{key}.")}
    return found


def printed(*arguments):
    call = [sys.executable, "-P", "-m", "zeckproof", *map(str, arguments), "--format", "json"]
    return json.loads(subprocess.run(call, stdout=subprocess.PIPE, check=True).stdout)


@pytest.fixture
def folders(tmp_path, monkeypatch):
    """What both releases wrote, with the spec that they wrote it from."""
    monkeypatch.chdir(tmp_path)
    shutil.unpack_archive(SECOND / "folders.tar.xz", tmp_path)
    shutil.copytree(FIRST / "report", tmp_path / "first-report")
    shutil.copy(FIRST / "manual" / "reports.py.txt", tmp_path / "binary.py")
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_every_json_key_is_there(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    now = printed(*command.split())
    assert now["format"] == 1
    for released in RELEASED.values():
        assert set(released["keys"].get(command, ())) - keys(now) == set()


@pytest.mark.slow
@pytest.mark.parametrize(("release", "name"), PROGRAMS, ids=[f"{release.name}/{name}" for release, name in PROGRAMS])
def test_the_manuals_programs_do_no_worse(release, name, tmp_path):
    program = shutil.copy(release / "manual" / name, tmp_path / Path(name).stem)
    now = {claim["id"]: claim["verdict"] for claim in printed("verify", program)["claims"]}
    then = RELEASED[release]["verdicts"][name]
    assert [id for id in now if id in then] == list(then)
    assert [id for id in then if now[id] != then[id] and (then[id], now[id]) != ("checked", "proved")] == []


@pytest.mark.slow
def test_a_half_done_checkpoint_resumes(tmp_path):
    shutil.unpack_archive(FIRST / "checkpoint.tar.xz", tmp_path)
    (done,) = (tmp_path / "checkpoint.journal").read_bytes().strip().splitlines()
    solve = ["solve", 26, "--game", FIRST / "merging.py"]
    assert printed(*solve, "--checkpoint", tmp_path) == printed(*solve, "--engine", "fast")
    kept, _ = (tmp_path / "checkpoint.journal").read_bytes().strip().splitlines()  # one block was left to do
    assert kept == done


def test_a_finished_checkpoint_answers(folders):
    journal = (folders / "checkpoint" / "checkpoint.journal").read_bytes()
    (row,) = printed("solve", 60, "--game", SECOND / "game.py", "--checkpoint", "checkpoint")["rows"]
    assert (row["winner"], row["positions"], row["losing_positions"]) == (2, 8171, 3130)
    assert (folders / "checkpoint" / "checkpoint.journal").read_bytes() == journal


@pytest.mark.slow
@pytest.mark.parametrize("name", ["first-report", "report"])
def test_a_report_fits_the_schema_and_a_new_one_replaces_it(folders, name):
    then = json.loads((folders / name / "report.json").read_bytes())
    jsonschema.validate(then, json.loads(files("zeckproof.report").joinpath("report.schema.json").read_bytes()))
    now = printed("report", "binary.py", "--out", name)
    lost = keys(then) - keys(now)
    assert {key for key in lost if ".data." not in key and ".range." not in key} == set()
    assert now["fingerprint"] == then["fingerprint"]
    assert {path.name for path in (folders / name).glob("*.svg")} == {e["file"] for e in now["exhibits"] if "file" in e}


@pytest.mark.slow
def test_a_lean_project_and_a_folder_of_queries_are_known_as_ours(folders):
    printed("lean", "binary.py", "--out", "lean")
    printed("explain", "conserves-value", "--spec", "binary.py", "--smt", "queries")
    index = json.loads((folders / "queries" / "index.json").read_bytes())
    assert index["claim"] == "binary/conserves-value"
    assert len(list((folders / "queries").glob("*.smt2"))) == len(index["queries"])
    assert (folders / "lean" / ".zeckproof.json").exists()
