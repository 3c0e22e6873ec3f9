"""What a reader is shown of a record, the same on the page and in Markdown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from zeckproof.notation.definitions import Record
from zeckproof.notation.outcomes import marks_of, show_range
from zeckproof.notation.tables import cell, heading
from zeckproof.notation.words import counted, separated, times
from zeckproof.report.terminal import show_samples, show_trusts
from zeckproof.study.heaps.grundy_values import GRUNDY_VALUES
from zeckproof.study.questions import QUESTIONS
from zeckproof.verdicts import summaries
from zeckproof.verdicts.findings import Verdict

LONGEST_VALUE = 400  # characters; report.json holds the rest
SHORT_GAME = 12  # moves


class Played(NamedTuple):
    """A move of a counterexample, with the position it reaches cut around the terms that changed."""

    number: int
    rule: str
    before: list[Any]
    changed: list[Any]
    after: list[Any]
    mark: str  # what the claim's function said of it

    @property
    def is_empty(self) -> bool:
        return not (self.before or self.changed or self.after)


def counts(claims: Sequence[Record]) -> dict[Verdict, int]:
    return summaries.counts(claim["verdict"] for claim in claims)


def tally(claims: Sequence[Record]) -> str:
    each = summaries.tally(claim["verdict"] for claim in claims)
    return separated([counted(len(claims), "claim"), each], ": ")


def brief(value: object) -> str:
    text = cell(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]} … (in full in the run's JSON)"


def question(id: str) -> str:
    """The question that an open claim asks, in words."""
    name = id.rpartition("/")[2]
    if name == GRUNDY_VALUES.name:
        return GRUNDY_VALUES.asks
    return QUESTIONS[name].asks if name in QUESTIONS else ""


def remarks(data: Record) -> list[str]:
    """The sentences of a finding that go beside its theorem, and are no part of it."""
    return [data[key] for key in ("sharpness", "remark") if key in data]


def commands(given: Sequence[Record]) -> list[str]:
    return [f"{command['run']}  # {command['does']}" for command in given]


def covered(claim: Record) -> str:
    """The range, if it is short enough for a table."""
    return text if len(text := show_range(claim["range"])) <= 40 else ""


def extent(finding: Record) -> str:
    """The range or the sample of one piece of evidence."""
    seed = "" if finding["seed"] is None else f"seed {finding['seed']}"
    return brief(", ".join(filter(None, [show_range(finding["range"]), show_samples(finding["samples"]), seed])))


def facts(claim: Record) -> list[tuple[str, str]]:
    """What a reader needs in order not to overrate the verdict."""
    deciding = [finding for finding in claim["evidence"] if finding["role"] == "needed"]
    samples = sum(finding["samples"] or 0 for finding in deciding)
    needed = [e for e in claim["engines"] if any(e in finding["engines"] for finding in deciding)]
    support = ", ".join(e for e in claim["engines"] if e not in needed)
    found = {
        "Trusts": show_trusts(claim["trusts"]),
        "Range": brief(show_range(claim["range"])),
        "Samples": f"{samples:,}" if samples else "",
        "Finding": claim["detail"],
        "Engines": "; ".join(filter(None, [", ".join(needed), support and f"in support: {support}"])),
    }
    return [(name, text) for name, text in found.items() if text]


def is_table(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) and row for row in value)


def games(counterexample: Record) -> dict[str, list[Record]]:
    """The games in it, by key, whatever else a claim's own function recorded."""
    return {
        key: moves
        for key, moves in counterexample.items()
        if is_table(moves) and all({"position", "rule", "next", "notation"} <= move.keys() for move in moves)
    }


def played(counterexample: Record, key: str = "game") -> list[Played]:
    """The start, and then each move. `marks` has a remark for some of them, by the number of moves made."""
    moves = counterexample[key]
    marks = marks_of(counterexample) if key == "game" else {}
    found = [Played(0, "start", moves[0]["position"], [], [], marks.get(0, ""))]
    for k, move in enumerate(moves, 1):
        old, new = move["position"], move["next"]
        first = _shared(old, new)
        last = len(new) - _shared(old[first:][::-1], new[first:][::-1])
        found.append(Played(k, move["rule"], new[:first], new[first:last], new[last:], marks.get(k, "")))
    return found


def crux(game: Sequence[Played]) -> Sequence[Played]:
    """The part to see first: from the first marked position to the last, or else a short game, or the last move."""
    if len(game) <= SHORT_GAME + 1 and not any(move.mark for move in game):
        return game
    marked = [move.number for move in game if move.mark] or [len(game) - 1]
    return game[max(0, min(marked[0], marked[-1] - 1)) : marked[-1] + 1]


def _shared(a: Sequence[Any], b: Sequence[Any]) -> int:
    return next((k for k, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def witnesses(counterexample: Record) -> list[tuple[str, str]]:
    """What a counterexample records besides its moves."""
    hidden = set(games(counterexample))
    hidden |= {"position", "rule", "next", "notation", "indices", "next_indices"} if hidden else set()
    hidden |= {"marks"} if hidden and marks_of(counterexample) else set()
    values = counterexample.get("variables")  # of a theorem
    named = [(name, brief(str(value))) for name, value in values.items()] if isinstance(values, dict) else []
    hidden |= {"variables", *dict(named).keys() & {"n"}} if named else set()
    kept = ((key, value) for key, value in counterexample.items() if key not in hidden and value not in (None, [], {}))
    return named + [("fails at" if key == "exceptions" else heading(key), brief(value)) for key, value in kept]


def strategy(entry: Record) -> str:
    kinds = (
        f"{'any' if kind['where'] == 'anywhere' else 'the ' + kind['where']} {' or '.join(kind['rules'])}"
        for kind in entry["takes"]
    )
    return f"The strategy “{entry['name']}” takes the first there is of: {'; '.join(kinds)}."


def sequence(game: Record) -> str:
    """The recurrence, the kind of position, and how the game is won."""
    name = game["sequence"]
    terms = []
    for back, coefficient in enumerate(game["coefficients"], 1):
        earlier = f"{name}(i − {back})"
        if isinstance(coefficient, str):
            terms.append(f"+ ({coefficient})·{earlier}")
        elif coefficient:
            sign = "−" if coefficient < 0 else "+"
            terms.append(f"{sign} {times(abs(coefficient), earlier)}")
    kind = "a list of indices, and a move rewrites neighbours" if game["ordered"] else "a multiset of indices"
    start = "n ones" if game["starts_from_ones"] else "a position that the spec gives"
    first = ", ".join(f"{name}({index}) = {term}" for index, term in enumerate(game["first"], 1))
    return (
        f"{first}, and then {name}(i) = {' '.join(terms).removeprefix('+ ')}. A position is {kind}. "
        f"There and in the rules, the index i stands for the term {name}(i). The game on n starts from {start}. "
        "Unless a claim says otherwise, two players take turns, and the last to move wins."
    )
