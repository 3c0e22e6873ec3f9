"""In a notebook or at a prompt, code is run again and again. A name given in a later run replaces the earlier one."""

import sys
import traceback
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any


@cache
def _cell_of(shell: Any) -> Callable[[], object]:
    """IPython runs a cell one statement at a time, so only it can say where a cell begins."""
    latest = [object()]
    shell.events.register("pre_run_cell", lambda _: latest.__setitem__(0, object()))
    return lambda: latest[0]


def _this_run() -> object | None:
    """What stands for this run of a cell, or of a statement typed at a prompt. None while a file is running."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()))
    top = next((frame for frame in frames if frame.f_code.co_name == "<module>"), None)
    if top is None:
        return None
    file = top.f_code.co_filename
    if file == top.f_globals.get("__file__") and not file.startswith("<"):
        return None
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return _cell_of(shell)() if shell else top


class Typed:
    """The names that a spec was given at a prompt."""

    def __init__(self) -> None:
        self._runs: dict[Hashable, object | None] = {}

    def settle(self) -> None:
        """No name given so far may be replaced: they came with a built-in game, and were not typed."""
        self._runs = dict.fromkeys(self._runs)

    def again(self, *name: Hashable) -> bool:
        """Note the name, and say whether it is now to replace one from an earlier run."""
        now = _this_run()
        then = self._runs.setdefault(name, now)
        if now is None or then is None or now is then:
            return False
        self._runs[name] = now
        return True
