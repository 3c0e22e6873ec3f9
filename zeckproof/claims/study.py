"""The theorems that every paper on a game proves. Each is guessed from small cases, and counts only once proved."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from zeckproof import progress
from zeckproof.claims.checks.eventual_winner import (
    COUNTEREXAMPLES,
    EventualWinner,
    Stealable,
    small_winners,
    table_of,
    theft_in,
    who_wins,
)
from zeckproof.claims.findings import Check, Finding, Verdict
from zeckproof.claims.running import run_check
from zeckproof.errors import ZeckproofError
from zeckproof.kernel.evaluation import NoValue, evaluate
from zeckproof.kernel.notation import show
from zeckproof.kernel.terms import TRUE, Term, any_of
from zeckproof.kernel.theorems import NotProved
from zeckproof.prover import reach
from zeckproof.prover.endings import starts_among
from zeckproof.prover.lemmas import Lemma
from zeckproof.prover.lengths.bounds import bounds_on
from zeckproof.prover.losing import fitting
from zeckproof.prover.losing.search import fitted, table_hints
from zeckproof.prover.starts import at_the_start, is_a_position
from zeckproof.semantics.lists import P, n
from zeckproof.semantics.multisets import only
from zeckproof.semantics.starts import start_of
from zeckproof.semantics.statements import from_then_on, lost_exactly
from zeckproof.solve import reference
from zeckproof.solve.exploring import explore
from zeckproof.solve.players import teams_of

PLIES = 45  # of an opening, unless it has too many positions before that
VALUES = 100  # of each bound, from n = 1
LONGEST_PERIOD = 100
LONGEST_TABLE = 200  # characters, in a claim's words
DATA = 30_000  # positions searched for the lengths that go with an open question


class Found(Check):
    """A check that has proved its claim, with what it found."""

    ceiling = Verdict.PROVED
    in_kernel = True

    def __init__(self, words: str, check: Check, found: Mapping[str, Any]) -> None:
        self.words, self.check, self.found = words, check, found

    def proofs(self) -> list[Check]:
        return list(self.check.proofs())

    def run(self, deep: bool) -> Finding:
        finding = self.check.run(deep)
        return replace(finding, data={**finding.data, "found": self.found})


class Open(NamedTuple):
    tried: str
    data: Callable[[], list[str]] = list  # what small games show, in words


class _Period(NamedTuple):
    length: int
    first: int
    second_player: list[int]


class Study:
    def __init__(self, game: Stealable) -> None:
        self._game, self._logic, self._rules = game, game.logic, game.rewriting
        self._answers: dict[str, Found | Open | None] = {}

    def answer(self, name: str) -> Found | Open | None:
        """None where another answer leaves nothing to ask."""
        if name not in self._answers:
            with progress.task(name), progress.named_if_long(name):
                try:
                    answer = QUESTIONS[name](self)
                except (NotProved, NoValue, ZeckproofError) as error:
                    answer = Open(str(error))
            if isinstance(answer, Found) and (finding := run_check(answer, False)).verdict is not Verdict.PROVED:
                answer = Open(finding.detail)
            self._answers[name] = answer
        return self._answers[name]

    def _length(self, *, above: bool) -> Found | Open:
        data, tried = partial(self._lengths, above), ["the best weight on each index, by linear programming"]
        if (start := start_of(self._rules)) is None:
            return Open("the start has no formula in n", data)
        self._logic.ends()
        for bound in bounds_on(self._logic, start, above=above):
            try:
                bound.lemma.theorem()
            except NotProved as error:
                tried.append(str(error))
                continue
            values = [evaluate(bound.moves, {n: size}) for size in range(1, VALUES + 1)]
            words = f"No finished game on n has {'more' if above else 'fewer'} than {show(bound.moves)} moves"
            words += f", where {bound.where}." if bound.where else "."
            return Found(words, self._game.proof(bound.lemma), {"values": values})
        return Open("; ".join(tried if tried[1:] else [f"{tried[0]}, which needs to know where games end"]), data)

    def _lengths(self, above: bool) -> list[str]:
        found, budget = list[int](), DATA
        while budget > 0 and len(found) < 30:
            start = self._rules.start(len(found) + 1)
            lengths = explore(self._rules, start, reference.longest if above else reference.shortest)
            found.append(lengths[start])
            budget -= 3 * len(lengths)
        which = "longest" if above else "shortest"
        return [f"for n = 1 to {len(found)} the {which} game has {', '.join(map(str, found))} moves"]

    def _winners(self, players: int) -> list[str]:
        teams = teams_of(players, None)
        winners = small_winners(self._rules, teams, 60, COUNTEREXAMPLES)
        return [f"for n up to {len(winners)}: {'; '.join(table_of(winners, teams))}"]

    def _winner(self, players: int) -> Found | Open:
        teams, data = teams_of(players, None), partial(self._winners, players)
        self._logic.ends()
        if isinstance(theft := theft_in(self._rules, PLIES, teams), str):
            if players == 2 and isinstance(periodic := self.answer("periodic-winner"), Found):
                if periodic.found["period"] > 1:
                    return Open("there is none: by periodic-winner, each player wins infinitely often", data)
                found = {"player": 2 if periodic.found["second_player"] else 1, "from": periodic.found["from"]}
                return Found(periodic.words, periodic.check, found)
            return Open(f"stealing a strategy: {theft}", data)
        if players > 2 and theft.winner is not None:
            return Open(f"it seems false: the opening shows that {who_wins(theft.winner, teams)} all large games", data)
        check = EventualWinner(self._game, theft.winner, None, PLIES, teams)
        if (finding := check.run(False)).verdict is not Verdict.PROVED:
            return Open(finding.detail, data)
        if finding.data["solved_to"] < theft.least - 1:
            return Open(
                f"the opening settles every n ≥ {theft.least}, but the games below that are too large to solve", data
            )
        first = finding.data["threshold"]
        if players == 2:
            return Found(
                f"Player {theft.winner} wins for every n ≥ {first}.", check, {"player": theft.winner, "from": first}
            )
        return Found(f"Among {players} players nobody can force a win, for every n ≥ {first}.", check, {"from": first})

    @cached_property
    def _table(self) -> tuple[frozenset[int], fitting.Table, Lemma] | Open:
        game, logic = self._rules, self._logic
        if not (held := reach.mentioned(game) or reach.from_the_start(game)):
            return Open("a table in the counts needs rules that mention only a few indices")
        try:
            found = fitted(logic, held)
        except NotProved as error:
            return Open(str(error))
        if found is None:
            tried = f"residues in up to {fitting.MOST_CLASSES} classes, with a threshold in each, also on slices"
            return Open(f"{tried}; no table that fits the small positions was proved", partial(self._winners, 2))
        table, counted = found
        stated = Lemma("the lost positions", lost_exactly(game, logic.wins, only(held)(P) & table.region, table.lost))
        return held, table, stated.by(table_hints(logic, held, table, counted), depth=0)

    def _losing(self) -> Found | Open:
        if isinstance(self._table, Open):
            return self._table
        held, (region, lost), stated = self._table
        words = table_in_words(self._rules.sequence.name, held, region, lost)
        found = {"formula": show(lost)} | ({} if region is TRUE else {"within": show(region)})
        return Found(words, self._game.proof(stated), found)

    def _periodic(self) -> Found | Open | None:
        game, logic, start = self._rules, self._logic, start_of(self._rules)
        if isinstance(self._table, Open):
            settled = not isinstance(theft_in(game, PLIES, teams_of(2, None)), str)
            return None if settled else Open("it is read off losing-positions, which is open")
        held, (region, lost), table = self._table
        data = partial(self._winners, 2)
        starts = [game.start(size) for size in range(1, 4 * LONGEST_PERIOD)]
        if start is None or not all(evaluate(only(held)(P) & region, {P: position}) for position in starts):
            return Open("it is read off losing-positions, but that table does not cover every start", data)
        if (period := _period([evaluate(lost, {P: position}) for position in starts])) is None:
            return Open(f"losing-positions gives the winners no period up to {LONGEST_PERIOD}", data)
        second = ~logic.wins(start)
        if period.length == 1:
            holds, words = (
                second if period.second_player else logic.wins(start),
                f"Player {1 + len(period.second_player)} wins",
            )
        else:
            holds = second == any_of(n % period.length == residue for residue in period.second_player)
            residues = ", ".join(map(str, period.second_player))
            words = f"Player 2 wins exactly when n mod {period.length} is in {{{residues}}},"
        stated = Lemma("the winner for every n", from_then_on(period.first, holds, exception=False))
        stated.by(
            table(P=start),
            is_a_position(game, start)(),
            starts_among(logic, start, held)(),
            at_the_start(game, start, lost),
            depth=0,
        )
        found = {"period": period.length, "from": period.first, "second_player": period.second_player}
        return Found(f"{words} for every n ≥ {period.first}.", self._game.proof(stated), found)


def table_in_words(sequence: str, held: frozenset[int], region: Term, lost: Term) -> str:
    """With x₂ for count(2, P). The words of a long table say what its cases go by, and leave them to the formula."""

    def said(text: str) -> str:
        lowered = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
        return re.sub(r"count\((\d+), P\)", lambda found: f"x{found[1].translate(lowered)}", text)

    def together(items: list[str]) -> str:
        return f"({', '.join(items)})" if items[1:] else items[0]

    copies = [f"{said(f'count({k}, P)')}{' copies' * (k == min(held))} of {sequence}{k}" for k in sorted(held)]
    where = "" if region is TRUE else f", where {said(show(region)).replace('∧', 'and')},"
    opening = f"A position made of {joined(copies)}{where} is lost for the player to move exactly"
    cases = [case.args if case.op == "and" else (case,) for case in (lost.args if lost.op == "or" else (lost,))]
    keys = [[show(part.args[0]) for part in case if part.op == "="] for case in cases]
    if not keys[0] or any(key != keys[0] for key in keys):
        return f"{opening} when {said(show(lost))}."
    values: dict[str, list[str]] = {}  # of the key, by what else a case asks
    for case in cases:
        besides = "".join(f" and {said(show(part))}" for part in case if part.op != "=")
        values.setdefault(besides, []).append(together([show(part.args[1]) for part in case if part.op == "="]))
    key = said(together(keys[0]))
    table = "; or ".join(
        f"is {joined(some, 'or')}{',' * bool(besides and some[1:])}{besides}" for besides, some in values.items()
    )
    if len(table) > LONGEST_TABLE:
        return f"{opening} in the {len(cases)} cases that the formula lists, which go by {key}."
    return f"{opening} when {key} {table}."


def joined(items: Sequence[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _period(lost: list[bool]) -> _Period | None:
    """`lost[k]` is about n = k + 1. The least period of its second half, and the least n from which that holds."""
    for length in range(1, LONGEST_PERIOD + 1):
        first = 1 + max((k + 1 for k in range(len(lost) - length) if lost[k] != lost[k + length]), default=0)
        if first <= len(lost) // 2:
            return _Period(
                length, first, sorted(size % length for size in range(first, first + length) if lost[size - 1])
            )
    return None


QUESTIONS: dict[str, Callable[[Study], Found | Open | None]] = {
    "longest-at-most": partial(Study._length, above=True),
    "shortest-at-least": partial(Study._length, above=False),
    "eventual-winner": partial(Study._winner, players=2),
    "no-winner-among-3": partial(Study._winner, players=3),
    "no-winner-among-4": partial(Study._winner, players=4),
    "losing-positions": Study._losing,
    "periodic-winner": Study._periodic,
}
