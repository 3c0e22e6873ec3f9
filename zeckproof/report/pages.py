"""index.html and report.md, from a record and its figures."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from zeckproof.report import escaping, reading, typesetting
from zeckproof.report.record import Record
from zeckproof.report.tables import Format, grid, heading, table
from zeckproof.report.verdicts import LOOKS


def page(record: Record, figures: Mapping[str, str]) -> str:
    import matplotlib.style

    environment, typesetter = _environment(autoescape=True), typesetting.Typesetter()
    environment.filters |= {"words": typesetting.words, "typeset": typesetter.formula, "grid": grid}
    images = {name: f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" for name, svg in figures.items()}
    template = environment.get_template("index.html")
    with matplotlib.style.context("default"):  # the page is the same whatever a matplotlibrc says
        return escaping.printable(template.render(_context(record), images=images, glyphs=typesetter.glyphs))


def markdown(record: Record) -> str:
    # Jinja escapes only for HTML, so here every value is escaped on its way out, unless it is marked as Markup.
    environment = _environment(finalize=lambda x: x if isinstance(x, Markup) else escaping.markdown(str(x)))
    environment.filters |= {"table": lambda rows: Markup(table(rows, Format.MARKDOWN)), "fenced": _fenced}
    return re.sub(r"\n{3,}", "\n\n", environment.get_template("report.md").render(_context(record)))


def anchor(name: str) -> Markup:
    """A claim's id as it stands in a link. No other anchor holds a slash."""
    return Markup(quote(name, safe="/:=,", errors="surrogatepass"))


def _fenced(text: str, language: str) -> Markup:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markup(f"{fence}{language}\n{escaping.one_line(text)}\n{fence}")


def _environment(**options: Any) -> Environment:
    environment = Environment(
        loader=PackageLoader("zeckproof.report"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
    environment.filters |= {"anchor": anchor, "heading": heading}
    environment.globals |= {"reading": reading, "looks": LOOKS}
    return environment


def _context(record: Record) -> dict[str, Any]:
    # An exhibit stands under the first claim that it shows, or else at the head of its spec.
    places = [place for spec in record["specs"] for place in (spec["name"], *spec["claims"])]
    numbers: Counter[str] = Counter()
    exhibits = []
    for exhibit in sorted(record["exhibits"], key=lambda e: (places.index([*e["claims"], e["spec"]][0]), e["kind"])):
        numbers[kind := exhibit["kind"]] += 1
        place = {"under": next(iter(exhibit["claims"]), None), "anchor": f"{kind}-{numbers[kind]}"}
        # R for report, since claims cite their source's own figures by number.
        exhibits.append({**exhibit, **place, "label": f"{kind.title()} R{numbers[kind]}"})
    return {
        **record,
        "exhibits": exhibits,
        "by_id": {claim["id"]: claim for claim in record["claims"]},
        "failed": [claim for claim in record["claims"] if not claim["ok"]],
        "broken": [exhibit for exhibit in exhibits if "error" in exhibit],
        "home": record["specs"][0]["name"] + "/",
    }
