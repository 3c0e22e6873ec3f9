"""How a spec's part of a report opens: its result in a few sentences, and its claims in the source's numbering.

The sentences are computed from the verdicts. A spec has no say in them but by naming its sources.

A result is named under the weakest verdict of all the claims that cite it, even as "Thm. 1.3(b)" or "Theorems 1.2–1.4".
A refuted claim whose source is "proof of Lemma 1.9" says that a step of the printed proof is false.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zeckproof.notation.definitions import Record
from zeckproof.report.record import CITED_AS
from zeckproof.verdicts.findings import Verdict, weakest

NUMBER = r"(\d+(?:\.\d+)*)"
KINDS = "Theorem|Proposition|Lemma|Corollary|Conjecture"
RESULT = re.compile(rf"(?:{KINDS}) {NUMBER}")
# However a source is typed: "Theorem 2(b)", "thm. 2", "Theorems 1, 2 and 3", "Lemmas 4–6".
CITATION = re.compile(
    r"(proofs? of )?\b(th|prop|lem|cor|conj)[a-z]*\.?[ ~]?((?:\d[\d.]*(?:\(\w+\))?(?:[ ,&–-]|and|to)*)+)", re.IGNORECASE
)
NUMBERED = re.compile(rf"(?:(?:{KINDS}|Remark|Definition|Figure|Table)s? |§ ?){NUMBER}(?: and {NUMBER})?")
MOST_NAMED = 4  # claims in a sentence, of those that have no number in the source


class Link(NamedTuple):
    words: str
    to: str  # the id of a claim


Sentence = list[str | Link]


def _items(source: str) -> list[str]:
    return re.split(r" ?[,;] ?", " ".join(source.split()))


def result_in(source: str) -> str | None:
    """The numbered result that a claim from this source states. "Theorem 1.3, carried over" is not Theorem 1.3."""
    first, *others = _items(source)
    return first if RESULT.fullmatch(first) and all(map(NUMBERED.fullmatch, others)) else None


def step_of(source: str) -> str | None:
    """The numbered result in whose proof a claim from this source is a step."""
    found = re.fullmatch(rf"[Pp]roof of ({RESULT.pattern})", " ".join(source.split()))
    return found[1] if found else None


def _result(claim: Record) -> str | None:
    return result_in(claim["source"])


def _cites(source: str, result: str) -> bool:
    """Whether it speaks of the result itself, and not of its proof. A doubtful yes only weakens the opening."""

    def parts(number: str) -> list[int]:
        return [int(part) for part in number.split(".")]

    name, number = result.lower().split()
    for proof, kind, numbers in CITATION.findall(" ".join(source.split())):
        spans = re.findall(rf"{NUMBER}(?: ?(?:[–-]+|to) ?{NUMBER})?", numbers)
        among = any(low == number or (high and parts(low) <= parts(number) <= parts(high)) for low, high in spans)
        if among and not proof and name.startswith(kind.lower()):
            return True
    return False


def _verdict_on(result: str, claims: Sequence[Record]) -> Verdict:
    """The weakest on any claim that cites it."""
    return weakest([Verdict(claim["verdict"]) for claim in claims if _cites(claim["source"], result)])


def in_order(claims: Sequence[Record]) -> list[Record]:
    """What failed, then what is refuted, then the rest by its number in the source."""

    def place(claim: Record) -> tuple[object, ...]:
        number = NUMBERED.search(claim["source"])
        parts = [(len(part), part) for part in number[1].split(".")] if number else []
        return claim["ok"], claim["verdict"] != "refuted", not parts, parts

    return sorted(claims, key=place)


def gist(claim: Record) -> str:
    """Its first sentence, with a sign if there is more. Half a sentence might lack its condition, so none is cut."""
    first, *more = re.split(r"(?<![ (][A-Z])\. (?=[A-Z])", claim["statement"])  # but not after an initial
    return first + (". […]" if more else "")


def _listed(items: Sequence[str | Link]) -> Sentence:
    joints = [", "] * (len(items) - 2) + ([" and "] if len(items) > 1 else []) + [""]
    return [part for pair in zip(items, joints, strict=True) for part in pair if part]


def _by_name(claim: Record) -> Link:
    """With its place in the source, unless that is a result which the sentence would then seem to speak for."""
    source = claim["source"]
    placed = all(map(NUMBERED.fullmatch, _items(source))) and not (claim["ok"] and CITATION.search(source))
    place = f" ({source})" if placed else ""
    return Link(claim["id"].rpartition("/")[2] + place, claim["id"])


def _named(some: Sequence[Record], claims: Sequence[Record]) -> Sentence:
    """A numbered result is named only if no claim about it came out weaker."""
    results: dict[str, Link] = {}
    others = []
    for claim in some:
        if (result := _result(claim)) and _verdict_on(result, claims) == claim["verdict"]:
            results.setdefault(result, Link(result, claim["id"]))
        else:
            others.append(_by_name(claim))
    shown = others if len(others) <= MOST_NAMED + 1 else [] if results else others[:MOST_NAMED]
    more = [f"{len(others) - len(shown)} more claims"] if shown != others else []
    return _listed([*results.values(), *shown, *more])


def gap(claim: Record, claims: Sequence[Record]) -> Sentence:
    """If this refutes a step in the proof of a numbered result: that, and what became of the result itself."""
    if claim["verdict"] != "refuted" or not (result := step_of(claim["source"])):
        return []
    step: Sentence = [Link(f"A step in the printed proof of {result}", claim["id"]), " is false"]
    if not (stating := [other for other in claims if _result(other) == result]):
        return [*step, "."]
    verdict = _verdict_on(result, claims)
    joint = ", but " if verdict.supports else ", and "
    return [*step, joint, Link(result, stating[0]["id"]), f" itself is {CITED_AS[verdict]}."]


def sentences(claims: Sequence[Record]) -> Iterator[Sentence]:
    ordered = in_order(claims)
    if failed := [claim for claim in ordered if not claim["ok"]]:
        yield ["Not as expected: ", *_listed([_by_name(claim) for claim in failed]), "."]
    if len(claims) > 1 and all(c["ok"] and c["verdict"] == "proved" and not _result(c) for c in claims):
        yield [f"All {len(claims)} claims are proved for all inputs."]
        return
    leads = {
        "proved": "Proved for all inputs: ",
        "refuted": "Refuted, as the spec expects: ",
        "conditional": "Proved only on stated assumptions: ",
        "checked": "Only checked, on a finite range: ",
        "tested": "Only tested, on samples: ",
    }
    for verdict, lead in leads.items():
        having = [claim for claim in ordered if claim["ok"] and claim["verdict"] == verdict]
        yield from filter(None, (gap(claim, claims) for claim in having))
        if others := [claim for claim in having if not gap(claim, claims)]:
            yield [lead, *_named(others, claims), "."]
