"""The command in a process of its own, with the pipes, disks, settings and caches that it may meet."""

import errno
import json
import math
import os
import resource
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

from zeckproof.cli import run, solve

SPEC = """
import math
from zeckproof import Spec, observed

spec = Spec("big")

@spec.claim(n=[10, 2000], latex=r"\\sum_{k} \\frac{n!}{k} \\geq \\mathcal{F}")
def factorials(n):
    print("thinking")
    return observed(math.factorial(n) % 2 == 0, value=math.factorial(n))
"""


@pytest.fixture
def command(tmp_path):
    (tmp_path / "big.py").write_text(SPEC)

    def call(arguments, environment=(), **options):
        options = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "env": os.environ | dict(environment),
        } | options
        return subprocess.run([sys.executable, "-m", "zeckproof", *arguments.split()], cwd=tmp_path, **options)

    return call


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def no_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["verify big.py", "solve 5", "play 40 --strategy long", "--help"])
def test_a_closed_pipe_and_a_full_disk_are_not_a_failed_claim(command, closed_pipe, arguments):
    ended = command(arguments, stdout=closed_pipe)
    assert (ended.returncode, ended.stderr.replace(b"thinking\n", b"")) == (141, b"")
    if os.path.exists("/dev/full"):
        with open("/dev/full", "w") as full:
            ended = command(arguments, stdout=full)
        (line,) = ended.stderr.replace(b"thinking\n", b"").splitlines()
        assert ended.returncode == 2
        assert b"cannot write the results" in line and b"No space left" in line


@pytest.mark.slow
def test_a_closed_stderr_changes_no_verdict(command, closed_pipe):
    assert command("verify big.py", stderr=closed_pipe).returncode == 0
    assert command("solve 0", stderr=closed_pipe).returncode == 2
    assert command("solve 3", preexec_fn=lambda: os.close(2)).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("arguments", ["new out/a_zeck.py", "explain ordered/conserves-value --smt out"])
def test_files_that_do_not_fit_leave_nothing_behind(command, tmp_path, arguments):
    ended = command(arguments, {"PYTHONDONTWRITEBYTECODE": "1"}, preexec_fn=no_room)
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1)
    assert {path.name for path in (tmp_path / "out").iterdir()} <= {".zeckproof.lock"}


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), EOFError("No space left")])
def test_any_other_trouble_with_a_file_is_named(monkeypatch, capsys, error):
    def fail(name):
        raise error

    monkeypatch.setattr(solve, "load_game", fail)
    assert run(["solve", "3"]) == 2
    assert "No space left" in capsys.readouterr().err


def test_line_ends_are_plain_where_the_system_would_write_crlf():
    code = "import sys, zeckproof.cli; sys.stdout.reconfigure(newline='\\r\\n'); zeckproof.cli.main()"
    out = subprocess.check_output([sys.executable, "-c", code, "solve", "1..2", "--format", "bfile"])
    assert out.endswith(b"\n1 2\n2 1\n")


def test_numbers_of_any_length(command, capsys):
    (claim,) = json.loads(command("verify big.py --format json").stdout)["claims"]
    values = [row["value"] for row in claim["evidence"][0]["data"]["rows"]]
    assert values == [math.factorial(10), str(Decimal(math.factorial(2000)))]
    limit = sys.get_int_max_str_digits()
    for name in ("solve", "lengths", "play", "random --games 3"):
        for format in ("text", "json", "csv", "markdown", "latex", "bfile"):
            assert run([*name.split(), "--game", "classical:k=2,c=2", "--from", "F10000", "--format", format]) == 0
            assert len(capsys.readouterr().out) > 4300
    assert sys.get_int_max_str_digits() == limit


@pytest.mark.slow
def test_a_report_ignores_jupyters_backend_and_a_matplotlibrc(command, tmp_path):
    assert command("report big.py --out plain").returncode == 0
    settings = ["mathtext.default: regular", "font.weight: bold", "font.style: italic", "figure.facecolor: red"]
    (tmp_path / "matplotlibrc").write_text("\n".join([*settings, "text.usetex: True", "text.hinting: no_hinting"]))
    assert command("report big.py --out styled", {"MPLBACKEND": "a_backend_that_is_not_installed"}).returncode == 0
    plain, styled = ({p.name: p.read_bytes() for p in (tmp_path / name).iterdir()} for name in ("plain", "styled"))
    assert plain == styled
    assert b"<math" in plain["index.html"]


def test_python_m_in_a_checkout_finds_the_built_in_specs():
    call = [sys.executable, "-S", "-E", "-c", "import zeckproof; print(zeckproof.load_game('ordered').name)"]
    assert subprocess.check_output(call, cwd=Path(__file__).parents[2]) == b"ordered\n"
