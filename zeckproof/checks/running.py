"""Running a check so that whatever goes wrong becomes `unknown`."""

import sys
from contextlib import redirect_stdout
from ctypes import ArgumentError

from zeckproof.checks.findings import Check, Finding, Verdict
from zeckproof.errors import TooLarge, describe


def run_check(check: Check, deep: bool) -> Finding:
    try:
        with redirect_stdout(sys.stderr):  # a spec's own prints must not end up in the results
            return check.run(deep)
    except (TooLarge, MemoryError) as error:
        return Finding(Verdict.UNKNOWN, (), f"out of budget: {describe(error)}")
    except (Exception, SystemExit) as error:
        if isinstance(error, ArgumentError) and "KeyboardInterrupt" in str(error):  # Ctrl-C during a call into z3
            raise KeyboardInterrupt from None
        return Finding(Verdict.UNKNOWN, (), f"crashed: {describe(error)}")
