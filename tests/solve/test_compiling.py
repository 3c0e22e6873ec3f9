import errno
import runpy

import numba
import pytest
from numba.core import event
from numba.core.caching import IndexDataCacheFile

from zeckproof.solve import compiling


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Load a file that multiplies by this factor, as a new run would. Gives the result, and whether it was compiled."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))

    def call(factor=2):
        file, text = tmp_path / "loop.py", f"def times(n):\n    return {factor} * n\n"
        if not file.exists() or file.read_text() != text:
            file.write_text(text)
        compiling._version.cache_clear()
        with event.install_recorder("numba:compile") as compilations:
            return compiling.compiled(runpy.run_path(str(file))["times"])(21), bool(compilations.buffer)

    return call


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_cache_file_that_is_cut_short_is_replaced(tmp_path, run, suffix, share):
    assert run() == (42, True)
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    assert [run(), run()] == [(42, True), (42, False)]


def test_an_upgrade_on_a_full_disk_never_loads_the_old_code(run, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    assert run(2) == (42, True)
    monkeypatch.setattr(IndexDataCacheFile, "_save_data", full)  # the index is written first, and still fits
    assert [run(3), run(3)] == [(63, True), (63, True)]


def test_no_folder_need_be_writable(tmp_path, run):
    (tmp_path / "cache").write_text("a file is in the way")
    assert [run(), run()] == [(42, True), (42, True)]
