"""From results to a folder of files."""

import json
from collections.abc import Sequence
from pathlib import Path

from zeckproof.claims.spec import Spec
from zeckproof.claims.verdicts import Result
from zeckproof.report import exhibits, folder, pages
from zeckproof.report.record import Record, record
from zeckproof.report.tables import to_json


def write_report(out: Path, specs: Sequence[Spec], results: Sequence[Result], deep: bool) -> Record:
    """Returns what report.json now holds."""
    run = json.loads(to_json(**record(specs, results, deep)))
    run["exhibits"], figures = exhibits.make(specs, run["claims"])
    forms = {
        folder.PAGE: pages.page(run, figures),
        folder.MARKDOWN: pages.markdown(run),
        folder.DATA: to_json(**run) + "\n",
    }
    folder.write(out, figures | forms)
    return dict(run)
