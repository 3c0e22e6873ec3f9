"""How many cores a job may use."""

import os


def usable() -> int:
    """Those that this process is allowed to run on, which on a shared machine may be few of all."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
