"""What a reader is shown of a record, the same on the page and in Markdown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from zeckproof.report.record import Record
from zeckproof.report.tables import cell, heading
from zeckproof.report.terminal import show_range, show_trusts

LONGEST_VALUE = 400  # characters; report.json holds the rest


class Group(NamedTuple):
    """A heading of the summary. `filter` is the choice on the page that shows these claims."""

    heading: str
    filter: str
    claims: list[Record]


class Played(NamedTuple):
    """A move of a counterexample, with the position it reaches cut around the terms that changed."""

    rule: str
    before: list[Any]
    changed: list[Any]
    after: list[Any]


def groups(claims: Sequence[Record]) -> list[Group]:
    def having(verdict: str) -> list[Record]:
        return [claim for claim in claims if claim["verdict"] == verdict]

    headings = {
        "proved": "Proved",
        "conditional": "Proved on assumptions",
        "checked": "Only checked",
        "tested": "Only tested",
        "unknown": "Unknown",
        "refuted": "Refuted",
    }
    found = [Group(heading, verdict, having(verdict)) for verdict, heading in headings.items()]
    found.append(Group("New: not in the source", "new", [claim for claim in claims if claim["new"]]))
    return [group for group in found if group.claims]


def foremost(claims: Sequence[Record], home: str, most: int) -> Sequence[Record]:
    """Those to name in the summary: all if they are few, or else the first spec's."""
    own = [claim for claim in claims if claim["id"].startswith(home)]
    return claims if len(claims) <= most else (own or claims)[:most]


def tally(claims: Sequence[Record]) -> str:
    counts = Counter(claim["verdict"] for claim in claims)
    return ", ".join(f"{counts[group.filter]} {group.filter}" for group in groups(claims) if group.filter != "new")


def brief(value: object) -> str:
    text = cell(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]} … (in full in report.json)"


def extent(finding: Record) -> str:
    """The range or the sample of one piece of evidence."""
    samples = f"{finding['samples']:,} samples" if finding["samples"] else ""
    seed = "" if finding["seed"] is None else f"seed {finding['seed']}"
    return brief(", ".join(filter(None, [show_range(finding["range"]), samples, seed])))


def facts(claim: Record) -> list[tuple[str, str]]:
    """What a reader needs in order not to overrate the verdict."""
    deciding = [finding for finding in claim["evidence"] if finding["role"] == "needed"]
    samples = sum(finding["samples"] or 0 for finding in deciding)
    needed = [e for e in claim["engines"] if any(e in finding["engines"] for finding in deciding)]
    support = ", ".join(e for e in claim["engines"] if e not in needed)
    found = {
        "Range": brief(show_range(claim["range"])),
        "Samples": f"{samples:,}" if samples else "",
        "Finding": claim["detail"],
        "Engines": "; ".join(filter(None, [", ".join(needed), support and f"in support: {support}"])),
        "Trusts": show_trusts(claim.get("trusts", ())),  # the first reports lack the key
    }
    return [(name, text) for name, text in found.items() if text]


def steps(claim: Record) -> list[Record]:
    """The steps of all the claim's proofs, each once."""
    every = (step for finding in claim["evidence"] for step in finding["steps"])
    return list({(step["name"], step["statement"]): step for step in every}.values())


def formulas(claim: Record) -> list[str]:
    return list(dict.fromkeys(f["formula"] for f in claim["evidence"] if f["formula"] and f["role"] == "needed"))


def is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) and row for row in value)


def games(counterexample: Record) -> dict[str, list[Record]]:
    """The games in it, by key, whatever else a claim's own function recorded."""
    return {
        key: moves
        for key, moves in counterexample.items()
        if is_table(moves) and all({"position", "rule", "next", "notation"} <= move.keys() for move in moves)
    }


def played(moves: Sequence[Record]) -> Iterator[Played]:
    yield Played("start", moves[0]["position"], [], [])
    for move in moves:
        old, new = move["position"], move["next"]
        first = _shared(old, new)
        last = len(new) - _shared(old[first:][::-1], new[first:][::-1])
        yield Played(move["rule"], new[:first], new[first:last], new[last:])


def _shared(a: Sequence[Any], b: Sequence[Any]) -> int:
    return next((k for k, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def witnesses(counterexample: Record) -> list[tuple[str, str]]:
    """What a counterexample records besides its moves."""
    hidden = set(games(counterexample))
    hidden |= {"position", "rule", "next", "notation", "indices", "next_indices"} if hidden else set()
    kept = ((key, value) for key, value in counterexample.items() if key not in hidden and value not in (None, [], {}))
    return [(heading(key), brief(value)) for key, value in kept]


def sequence(game: Record) -> str:
    """The recurrence and the kind of position, in a sentence or two."""
    name = game["sequence"]
    terms = [
        f"+ ({c})·{name}(i − {back})"
        if isinstance(c, str)
        else f"{'−' if c < 0 else '+'} {f'{abs(c)}·' * (abs(c) != 1)}{name}(i − {back})"
        for back, c in enumerate(game["coefficients"], 1)
        if c
    ]
    kind = "a list of indices, and a move rewrites neighbours" if game["ordered"] else "a multiset of indices"
    start = "n ones" if game["starts_from_ones"] else "a position that the spec gives"
    return (
        f"{name} begins {', '.join(map(str, game['first']))}; then {name}(i) = {' '.join(terms).removeprefix('+ ')}. "
        f"A position is {kind}. The game on n starts from {start}."
    )
