"""No command overwrites or deletes a file that it did not write, or one that has been edited."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from zeckproof.cli import run
from zeckproof.errors import InputError
from zeckproof.host.files import LIST, Output

SPEC = """
from zeckproof.prelude import *
(n,) = variables("n", INT)
spec = Spec("{name}")
spec.theorem("next", "Words.", n + {step} > n)
"""
COMMANDS = {
    "report": lambda spec, out: ["report", spec, "--out", out],
    "lean": lambda spec, out: ["lean", spec, "--out", out],
    "explain": lambda spec, out: ["explain", "next", "--spec", spec, f"--smt={out}"],
}
FILES = [
    *(("report", name) for name in ("report.md", "index.html", "report.json")),
    *(("lean", name) for name in ("lean-toolchain", "lakefile.toml", "Zeckproof/Mine/Theorems.lean")),
    *(("explain", name) for name in ("index.json", "001-next.smt2")),
]


@pytest.fixture
def command(tmp_path):
    def call(which, step=1, name="mine", out=tmp_path / "out"):
        (spec := tmp_path / "mine.py").write_text(SPEC.format(name=name, step=step))
        return run(COMMANDS[which](str(spec), str(out)))

    return call


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


@pytest.mark.parametrize(("which", "name"), FILES)
@pytest.mark.parametrize("edited", [False, True])
def test_a_users_file_is_never_lost(command, tmp_path, capsys, which, name, edited):
    if edited:
        assert command(which) == 0
    (path := tmp_path / "out" / name).parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write("My own line.\n")
    before = contents(tmp_path / "out")
    capsys.readouterr()
    assert command(which, step=2) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert str(path) in line and ("edited" if edited else "not written by") in line
    assert contents(tmp_path / "out") == before


def test_old_files_go_unless_they_were_edited(command, tmp_path):
    assert command("lean") == 0
    old = tmp_path / "out/Zeckproof/Mine"
    (old / "Theorems.lean").write_text("-- mine now")
    assert command("lean", name="other") == 0
    assert [path.name for path in old.iterdir()] == ["Theorems.lean"]


def test_outputs_of_several_kinds_share_a_folder(command, tmp_path):
    assert [command(which, step) for step in (1, 2) for which in COMMANDS] == [0] * 6
    assert all((tmp_path / "out" / name).is_file() for _, name in FILES)


@pytest.mark.parametrize("which", COMMANDS)
def test_a_tilde_is_the_home_folder(command, tmp_path, monkeypatch, which):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    assert command(which, out="~/q") == 0
    assert (tmp_path / "home/q" / LIST).is_file() and not (tmp_path / "~").exists()


@pytest.mark.parametrize("which", COMMANDS)
def test_a_full_disk_loses_nothing_and_blocks_nothing(command, tmp_path, monkeypatch, capsys, which):
    def full(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    for step in (1, 2):
        before = contents(tmp_path / "out")
        with monkeypatch.context() as patch:
            patch.setattr(Path, "write_bytes", full)
            assert command(which, step) == 2
        assert "No space left" in capsys.readouterr().err and contents(tmp_path / "out") == before
        assert command(which, step) == 0


def test_a_run_that_dies_among_the_renames_leaves_files_that_are_known(tmp_path, monkeypatch):
    Output(tmp_path, "test").write({"a": "1", "b": "1"})
    rename = os.replace

    def die_at_b(source, target):
        if Path(target).name == "b":
            raise SystemExit
        rename(source, target)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(os, "replace", die_at_b)
        Output(tmp_path, "test").write({"a": "2", "b": "2"})
    Output(tmp_path, "test").write({"a": "3", "b": "3"})
    assert [(tmp_path / name).read_text() for name in "ab"] == ["3", "3"]


def test_a_link_is_not_written_through_and_a_list_reaches_nothing_outside(tmp_path):
    Output(tmp_path, "test").write({"kept": "1"})
    (out := tmp_path / "out").mkdir()
    (out / LIST).write_text((tmp_path / LIST).read_text().replace("kept", "../kept"))
    Output(out, "test").write({"new": "1"})
    (out / "link").symlink_to(tmp_path / "kept")
    with pytest.raises(InputError, match="not written by"):
        Output(out, "test").write({"link": "2"})
    assert (tmp_path / "kept").read_text() == "1"


LAKE = """#!/bin/sh
echo "$LEAN_STACK_SIZE_KB" >> ../started
sleep 600 &
wait
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs signals and a shell")
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_lean_holds_its_folder_and_leaves_no_process_behind(tmp_path, sent, code):
    (tmp_path / "lake").write_text(LAKE)
    (tmp_path / "lake").chmod(0o755)
    (tmp_path / "mine.py").write_text(SPEC.format(name="mine", step=1))
    call = [sys.executable, "-m", "zeckproof", "lean", "mine.py", "--out", "out"]
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}, "text": True}
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*call, "--check"], **options) as first:
        try:
            while len(children := psutil.Process(first.pid).children(recursive=True)) < 2:
                assert first.poll() is None
                time.sleep(0.05)
            second = subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **options)
            assert "waiting for another run" in second.stderr.readline()
        finally:
            first.send_signal(sent)
    second.communicate()
    assert (first.returncode, second.returncode) == (code, 0)
    assert (tmp_path / "started").read_text() == "131072\n"
    assert all(p.status() == psutil.STATUS_ZOMBIE for p in psutil.wait_procs(children, timeout=1)[1])
