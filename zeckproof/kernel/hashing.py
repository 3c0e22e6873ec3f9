"""Python answers `i in {1, 2}` and `weights.get(i)` from the hash of i, and never asks the term.

The answer would be "not there", whatever i stands for. So outside the engine a term gives its hash only to become the
key of a new dict, as in `cases=[{n: n - 1}]`, or to be remembered by a cached function.
"""

import dis
from functools import lru_cache
from types import CodeType, FrameType

WRITING_A_KEY = {"BUILD_MAP", "MAP_ADD", "STORE_SUBSCR"}
MAKING_A_DICT = (["dict"], ["dict", "fromkeys"])


def is_a_look_up(frame: FrameType) -> bool:
    """Whether this frame, which asks for a hash, is a user's, and may be looking something up."""
    module = frame.f_globals.get("__name__", "")
    if module.startswith("zeckproof.") and not module.startswith("zeckproof.specs"):
        return False
    if module == "collections" and frame.f_back:  # a Counter, at work for its caller
        return is_a_look_up(frame.f_back)
    operation, callee = _being_run(frame.f_code, frame.f_lasti)
    if operation in WRITING_A_KEY or callee in MAKING_A_DICT:
        return False
    if len(callee) == 1:
        called = frame.f_locals.get(callee[0], frame.f_globals.get(callee[0]))
        return not hasattr(called, "cache_info")
    return True


def operation_at(frame: FrameType) -> str:
    """The name of the operation that the frame is running, such as CONTAINS_OP for `in`."""
    return _being_run(frame.f_code, frame.f_lasti)[0]


@lru_cache(maxsize=4096)
def _being_run(code: CodeType, offset: int) -> tuple[str, list[str]]:
    """The operation at this offset; and if it is a call, the names that spell what is called."""
    *earlier, step = [step for step in dis.get_instructions(code) if step.offset <= offset]
    if "CALL" not in step.opname or step.positions is None or step.positions.col_offset is None:
        return step.opname, []
    # What is called begins where the call does, and its arguments begin further on.
    begins = step.positions.lineno, step.positions.col_offset
    leading = [other for other in earlier if (other.positions and other.positions[::2] == begins)]
    return step.opname, [other.argval for other in leading if other.opname.startswith("LOAD_")]
