"""Why every move keeps the value: one identity for each rule."""

from zeckproof.arguments import symbols
from zeckproof.arguments.sums import (
    NoPencilProof,
    added,
    end_of_range,
    i,
    recurrence_holds_from,
    shape_of,
    simplified,
    sum_of,
    windows_below,
)
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule, Window
from zeckproof.kernel.terms import Runs, Term, lift
from zeckproof.notation.prose import Argument, Table
from zeckproof.notation.words import joined

BY_MACHINE = "checked by machine, by induction on the index"


def conservation_in_words(game: Rewriting) -> Argument:
    rows = []
    for rule in game.rules:
        try:
            why = _reason(game, rule)
        except NoPencilProof:
            why = BY_MACHINE
        rows.append([symbols.name(rule), f"${_identity(game, rule)}$", why])
    modulo = f" modulo ${game.modulo}$" if game.modulo else ""
    opening = "A move changes only the terms that its rule names, so it is enough to check one identity for each rule."
    if any("expand" in why for _, _, why in rows):
        opening += " To expand a term is to replace it by the recurrence. After that, the two sides are the same."
    return Argument(
        f"Every move keeps the value of the position{modulo}.",
        f"the two sides of each rule add up to the same{modulo}",
        [opening, Table(["Rule", "Identity", "Reason"], rows)],
        by_machine=any(why == BY_MACHINE for _, _, why in rows),
    )


def _identity(game: Rewriting, rule: Rule) -> str:
    F = game.sequence

    def added_up(side: Runs) -> str:
        runs = symbols.runs_of(side, symbols.renaming(rule))
        return " + ".join(_multiple(F, index, copies) for index, copies in runs) or "0"

    return f"{added_up(rule.takes)} {'≡' if game.modulo else '='} {added_up(rule.gives)}"


def _multiple(F: Recurrence, index: Term, copies: Term) -> str:
    term = symbols.formula(F, F(index))
    if copies is lift(1):
        return term
    many = symbols.formula(F, copies)
    return f"({many}){term}" if " " in many else f"{many}{term}"


def _reason(game: Rewriting, rule: Rule) -> str:
    F = game.sequence
    shape = shape_of(F, rule)
    if shape.only_reorders:
        return "the same terms"
    if (end := end_of_range(rule)) is not None:
        return _with_numbers(game, list(windows_below(rule, end)))
    gives = [(copies, sum_of(F, F(index))) for index, copies in shape.right]
    takes = [(-copies, sum_of(F, F(index))) for index, copies in shape.left]
    left_over, replaced = simplified(F, added(gives + takes))
    if left_over:
        raise NoPencilProof
    reason = f"expand {', then '.join(f'${symbols.formula(F, F(i + offset))}$' for offset in replaced)}"
    early = list(windows_below(rule, recurrence_holds_from(F, replaced)))
    return f"{reason}; for smaller $i$, {_with_numbers(game, early)}" if early else reason


def _with_numbers(game: Rewriting, windows: list[Window]) -> str:
    if len(windows) > 8:
        raise NoPencilProof
    cases = []
    for window in windows:
        before, after = game.value(window.left), game.value(window.right)
        if max(before, after) > 10**15:
            raise NoPencilProof
        cases.append(f"${before}$" if before == after else f"${before} ≡ {after}$")
    if all(game.value(window.left) == game.value(window.right) for window in windows):
        return f"both sides are {joined(cases, 'or')}"
    return joined(cases)
