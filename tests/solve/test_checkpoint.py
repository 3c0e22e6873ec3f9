import errno
import json
import os
import resource
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from zeckproof import ZeckproofError, cli, load_game
from zeckproof.solve import memory, sweep
from zeckproof.solve.sweep import checkpoint, threads

ORDERED = load_game("ordered").rewriting
LOSING = {20: 38_575, 32: 62_801_808}


def job(n=20, measure="normal", game=ORDERED, block_size=4000):
    return sweep.Job(game, (1,) * n, measure, block_size)


def contents(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


@pytest.fixture
def settled(monkeypatch):
    """Lists the blocks as they are computed, and interrupts the run once there are `stop_at` of them."""
    seen, settle = SimpleNamespace(blocks=[], stop_at=None), threads.settle

    def counted(tables, task, inputs):
        if seen.stop_at is not None and len(seen.blocks) >= seen.stop_at:
            raise KeyboardInterrupt
        seen.blocks.append(task.block.first)
        return settle(tables, task, inputs)

    monkeypatch.setattr(threads, "settle", counted)
    return seen


def interrupt(folder, settled, after=40, measure="normal"):
    settled.stop_at = after
    with pytest.raises(KeyboardInterrupt):
        sweep.run(job(measure=measure), sweep.Resources(folder))
    settled.stop_at = None


@pytest.mark.parametrize(("measure", "after"), [("normal", 0), ("normal", 1), ("misere", 40), ("longest", 80)])
def test_a_resumed_run_repeats_no_block_and_gives_the_same_answer(tmp_path, settled, measure, after):
    interrupt(tmp_path, settled, after, measure)
    resumed = sweep.run(job(measure=measure), sweep.Resources(tmp_path))
    assert sweep.run(job(measure=measure), sweep.Resources(tmp_path)) == resumed
    assert sorted(settled.blocks) == sorted(job().plan)
    assert resumed == sweep.run(job(measure=measure))
    assert not list(tmp_path.glob("*.block"))


def flip(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize("harm", [flip, Path.unlink, lambda path: os.truncate(path, path.stat().st_size - 5)])
@pytest.mark.parametrize("files", ["*.block", "*.journal"])
def test_what_is_damaged_is_computed_again(tmp_path, settled, caplog, harm, files):
    interrupt(tmp_path, settled)
    for path in list(tmp_path.glob(files)):
        harm(path)
    assert sweep.run(job(), sweep.Resources(tmp_path)).losing == LOSING[20]
    assert len(settled.blocks) > len(job().plan)
    assert ("is damaged" in caplog.text) == (files == "*.block" and harm is not Path.unlink)


def test_with_no_memory_to_spare_blocks_are_read_back_and_checked(tmp_path, monkeypatch, caplog):
    put, harmed = checkpoint.Checkpoint.put, []

    def put_and_harm(self, first, cells, summary):
        self._room = 0
        put(self, first, cells, summary)
        if len(self.summaries) > 30 and not harmed:
            harmed.append(first)
            flip(self._path(first))

    monkeypatch.setattr(checkpoint.Checkpoint, "put", put_and_harm)
    assert sweep.run(job(), sweep.Resources(tmp_path)).losing == LOSING[20]
    assert f"{harmed[0]}.block is damaged" in caplog.text


def test_a_checkpoint_lets_a_job_exceed_memory(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 2 * 10**9)
    large = job(42, block_size=None)
    with pytest.raises(ZeckproofError, match=r"needs about 1\d(\.\d)? GB of memory"):
        sweep.require(large)
    sweep.require(large, sweep.Resources(Path("anywhere")))


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (lambda: job(21), "of n = 20"),
        (lambda: job(game=replace(ORDERED, rules=ORDERED.rules[1:])), "another game"),
        (lambda: job(measure="misere"), "of normal play"),
        (lambda: job(block_size=5000), "other blocks"),
        (lambda: sweep.Job(ORDERED, (2, *[1] * 18), "normal", 4000), "another starting position"),
    ],
)
def test_another_jobs_checkpoint_is_refused_and_left_untouched(tmp_path, settled, other, words):
    interrupt(tmp_path, settled)
    before = contents(tmp_path)
    with pytest.raises(ZeckproofError, match=words):
        sweep.run(other(), sweep.Resources(tmp_path))
    assert contents(tmp_path) == before


