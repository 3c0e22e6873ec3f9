"""Contracts on the move code, explored by CrossHair with symbolic indices. They corroborate and refute.

CrossHair cannot follow a recursive sequence to an unbounded index. So terms far from those already met
get symbolic values too, about which only their order is known. A failure then counts only if it replays.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from zeckproof.errors import SpecError, TooLarge
from zeckproof.evidence.search import outcome_of
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.kernel.solvers import BUDGETS
from zeckproof.kernel.terms import split_offset
from zeckproof.verdicts.as_stated import as_stated
from zeckproof.verdicts.findings import Check, Finding, Verdict
from zeckproof.verdicts.replays import HasRules, replay

PATHS = 400
SECONDS = 300.0  # of processor time, as a backstop: the number of paths is the budget
ENGINES = ("crosshair",)
ANSWERS = ("confirmed", "cannot_confirm", "post_fail")

Promise = Callable[[list[int], list[int]], object]


class _Terms:
    """Values for some symbolic indices, consistent with the recurrence wherever two of them are within `reach`."""

    def __init__(
        self, F: Recurrence, indices: Sequence[int], reach: int, increases: bool, rises: Iterator[int]
    ) -> None:
        self._runs: list[tuple[int, list[int]]] = []  # an index, and the terms up to it
        last, run = len(F.first), list(F.first)
        for index in sorted(indices):
            gap = next((k for k in range(reach + 1) if index <= last + k), None)
            if gap is None:
                self._runs.append((last, run))
                floor = run[-1] if increases else 0
                run = [floor := floor * increases + next(rises) for _ in range(len(F.coefficients) + 1)]
                run[-1] = self._next(F, run[:-1])
                last = index
            for _ in range(gap or 0):
                run.append(self._next(F, run))
                last += 1
        self._runs.append((last, run))

    @staticmethod
    def _next(F: Recurrence, run: list[int]) -> int:
        return sum([c * run[-1 - k] for k, c in enumerate(F.coefficients)])

    def __call__(self, index: int) -> int:
        last, run = next((last, run) for last, run in self._runs if index <= last)
        return next(run[-1 - k] for k in range(len(run)) if index == last - k)


class MoveContract(Check):
    ceiling = Verdict.TESTED

    def __init__(self, game: Rewriting, holds: Promise) -> None:
        self.game = self.about = game
        self.holds = holds

    def run(self, deep: bool) -> Finding:
        widths = sorted({len(rule.left) for rule in self.game.rules})
        statuses, fired = {}, set[str]()
        for width in widths:
            statuses[width], suspect = self._explore(width, fired)
            if suspect and (refutation := self._replayed(suspect)):
                return refutation
        if broken := [s for s in statuses.values() if s not in ANSWERS]:
            return Finding(Verdict.UNKNOWN, ENGINES, f"CrossHair could not run the contract: {broken[0]}")
        confirmed = set(statuses.values()) == {"confirmed"}
        if confirmed and (idle := [rule.name for rule in self.game.rules if rule.name not in fired]):
            return Finding(Verdict.UNKNOWN, ENGINES, f"rule {idle[0]!r} fired on no path")
        status = "confirmed over all paths" if confirmed else "nothing found, but not every path was confirmed"
        scope = f"positions of {' or '.join(map(str, widths))} terms with unbounded indices"
        return Finding(Verdict.TESTED, ENGINES, f"{status}: {scope}", data={"confirmed_over_all_paths": confirmed})

    def _explore(self, width: int, fired: set[str]) -> tuple[str, Position | None]:
        os.environ.setdefault("CROSSHAIR_SMT_RLIMIT", str(BUDGETS["z3"]))  # read as CrossHair is imported

        from crosshair.condition_parser import condition_parser
        from crosshair.core import deep_realize
        from crosshair.core_and_libs import analyze_function, run_checkables
        from crosshair.options import AnalysisKind, AnalysisOptionSet
        from crosshair.tracers import NoTracing

        untraced: Any = NoTracing
        game = self.game
        holds = self.holds
        suspects = list[Position]()
        for rule in game.rules:  # compile each rule now, so that only playing it is traced
            rule.rewrite(rule.window([1] * len(rule.variables)))
        increases = game.sequence.increases
        reach = max(_span(rule.left + rule.right) for rule in game.rules)

        def contract(position: Position, free: tuple[int, ...]) -> bool:
            """
            pre: all([x >= 1 for x in position + free])
            post: _
            """
            for move in game.moves(position):
                with untraced():
                    fired.add(move.rule.name)
                term = _Terms(game.sequence, [*move.position, *move.next], reach, increases, iter(free))
                if not outcome_of(holds, [term(k) for k in move.position], [term(k) for k in move.next]):
                    suspect = deep_realize(position)
                    with untraced():
                        suspects.append(suspect)
                    return False
            return True

        runs = width + max(len(rule.right) for rule in game.rules)
        contract.__annotations__ |= {
            "position": _integers(width),
            "free": _integers(runs * (len(game.sequence.coefficients) + 1)),
        }
        options = AnalysisOptionSet(
            analysis_kind=[AnalysisKind.PEP316],
            report_all=True,
            max_iterations=PATHS,
            max_uninteresting_iterations=PATHS,
            per_condition_timeout=SECONDS,
            per_path_timeout=float("inf"),  # z3 would count this one by the clock
        )
        with condition_parser([AnalysisKind.PEP316]) as parser:
            # CrossHair would look for a contract in the source of every function at every call, for half its time.
            read = parser.get_fn_conditions
            vars(parser)["get_fn_conditions"] = lambda fn: read(fn) if fn.descriptor is contract else None
            messages = run_checkables(analyze_function(contract, options))
        # A contract that CrossHair cannot read gives no message at all, which must not pass for success.
        match messages:
            case [message] if message.state.value in ANSWERS:
                return message.state.value, suspects[-1] if suspects else None
            case [message]:
                return f"{message.state.value}: {message.message}", None
        return "no result", None

    def _replayed(self, suspect: Position) -> Finding | None:
        for move in self.game.moves(suspect):
            try:
                if not outcome_of(self.holds, self.game.values(move.position), self.game.values(move.next)):
                    found = replay(self.game, [move]).data
                    return Finding(Verdict.REFUTED, ENGINES, "a move breaks the contract", counterexample=found)
            except TooLarge:
                continue
        return None


def _integers(count: int) -> Any:
    return tuple[(int,) * count]  # type: ignore[misc]


def _span(terms: Sequence[Any]) -> int:
    """The widest gap between neighbouring offsets in a rule."""
    offsets = sorted({t.label if t.op == "const" else split_offset(t)[1] for t in terms})
    return max((b - a for a, b in pairwise(offsets)), default=1)


def move_contract(game: HasRules, holds: Promise) -> Check:
    """Check `holds(before, after)`, on the values of the terms, for the moves of every position as long as a rule.

    For an ordered game. The tool CrossHair follows the paths through the code that makes a move, with indices of any
    size, and looks for values that break `holds`. It says "confirmed over all paths" or "nothing found". Either way
    the verdict is `tested`.
    """
    if not game.rewriting.ordered:
        raise SpecError("move_contract serves ordered games: for a multiset, use sampled_moves")
    if not game.rewriting.is_plain or game.rewriting.sequence.varies:
        raise SpecError(
            "move_contract serves constant coefficients, and rules with no repeat and no last resort: use sampled_moves"
        )
    return MoveContract(game.rewriting, as_stated(holds))
