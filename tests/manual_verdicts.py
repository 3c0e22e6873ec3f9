"""The column "Verdict" of the manual's tables, from the claims. `make reports` writes it, and a test keeps it current.

A row names its claims in backticks. Their spec is in the table's head, as `ordered/…`, or in the section's heading.
"""

import re
from pathlib import Path

PAGES = sorted((Path(__file__).parents[1] / "docs" / "results").glob("*.md"))
HEADINGS = {"The classical game": "classical", "The ordered game of a non-constant recurrence": "ordered-non-constant"}


def with_verdicts(page, verdicts):
    """The page with each verdict as it is now, and the number of rows that name a known claim."""
    lines, rows = [], 0
    spec = column = None
    for line in page.split("\n"):
        cells = line.split(" | ")
        heads = [cell.strip("| ") for cell in cells]
        if line.startswith("## "):
            spec = HEADINGS.get(line[3:], line[3:].strip("`").partition(":")[0])
        if not line.startswith("|"):
            column = None
        elif "Verdict" in heads:
            column = heads.index("Verdict")
            named = re.search(r"`([\w-]+)/…`", line)
            owner = named[1] if named else spec
        elif column is not None and len(found := _verdicts_in(cells, owner, verdicts)) == 1:
            cells[column] = re.sub("[a-z]+", found.pop(), cells[column], count=1)
            rows += 1
        lines.append(" | ".join(cells))
    return "\n".join(lines), rows


def _verdicts_in(cells, owner, verdicts):
    """Of the claim that a row names first. A family, such as black-hole, has it for several parameters."""
    names = [found[1] for cell in cells if (found := re.match(r"\|? ?`([\w/-]+)`", cell))]
    if not names:
        return set()
    wanted = names[0] if "/" in names[0] else f"{owner}/{names[0]}"
    if wanted in verdicts:
        return {verdicts[wanted]}
    return {verdict for id, verdict in verdicts.items() if re.sub(":[^/]*", "", id) == wanted}
