"""How much memory a job may use."""

from contextlib import suppress
from pathlib import Path

from zeckproof.errors import TooLarge

VAST = 10**100  # well short of what a float can hold
SLIGHT = 1_000_000  # bytes: asking the system would take longer than the job

_CGROUP = Path("/sys/fs/cgroup")
# In versions 2 and 1 of Linux's control groups: the limit, the usage, and how the keys of memory.stat begin.
_CGROUP_FILES = [("memory.max", "memory.current", ""), ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_")]


def available() -> int:
    """Bytes that this process can still take: the least allowed by the machine, its container and its limits."""
    import psutil

    resident = psutil.Process().memory_info().rss
    left = [limit - max(resident, used) for limit, used in _containers()]
    return max(0, min([psutil.virtual_memory().available, *left, *_address_space()]))


def _address_space() -> list[int]:
    """What is left under each limit on the process. These count memory that is mapped, even if it is never touched."""
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    return [
        limit - taken
        for name, taken in (("RLIMIT_AS", used.vms), ("RLIMIT_DATA", getattr(used, "data", 0)))
        if hasattr(psutil, name) and (limit := process.rlimit(getattr(psutil, name))[0]) >= 0
    ]


def _containers() -> list[tuple[int, int]]:
    """The limit of each control group that holds this process, and what all the processes in it use."""
    folders = [_CGROUP, _CGROUP / "memory"]
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            own = Path(line.split(":", 2)[2].lstrip("/"))
            folders += [root / part for root in (_CGROUP, _CGROUP / "memory") for part in (own, *own.parents)]
    groups = []
    for folder in dict.fromkeys(folders):
        for limit, usage, prefix in _CGROUP_FILES:
            with suppress(OSError, ValueError):  # absent, or "max"
                groups.append((int((folder / limit).read_text()), _used(folder / usage, prefix)))
    return groups


def _used(usage: Path, prefix: str) -> int:
    """Cached files count as usage, but the system gives their memory back when it is needed."""
    used = 0
    with suppress(OSError, ValueError):
        used = int(usage.read_text())
        counts = dict(line.split() for line in usage.with_name("memory.stat").read_text().splitlines())
        used -= sum(int(counts.get(f"{prefix}{kind}_file", 0)) for kind in ("active", "inactive"))
    return used


def show_bytes(size: float) -> str:
    for unit in ("bytes", "kB", "MB", "GB", "TB"):
        if size < 999.5:
            return f"{size:.3g} {unit}"
        size /= 1000
    return f"{size:.3g} PB"


def require(size: float, job: str, *, at_least: bool = False, mapped: int = 0) -> None:
    """Refuse `job` unless `size` bytes are free, beside `mapped` bytes of address space that it will not touch."""
    if size < SLIGHT and not mapped:
        return
    free = min([available(), *(max(0, left - mapped) for left in _address_space())])
    require_within(size, free, job, "memory", at_least=at_least)


def require_within(size: float, free: int, job: str, what: str, *, at_least: bool = False) -> None:
    """Refuse `job` unless the `size` bytes of `what` that it needs are no more than `free`."""
    if size > free:
        about = "more than" if at_least or size > VAST else "about"
        needed = show_bytes(min(size, VAST))
        raise TooLarge(f"{job} needs {about} {needed} of {what}, and {show_bytes(free)} is available")
