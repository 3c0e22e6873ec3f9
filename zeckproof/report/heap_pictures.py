"""A picture of the small lost positions of a heap game, to go with an open question."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from typing import Any

from zeckproof.errors import ZeckproofError
from zeckproof.games.heaps import Heaps
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.definitions import Record
from zeckproof.prover.heaps import tables

LOST, WON, NO_POSITION = "#", ".", " "
ROW = 30  # sizes in a row, for one heap
MOST_PANELS = 3
TICK = 5  # columns from one label to the next


def picture(game: Heaps) -> Record | None:
    """Each panel has rows of marks, with a label for each row. None if even small positions cannot be solved."""
    with suppress(NotProved, ZeckproofError):
        table = tables.labels(game, tables.side_to_show(game))
        if len(game.heaps) == 1:
            starts = range(0, len(table), ROW)
            panels = [{"title": "", "labels": list(starts), "rows": [_marks(table[n : n + ROW]) for n in starts]}]
            axes = f"The heap {game.heaps[0]} is the sum of the labels of its row and its column."
        else:
            panels = list(islice(_panels(game, table), MOST_PANELS))
            axes = f"The heap {game.heaps[0]} runs across, and {game.heaps[1]} down."
        if panels:
            return {"caption": f"The small positions, by computation. {axes}", "panels": panels}
    return None


def _panels(game: Heaps, table: Any) -> Iterator[dict[str, Any]]:
    """The first two heaps, for each choice of the others that leaves a position."""
    for others in sorted(product(range(len(table)), repeat=len(game.heaps) - 2), key=sum):
        rows = [_marks(row) for row in table[(slice(None), slice(None), *others)].T]
        if any(row.strip() for row in rows):
            title = ", ".join(f"{heap} = {size}" for heap, size in zip(game.heaps[2:], others, strict=True))
            yield {"title": title, "labels": list(range(len(rows))), "rows": rows}


def _marks(labels: Any) -> str:
    return "".join(NO_POSITION if label < 0 else WON if label else LOST for label in labels.tolist())


def as_lines(picture: Record) -> list[str]:
    """The panels, side by side."""
    blocks = []
    for panel in picture["panels"]:
        ticks = "".join(f"{column:<{2 * TICK}}" for column in range(0, len(panel["rows"][0]), TICK))
        rows = [f"{label:>3} {' '.join(row)}" for label, row in zip(panel["labels"], panel["rows"], strict=True)]
        lines = [f"    {panel['title']}", f"    {ticks}".rstrip(), *rows]
        blocks.append([line.ljust(max(map(len, lines))) for line in lines])
    lines = ["  ".join(parts).rstrip() for parts in zip(*blocks, strict=True)]
    return lines if lines[0] else lines[1:]


def in_words(picture: Record, lost: str, won: str) -> str:
    """The caption, with how the two kinds of position are drawn."""
    return f"{picture['caption']} The player to move loses at {lost}, and wins at {won}."
