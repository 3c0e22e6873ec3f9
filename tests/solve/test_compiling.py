import errno

import numba
import pytest
from numba.core.caching import IndexDataCacheFile

from zeckproof.solve.compiling import compiled


def double(n):
    return 2 * n


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))


def comes_from_the_cache():
    function = compiled(double)
    assert function(21) == 42
    return bool(function.stats.cache_hits)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_cache_file_that_is_cut_short_is_replaced(tmp_path, suffix, share):
    assert not comes_from_the_cache()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])
    assert not comes_from_the_cache()
    assert comes_from_the_cache()


def test_a_full_disk_only_costs_a_compilation(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(IndexDataCacheFile, "_open_for_write", full)
    assert [comes_from_the_cache(), comes_from_the_cache()] == [False, False]
