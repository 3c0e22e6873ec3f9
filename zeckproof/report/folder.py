"""The folder of a report."""

import json
import re
from contextlib import suppress
from pathlib import Path

from zeckproof.host.files import Output
from zeckproof.report.exhibits import FIGURE_FILE

PAGE, MARKDOWN, DATA = "index.html", "report.md", "report.json"


def where(folder: Path) -> str:
    return f"The report is {folder / PAGE}, with {MARKDOWN} and {DATA} beside it."


def prepare(folder: Path) -> Output:
    """The place for a report. Raises InputError if one cannot be written there."""
    output = Output(folder, "report", _of_version_0_1)
    output.prepare([PAGE, MARKDOWN, DATA])
    return output


def _of_version_0_1(folder: Path) -> list[str]:
    """Its JSON lists its figures, and its page and its Markdown both quote the JSON's citation."""
    try:
        record = json.loads((folder / DATA).read_bytes())
        if record["versions"]["zeckproof"] != "0.1.0":
            return []
        figures = [exhibit.get("file", "") for exhibit in record["exhibits"]]
        quoted = re.findall(r"zeckproof 0\.1\.0 examined \d+ claim|fingerprint [0-9a-f]{16}", record["citation"])
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return []
    ours = [DATA, *filter(FIGURE_FILE.fullmatch, figures)]
    for name in (PAGE, MARKDOWN):
        with suppress(OSError):
            text = (folder / name).read_bytes()
            if quoted and all(words.encode() in text for words in quoted):
                ours.append(name)
    return ours
