"""From results to a folder of files."""

import json
from collections.abc import Sequence
from pathlib import Path

from zeckproof.api.spec import Spec
from zeckproof.notation.definitions import Record
from zeckproof.report import exhibits, folder, pages
from zeckproof.report.record import Run, record
from zeckproof.report.tables import to_json
from zeckproof.verdicts.judging import Result

UNNAMED = Run()


def assemble(specs: Sequence[Spec], results: Sequence[Result], deep: bool, run: Run) -> tuple[Record, dict[str, str]]:
    """What report.json holds, and the SVG of each figure by its file's name."""
    whole = json.loads(to_json(**record(specs, results, deep, run)))
    whole["exhibits"], figures = exhibits.make(specs, whole["claims"])
    return whole, figures


def write_report(out: Path, specs: Sequence[Spec], results: Sequence[Result], deep: bool, run: Run = UNNAMED) -> Record:
    """Returns what report.json now holds."""
    whole, figures = assemble(specs, results, deep, run)
    forms = {
        folder.PAGE: pages.page(whole, figures),
        folder.MARKDOWN: pages.markdown(whole),
        folder.DATA: to_json(**whole) + "\n",
    }
    folder.prepare(out).write(figures | forms)
    return whole
