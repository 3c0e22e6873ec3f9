"""Running a check so that whatever goes wrong becomes `unknown`."""

from ctypes import ArgumentError
from dataclasses import replace

from zeckproof.claims.findings import Check, Finding, Verdict
from zeckproof.errors import TooLarge, describe
from zeckproof.solve import shortcuts


def run_check(check: Check, deep: bool) -> Finding:
    token = shortcuts.used.set(used := list[shortcuts.Shortcut]())
    try:
        finding = check.run(deep)
        return replace(
            finding,
            depends_on=tuple(dict.fromkeys([*finding.depends_on, *(s.claim for s in used if s.claim)])),
            assumes=tuple(dict.fromkeys(s.assumption for s in used if s.assumption)),
        )
    except (TooLarge, MemoryError) as error:
        return Finding(Verdict.UNKNOWN, (), f"out of budget: {describe(error)}")
    except (Exception, SystemExit) as error:
        if isinstance(error, ArgumentError) and "KeyboardInterrupt" in str(error):  # Ctrl-C during a call into z3
            raise KeyboardInterrupt from None
        return Finding(Verdict.UNKNOWN, (), f"crashed: {describe(error)}")
    finally:
        shortcuts.used.reset(token)
