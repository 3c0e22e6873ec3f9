"""A part is one piece of Lean, with the parts that it needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field


class LeftOut(Exception):
    """A step cannot be written in Lean. The message says why, and `step` which."""

    step = ""


@dataclass(eq=False)
class Part:
    name: str
    words: str  # what to call it if Lean refuses it
    text: str = ""
    needs: dict["Part", None] = field(default_factory=dict)
    real: bool = False  # whether it takes the reals as a parameter


def in_order(parts: Iterable[Part]) -> list[Part]:
    """These and all that they need, each after what it needs."""
    done: dict[Part, None] = {}

    def visit(part: Part) -> None:
        if part not in done:
            for needed in part.needs:
                visit(needed)
            done[part] = None

    for part in parts:
        visit(part)
    return list(done)