@pytest.mark.parametrize("text", ['{"format": 2}', "[1]", "", "\udcff"])
def test_an_unreadable_header_is_refused_and_left_untouched(tmp_path, settled, text):
    interrupt(tmp_path, settled)
    (tmp_path / "checkpoint.json").write_text(text, errors="surrogateescape")
    before = contents(tmp_path)
    with pytest.raises(ZeckproofError, match="damaged or in another version"):
        sweep.run(job(), sweep.Resources(tmp_path))
    assert contents(tmp_path) == before


def test_other_files_in_the_folder_are_kept(tmp_path):
    mine = {"notes.txt": "mine", "checkpoint-notes.block": "mine too"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    assert sweep.run(job(), sweep.Resources(tmp_path)).losing == LOSING[20]
    assert {name: (tmp_path / name).read_text() for name in mine} == mine


def test_two_runs_cannot_share_a_folder(tmp_path):
    with checkpoint.opened(tmp_path, job()), pytest.raises(ZeckproofError, match="another run"):
        sweep.run(job(), sweep.Resources(tmp_path))


def test_a_checkpoint_needs_no_fcntl():
    code = "import sys; sys.modules['fcntl'] = None; import zeckproof.solve.sweep.checkpoint"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_a_disk_that_is_too_small_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint.shutil, "disk_usage", lambda folder: SimpleNamespace(free=1000))
    with pytest.raises(ZeckproofError, match=r"needs about .* of disk"):
        sweep.run(job(), sweep.Resources(tmp_path))
    assert contents(tmp_path).keys() <= {checkpoint.LOCK}


def test_a_disk_that_fills_stops_the_run_and_it_resumes(tmp_path, monkeypatch, settled):
    write = Path.write_bytes

    def write_until_full(path, data):
        if len(settled.blocks) < 50:
            return write(path, data)
        write(path, bytes(data)[:7])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as full, pytest.raises(ZeckproofError, match=r"No space left.*resumes"):
        full.setattr(Path, "write_bytes", write_until_full)
        sweep.run(job(), sweep.Resources(tmp_path))
    assert sweep.run(job(), sweep.Resources(tmp_path)).losing == LOSING[20]
    assert len(settled.blocks) < len(job().plan) + 49


@pytest.mark.slow
def test_the_command_survives_a_failed_write_ctrl_c_and_a_kill(tmp_path, capsys):
    sweep.run(job())  # so that no process below has to write compiled code
    arguments = ["solve", "32", "--checkpoint", str(tmp_path), "--format", "json"]
    command = [sys.executable, "-m", "zeckproof", *arguments]
    journal = tmp_path / "checkpoint.journal"

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (800_000, 800_000))

    stopped = subprocess.run(command, preexec_fn=small_files, capture_output=True, text=True)
    assert (stopped.returncode, stopped.stdout, stopped.stderr.count("\n")) == (2, "", 1)
    assert "the same command resumes" in stopped.stderr

    for ending, code, lines in [(signal.SIGINT, 130, 15), (signal.SIGKILL, -signal.SIGKILL, 35)]:
        listening = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
        with subprocess.Popen(command, preexec_fn=listening, stderr=subprocess.PIPE, text=True) as process:
            while process.poll() is None and not (journal.exists() and journal.read_text().count("\n") > lines):
                time.sleep(0.002)
            process.send_signal(ending)
            assert "Traceback" not in process.stderr.read()
        assert process.returncode == code

    assert cli.run(arguments) == 0
    (row,) = json.loads(capsys.readouterr().out)["rows"]
    assert (row["winner"], row["losing_positions"]) == (1, LOSING[32])
