"""Making the tables and figures that specs supply, each spec's dependency graph, and its pictures of lost positions."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from zeckproof.api.spec import Exhibit, Spec
from zeckproof.errors import SpecError, describe
from zeckproof.host.surroundings import spec_code, surroundings_of
from zeckproof.notation.definitions import Record
from zeckproof.notation.words import printable
from zeckproof.report import dependencies, studies
from zeckproof.verdicts.findings import plain

FIGURE_FILE = re.compile(r"figure-[a-z0-9-]+\.svg")
FEWEST_LINES = 6  # for a dependency graph of any spec but the first

# Narrow, with large type, so that a figure can still be read at the width of a phone.
STYLE: dict[Any, Any] = {
    "figure.figsize": (5.6, 3.6),
    "figure.constrained_layout.use": True,
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "svg.hashsalt": "zeckproof",  # ids are random otherwise
}


def check_url(spec: Spec) -> None:
    if spec.url and not re.fullmatch(r"https?://\S+", str(spec.url)):
        raise SpecError(f"the url of {spec.name} must begin with https:// and hold no space, unlike {spec.url!r}")


def check(specs: Sequence[Spec]) -> None:
    """Catch a misspelt claim or address before the work starts."""
    for spec in specs:
        check_url(spec)
    known = {claim.id for spec in specs for claim in spec.claims}
    for exhibit in (exhibit for spec in specs for exhibit in spec.exhibits):
        for missing in (id for id in exhibit.claims if id not in known):
            raise SpecError(f"{exhibit.kind} {exhibit.name!r} shows {missing}, which is not among the claims loaded")


def make(specs: Sequence[Spec], claims: Sequence[Record]) -> tuple[list[Record], dict[str, str]]:
    """The entry of each exhibit in report.json, and the SVG of each figure by its file's name."""
    results = {claim["id"]: claim for claim in claims}
    entries: list[Record] = []
    files: dict[str, str] = {}
    for spec in specs:
        own = [results[claim.id] for claim in spec.claims if claim.id in results]
        lines = sum(map(len, dependencies.needs_of(own, results).values()))
        if lines >= (1 if spec is specs[0] else FEWEST_LINES):
            graph = printable(dependencies.svg(own, results, spec.name, "index.html"))
            entry: dict[str, Any] = {"kind": "figure", "spec": spec.name, "name": "dependencies", "claims": []}
            entry |= {"caption": dependencies.CAPTION, "graph": True}
            entries.append(entry | {"file": _filed(graph, spec, "dependencies", files)})
        with spec_code(surroundings_of(spec)):
            pictures = list(studies.pictures(spec, results))
        for exhibit in (e for e in [*spec.exhibits, *pictures] if all(id in results for id in e.claims)):
            entry = {"kind": exhibit.kind, "spec": spec.name, "name": exhibit.name}
            entry |= {"caption": exhibit.caption, "claims": list(exhibit.claims)}
            entries.append({**entry, **_outcome(exhibit, spec, results, files)})
    return entries, files


def _outcome(exhibit: Exhibit, spec: Spec, results: Mapping[str, Record], files: dict[str, str]) -> Record:
    shown = deepcopy([results[id] for id in exhibit.claims])
    for claim in shown:
        if not claim["ok"]:
            # Its caption was written for the expected outcome.
            return {"withheld": f"{claim['id']} did not come out as expected"}
    try:
        with spec_code(surroundings_of(exhibit.make)):
            if exhibit.kind == "table":
                rows = _rows(exhibit.make(*shown))
                return {"rows": rows} if rows else {"withheld": "it has no rows"}
            svg, remark = _drawn(lambda figure: exhibit.make(figure, *shown))
    except (Exception, SystemExit) as error:
        return {"error": describe(error)}
    caption = {"caption": f"{exhibit.caption} {remark}"} if isinstance(remark, str) else {}
    return {"file": _filed(svg, spec, exhibit.name, files)} | caption


def _filed(svg: str, spec: Spec, figure: str, files: dict[str, str]) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", f"figure {spec.name} {figure}".lower())[:80].strip("-")
    names = (f"{stem}-{k}.svg" if k > 1 or stem == "figure" else f"{stem}.svg" for k in range(1, len(files) + 2))
    files[name := next(name for name in names if name not in files)] = svg
    return name


def _rows(given: object) -> Any:
    rows = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(row, Mapping) and row for row in rows):
        raise SpecError('a table returns a dict for each row, as in [{"n": 2, "winner": 1}]')
    return plain(rows)


def _drawn(draw: Callable[[Any], object]) -> tuple[str, object]:
    import matplotlib.style
    from matplotlib.figure import Figure

    with matplotlib.style.context(["default", STYLE]):
        figure, out = Figure(), io.StringIO()
        remark = draw(figure)
        if not (figure.axes or figure.artists or figure.texts):
            raise SpecError("nothing was drawn: use the function's first argument, as in axes = figure.subplots()")
        figure.savefig(out, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    svg = printable(out.getvalue())
    return svg[svg.index("<svg") :], remark
