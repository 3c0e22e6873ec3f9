"""index.html and report.md, from a record and its figures."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Collection, Mapping
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup, escape

from zeckproof.notation.definitions import Record, conditions, definition_lines, labels, with_labels
from zeckproof.notation.tables import grid, heading
from zeckproof.notation.words import one_line, printable
from zeckproof.report import (
    arguments,
    dependencies,
    diagrams,
    escaping,
    heap_pictures,
    openings,
    reading,
    templating,
    theorems,
    typesetting,
)
from zeckproof.report.looks import LOOKS
from zeckproof.report.tables import Format, table


class Scope(NamedTuple):
    """Where on the page the symbols of a formula lead: to the `own` definitions at this place, or else the spec's."""

    labels: Mapping[str, str]
    spec: str
    place: str = ""
    own: Collection[str] = ()

    def at(self, place: str, *parts: theorems.Part) -> "Scope":
        return self._replace(place=place, own={key for part in parts for key in part.needs})

    def anchor(self, key: str) -> str:
        return f"{self.place if key in self.own else self.spec}-{list(self.labels).index(key)}"

    def symbol(self, key: str) -> Markup:
        label = self.labels.get(key, key)
        name = Markup("<i>{}</i>").format(label) if len(label) == 1 or key not in self.labels else label
        return Markup('<a href="#{}">{}</a>').format(self.anchor(key), name) if key in self.labels else escape(name)

    def math(self, written: Record) -> Markup:
        return typesetting.term(written, self.symbol)

    def text(self, written: str) -> Markup:
        return typesetting.text(written, self.symbol)


def page(record: Record, figures: Mapping[str, str]) -> str:
    environment = _environment(autoescape=True)
    environment.filters |= {"words": typesetting.words, "citing": typesetting.citing, "typeset": typesetting.formula}
    environment.filters["prose"] = partial(_prose, {claim["id"] for claim in record["claims"]})
    environment.globals |= {"grid": grid, "Scope": Scope, "graph": dependencies.svg}
    images = {name: f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" for name, svg in figures.items()}
    # The page lets the browser run this one script, and load nothing.
    script = environment.get_template("page.js").render()
    context = {"script": Markup(script), "script_hash": b64encode(sha256(script.encode()).digest()).decode()}
    return printable(environment.get_template("index.html").render(_context(record) | context, images=images))


def _prose(ids: Collection[str], prose: str, spec: str = "") -> Markup:
    def link(name: str) -> Markup:
        id = f"{spec}/{name}"
        return Markup('<a href="#{}">{}</a>').format(templating.anchor(id), name) if id in ids else escape(name)

    return arguments.as_html(prose, link)


def markdown(record: Record, beside: bool = True) -> str:
    """`beside` says whether the page and the JSON of the same run lie beside it."""
    # Jinja escapes only for HTML, so here every value is escaped on its way out, unless it is marked as Markup.
    environment = _environment(finalize=lambda x: x if isinstance(x, Markup) else escaping.markdown(str(x)))
    environment.filters |= {"table": lambda rows: Markup(table(rows, Format.MARKDOWN)), "fenced": _fenced}
    text = environment.get_template("report.md").render(_context(record), beside=beside)
    return re.sub(r"\n{3,}", "\n\n", text)


def _fenced(lines: str | list[str], language: str) -> Markup:
    text = one_line(lines) if isinstance(lines, str) else printable("\n".join(lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return Markup(f"{fence}{language}\n{text}\n{fence}")


def _address(url: str) -> Markup:
    return Markup(quote(url, safe="/:?=#%@+,;~", errors="surrogatepass").replace("%26", "&amp;"))


def _environment(**options: Any) -> Environment:
    environment = templating.environment(**options)
    environment.filters |= {"heading": heading, "address": _address}
    environment.globals |= {"reading": reading, "openings": openings, "theorems": theorems, "looks": LOOKS}
    environment.globals |= {"arguments": arguments, "diagrams": diagrams, "heap_pictures": heap_pictures}
    environment.globals |= {"conditions": conditions, "definition_lines": definition_lines, "with_labels": with_labels}
    return environment


def _context(record: Record) -> dict[str, Any]:
    by_id = {claim["id"]: claim for claim in record["claims"]}
    definitions = record["definitions"]
    specs = []
    for spec in record["specs"]:
        claims = [by_id[id] for id in spec["claims"]]
        names = labels(theorems.mentioned(claims, definitions), definitions)
        specs.append({**spec, "claims": claims, "labels": names})
    # An exhibit stands under the first claim that it shows, or else at the head of its spec. The graph stands last.
    places = [place for spec in record["specs"] for place in (spec["name"], *spec["claims"], (spec["name"], "graph"))]

    def order(exhibit: Record) -> int:
        alone = (exhibit["spec"], "graph") if "graph" in exhibit else exhibit["spec"]
        return places.index([*exhibit["claims"], alone][0])

    numbers: Counter[str] = Counter()
    exhibits = []
    for exhibit in sorted(record["exhibits"], key=lambda e: (order(e), e["kind"])):
        numbers[kind := exhibit["kind"]] += 1
        place = {"under": next(iter(exhibit["claims"]), None), "anchor": f"{kind}-{numbers[kind]}"}
        # R for report, since claims cite their source's own figures by number.
        exhibits.append({**exhibit, **place, "label": f"{kind.title()} R{numbers[kind]}"})
    return {
        **record,
        "specs": specs,
        "title": specs[0]["title"] if len(specs) == 1 else f"{len(specs)} specs",
        "exhibits": exhibits,
        "by_id": by_id,
        "failed": [claim for claim in record["claims"] if not claim["ok"]],
        "broken": [exhibit for exhibit in exhibits if "error" in exhibit],
    }
