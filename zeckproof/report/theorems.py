"""A claim's formal side as a reader meets it: the theorem, the definitions it needs, and then the rest."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from zeckproof.notation.definitions import Record, with_labels
from zeckproof.notation.formulas import MARK

IN_VIEW = 4  # formulas; of a claim with more, some are folded
WIDTH = 110  # characters of a formula on a line of text

SORTS = {
    "Int": "integers",
    "Real": "real numbers",
    "Bool": "truth values",
    "IntList": "lists of integers",
    "IntListList": "lists of lists",
}


class Theorem(NamedTuple):
    """`written` is None for an identity that failed. Then there is only `formula`."""

    label: str
    finding: Record
    written: Record | None

    @property
    def is_asymptotic(self) -> bool:
        return any(step["method"] == "asymptotics" for step in self.finding["steps"])

    @property
    def standing(self) -> str:
        verdict = self.finding["verdict"]
        trusts = self.finding["trusts"]
        if verdict != "proved":
            return {"refuted": "false", "tested": "only tested"}.get(verdict, "not proved")
        # The game solver proves no formula: it settles the cases of the claim that lie below the formula's.
        by = " and ".join(name.replace("kernel", "the kernel") for name in trusts if name != "solver")
        return (
            "proved"
            + (f" by {by}" if by else "")
            + ("; the smaller n rest on the game solver" if "solver" in trusts else "")
        )

    @property
    def variables(self) -> list[tuple[str, list[Record]]]:
        """By what they range over."""
        every = self.written["variables"] if self.written else []
        sorts = [SORTS.get(v["sort"], "lists") for v in every]
        kinds = [f"large {sort}" if v["large"] else sort for v, sort in zip(every, sorts, strict=True)]
        return [(kind, [v for v, k in zip(every, kinds, strict=True) if k == kind]) for kind in dict.fromkeys(kinds)]


class Part(NamedTuple):
    """Theorems, and the keys of the definitions that they need and no earlier part has."""

    theorems: list[Theorem]
    needs: list[str]


class LemmaLine(NamedTuple):
    name: str
    text: str
    method: str


def _findings(claim: Record) -> Iterator[tuple[Record, Record]]:
    return zip(claim["evidence"], claim["written"], strict=True)


def parts(claim: Record) -> tuple[Part, Part]:
    """What stands in view, and what is folded. An asymptotic form leads, since the other formulas serve it."""
    found: dict[str, Theorem] = {}
    for finding, written in ((f, w["formula"]) for f, w in _findings(claim) if f["role"] == "needed" and f["formula"]):
        label = written["name"] if written and not claim["id"].endswith(f"/{written['name']}") else ""
        said = repr([written["given"], written["then"]]) if written else finding["formula"]
        found.setdefault(said, Theorem(label, finding, written))
    every = sorted(found.values(), key=lambda t: (t.finding["verdict"] == "proved", not t.is_asymptotic))
    leading = sum(t.is_asymptotic or t.finding["verdict"] != "proved" for t in every)
    cut = leading if leading and len(every) > IN_VIEW else 2 * IN_VIEW
    first, rest = _needs(every[:cut]), _needs(every[cut:])
    return Part(every[:cut], first), Part(every[cut:], [key for key in rest if key not in first])


def label_of(claim: Record, number: int) -> str:
    """The name of the formula that a piece of evidence is for, if it is for one."""
    formula = list(_findings(claim))[number][1]["formula"]
    return f"“{formula['name']}”" if formula else ""


def lines(claim: Record, names: Mapping[str, str]) -> list[str]:
    """All the claim's formulas, as text."""
    return [line for part in parts(claim) for theorem in part.theorems for line in theorem_lines(theorem, names)]


def theorem_lines(theorem: Theorem, names: Mapping[str, str]) -> list[str]:
    ranges = [f"{sort} {', '.join(v['text'] for v in some)}" for sort, some in theorem.variables]
    said = ([f"for all {with_labels(' and '.join(ranges), names)}"] if ranges else []) + formula_lines(theorem, names)
    return [f"{theorem.label} [{theorem.standing}]".strip(), *(f"  {line}" for line in said)]


def formula_lines(theorem: Theorem, names: Mapping[str, str]) -> list[str]:
    if (written := theorem.written) is None:
        return [theorem.finding["formula"]]
    sides = {"if    ": written["given"], "then  ": written["then"]} if written["given"] else {"": written["then"]}
    return [
        (" " * len(lead) if k else lead) + line
        for lead, side in sides.items()
        for k, line in enumerate(broken(with_labels(side["text"], names)))
    ]


def broken(formula: str, depth: int = 0) -> list[str]:
    """A long formula breaks after its outermost connectives. Each case of a table then begins a line."""
    if len(formula) <= WIDTH or depth == 2:
        return [formula.rstrip()]
    found = [""]
    piece = ""
    opened = 0
    for part in re.split(r"(?<= [∧∨⇔⇒] )", formula):
        piece = piece + part
        opened = opened + part.count("(") - part.count(")")
        if opened <= depth:
            if found[-1] and (len(found[-1] + piece) > WIDTH or piece.startswith("(")):
                found.append("")
            found[-1], piece = found[-1] + piece, ""
    found[-1] += piece
    return [("  " if k else "") + line for whole in found for k, line in enumerate(broken(whole, depth + 1))]


def _needs(theorems: Iterable[Theorem]) -> list[str]:
    return list(dict.fromkeys(key for t in theorems if t.written for key in t.written["needs"]))


def steps(claim: Record) -> list[LemmaLine]:
    """The lemmas of all the claim's proofs, each once."""
    every = (
        LemmaLine(step["name"], text or step["statement"], step["method"])
        for finding, written in _findings(claim)
        for step, text in zip(finding["steps"], written["steps"], strict=True)
        if step["method"] != "definition"
    )
    return list({step[:2]: step for step in every}.values())


def mentioned(claims: Iterable[Record], definitions: Mapping[str, Record]) -> list[str]:
    """The keys of all the definitions that these claims and their proofs need, by name."""
    keys: dict[str, None] = {}
    for claim in claims:
        keys |= dict.fromkeys(key for part in parts(claim) for key in part.needs)
        keys |= dict.fromkeys(key for step in steps(claim) for key in MARK.findall(step.text) if key in definitions)
    found = list(keys)
    for key in found:
        found += [used for used in definitions[key]["uses"] if used not in found]
    return sorted(found, key=lambda key: definitions[key]["name"].lower())


def uses_cons(keys: Iterable[str], definitions: Mapping[str, Record]) -> bool:
    """Whether these definitions are written with the sign ::, which must then be explained."""
    cases = [case for key in keys for case in definitions[key]["cases"]]
    return any("::" in form["text"] for case in cases for form in case.values() if form)
