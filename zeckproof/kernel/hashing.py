"""Python answers `i in {1, 2}` and `weights.get(i)` from the hash of i, and never asks the term.

The answer would be "not there", whatever i stands for. So outside the engine a term gives its hash for three uses only:
to become a key, as in `cases=[{n: n - 1}]`; to read `values[n]` from a dict with no keys but terms; and to be
remembered by a cached function. Any other use is refused.
"""

import dis
from functools import lru_cache
from types import CodeType, FrameType, ModuleType

WRITING_A_KEY = {"BUILD_MAP", "MAP_ADD", "STORE_SUBSCR"}
READING_A_KEY = {"BINARY_SUBSCR", "BINARY_OP"}  # the second since Python 3.14
MAKING_A_DICT = (["dict"], ["dict", "fromkeys"])


def is_a_look_up(frame: FrameType) -> bool:
    """Whether this frame, which asks for a term's hash, is a user's, and may be looking the term up among numbers."""
    module = frame.f_globals.get("__name__", "")
    if module.startswith("zeckproof.") and not module.startswith("zeckproof.specs"):
        return False
    if module == "collections" and frame.f_back:  # a Counter, at work for its caller
        return is_a_look_up(frame.f_back)
    operation, names = _being_run(frame.f_code, frame.f_lasti)
    if operation in WRITING_A_KEY or ("CALL" in operation and names in MAKING_A_DICT):
        return False
    operand = _named(frame, names)
    if operation in READING_A_KEY:
        return not (type(operand) is dict and all(hasattr(key, "sort") for key in operand))
    return not ("CALL" in operation and hasattr(operand, "cache_info"))


def _named(frame: FrameType, names: list[str]) -> object:
    """What a name stands for, or a name in a module, such as `helpers.weight`. Otherwise None."""
    found = frame.f_locals.get(names[0], frame.f_globals.get(names[0])) if names else None
    for name in names[1:]:
        found = vars(found).get(name) if isinstance(found, ModuleType) else None
    return found


def operation_at(frame: FrameType) -> str:
    """The name of the operation that the frame is running, such as CONTAINS_OP for `in`."""
    return _being_run(frame.f_code, frame.f_lasti)[0]


@lru_cache(maxsize=64)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


@lru_cache(maxsize=4096)
def _being_run(code: CodeType, offset: int) -> tuple[str, list[str]]:
    """The operation at this offset, and the names that it begins with: d for `d[i]`, and d and get for `d.get(i)`."""
    *earlier, step = [step for step in _instructions(code) if step.offset <= offset]
    if step.positions is None or step.positions.col_offset is None:
        return step.opname, []
    begins = step.positions.lineno, step.positions.col_offset
    leading = [other for other in earlier if other.positions and other.positions[::2] == begins]
    return step.opname, [other.argval for other in leading if other.opname.startswith("LOAD_")]
