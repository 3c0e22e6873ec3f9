"""Ranges and counterexamples, from their JSON form to text."""

from collections.abc import Iterator, Mapping
from typing import Any

from zeckproof.notation.tables import cell
from zeckproof.notation.words import counted


def show_range(covered: Mapping[str, Any] | None) -> str:
    return ", ".join(
        f"{extent[0]} ≤ {name} ≤ {extent[1]}"
        if isinstance(extent, list)
        else f"{name} in {{{', '.join(map(str, extent['values']))}}}"
        for name, extent in (covered or {}).items()
    )


def marks_of(found: Mapping[str, Any]) -> dict[int, str]:
    """What a claim's function said of some positions of its counterexample, by the number of moves made."""
    marks, moves = found.get("marks"), found.get("game")
    if isinstance(marks, Mapping) and isinstance(moves, list) and marks.keys() <= set(map(str, range(len(moves) + 1))):
        return {int(number): cell(remark) for number, remark in marks.items()}
    return {}


def counterexample_lines(found: Mapping[str, Any], last: int | None = None) -> Iterator[str]:
    """The moves in the paper's notation, or only the `last` few and any from a mark on, and whatever else there is."""
    moves, marks = found.get("game", []), marks_of(found)
    skipped = 0
    if last:
        before_marks = [number - 1 for number in marks]
        skipped = max(0, min([len(moves) - last, *before_marks]))
    if skipped:
        yield f"after {counted(skipped, 'move')}:"
    if 0 in marks:
        yield f"at the start: {marks[0]}"
    for number, move in enumerate(moves[skipped:], skipped + 1):
        yield move["notation"] + (f"   ◀ {marks[number]}" if number in marks else "")
    if "other_game" in found:
        yield "or else:"
        yield from counterexample_lines({"game": found["other_game"]}, last)
    shown = {"game", "other_game", "notation", "indices", "next_indices", "exceptions", "holds_from", "variables"}
    shown |= {"marks"} if marks else set()
    for key, value in found.items():
        if key not in shown and not (moves and key in ("position", "rule", "next")):
            yield f"{key.replace('_', ' ')}: {cell(value)}"
