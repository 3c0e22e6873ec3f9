"""A game in a paper's notation: terms with subscripts, and a position as a word, such as S₁³ S₂."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rules import Position, Rule, Window
from zeckproof.kernel.terms import INT, TRUE, Runs, Term, free_variables, lift, substitute, subterms, variable
from zeckproof.notation.formulas import written
from zeckproof.notation.prose import SPACE, literal

TAKEN = "EGHMPTWZdfghijklmnwx"  # letters that the proofs use for other things

_SPOKEN = {" ∧ ": " and ", " ∨ ": " or ", "¬": "not "}


def letter(F: Recurrence) -> str:
    """The sequence's own name, if that is a free letter."""
    return F.name if re.fullmatch("[A-Za-z]", F.name) and F.name not in TAKEN else "S"


def term(F: Recurrence, index: int | str) -> str:
    return f"{letter(F)}_{{{index}}}"


def formula(F: Recurrence, given: Term) -> str:
    """Its variables and functions must be ours, since a user's names are not mathematics."""
    text = written(given, marked=False, subscripted={F.function: letter(F)}).text
    for sign, word in _SPOKEN.items():
        text = text.replace(sign, word)
    return re.sub(r"(?<=\d)·(?=[A-Za-z(⌊])", "", text)


def is_arithmetic(F: Recurrence, given: Term) -> bool:
    """Whether it holds no list, and calls nothing but the sequence."""
    return not any(part.sort.item or (part.op == "call" and part.label is not F.function) for part in subterms(given))


def name(rule: Rule) -> str:
    return literal(rule.name)


def renaming(rule: Rule) -> dict[Term, Term]:
    """The variables that stand for indices become i, j, …, and those that count copies become m, …."""
    indices = free_variables(*(index for index, _ in rule.takes.runs))
    counts = rule.variables[len(indices) :]
    names = dict(zip(indices, "ijkl" if len(indices) <= 4 else _numbered("i", len(indices)), strict=False))
    names |= zip(counts, "m" if len(counts) == 1 else _numbered("m", len(counts)), strict=False)
    return {old: variable(new, INT) for old, new in names.items()}


def _numbered(stem: str, many: int) -> list[str]:
    return [f"{stem}_{{{k}}}" for k in range(1, many + 1)]


def runs_of(side: Runs, names: Mapping[Term, Term]) -> list[tuple[Term, Term]]:
    """Each index with its copies. Equal neighbours are put together."""
    runs: list[tuple[Term, Term]] = []
    for index, copies in side.runs:
        index, copies = substitute(index, names), substitute(copies, names)
        if runs and runs[-1][0] is index:
            copies = runs.pop()[1] + copies
        runs.append((index, copies))
    return runs


def word(F: Recurrence, runs: Iterable[tuple[Term | int, Term | int]]) -> str:
    factors = []
    for index, copies in runs:
        factor = term(F, formula(F, lift(index)))
        if lift(copies) is lift(1):
            factors.append(factor)
        elif lift(copies) is not lift(0):
            factors.append(f"{factor}^{{{formula(F, lift(copies))}}}")
    return SPACE.join(factors) or "∅"


def position(F: Recurrence, indices: Position) -> str:
    return word(F, ((index, len(list(run))) for index, run in groupby(indices)))


def move(F: Recurrence, rule: Rule) -> str:
    names = renaming(rule)
    return f"{word(F, runs_of(rule.takes, names))} → {word(F, runs_of(rule.gives, names))}"


def instance(F: Recurrence, window: Window) -> str:
    return f"{position(F, window.left)} → {position(F, window.right)}"


def condition(F: Recurrence, rule: Rule) -> str:
    """As prose. It is empty if the rule always applies."""
    parts = []
    if rule.guard is not TRUE:
        parts.append(f"${formula(F, substitute(rule.guard, renaming(rule)))}$")
    if rule.last_resort:
        parts.append("as a last resort")
    return ", ".join(parts)


def move_if(F: Recurrence, rule: Rule) -> str:
    """The move with its condition, as prose."""
    when = condition(F, rule)
    return f"${move(F, rule)}$, {when}" if when else f"${move(F, rule)}$"
