"""How much memory a job may use."""

from contextlib import suppress
from pathlib import Path

from zeckproof.errors import TooLarge

VAST = 10**100  # well short of what a float can hold

_CGROUP = Path("/sys/fs/cgroup")


def available() -> int:
    """Bytes that this process can still take: the least allowed by the machine, its container and its limits."""
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    room = [psutil.virtual_memory().available]
    for name, taken in (("RLIMIT_AS", used.vms), ("RLIMIT_DATA", getattr(used, "data", 0))):
        if hasattr(psutil, name) and (limit := process.rlimit(getattr(psutil, name))[0]) >= 0:
            room.append(limit - taken)
    return max(0, min(room + [limit - used.rss for limit in _container_limits()]))


def _container_limits() -> list[int]:
    folders = [_CGROUP, _CGROUP / "memory"]
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            own = Path(line.split(":", 2)[2].lstrip("/"))
            folders += [root / part for root in (_CGROUP, _CGROUP / "memory") for part in (own, *own.parents)]
    limits = []
    for folder in dict.fromkeys(folders):
        for name in ("memory.max", "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):  # absent, or "max"
                limits.append(int((folder / name).read_text()))
    return limits


def show_bytes(size: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB", "TB"):
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:.3g} PB"


def require(size: float, job: str, *, at_least: bool = False) -> None:
    """Refuse `job` unless `size` bytes are free."""
    require_within(size, available(), job, "memory", at_least=at_least)


def require_within(size: float, free: int, job: str, what: str, *, at_least: bool = False) -> None:
    """Refuse `job` unless the `size` bytes of `what` that it needs are no more than `free`."""
    if size > free:
        about = "more than" if at_least or size > VAST else "about"
        needed = show_bytes(min(size, VAST))
        raise TooLarge(f"{job} needs {about} {needed} of {what}, and {show_bytes(free)} is available")
