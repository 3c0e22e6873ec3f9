"""Whether all games from one start end alike, by search."""

from collections import defaultdict

from zeckproof.claims.checks.replays import moves_along, replay
from zeckproof.claims.findings import Check, Finding, Verdict
from zeckproof.errors import Unbounded
from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Position
from zeckproof.solve import reference

POSITIONS = 40_000  # in all; ten times as many with --deep
LARGEST_N = 60


class OneEnding(Check):
    """Takes n = 1, 2, … for as long as the budget of positions lasts, and reports the range it finished."""

    ceiling = Verdict.CHECKED

    def __init__(self, game: Rewriting, positions: int = POSITIONS) -> None:
        self.game, self.positions = game, positions

    def run(self, deep: bool) -> Finding:
        budget, done, endless = self.positions * (10 if deep else 1), 0, ""
        for n in range(1, LARGEST_N * (2 if deep else 1) + 1):
            came_from: dict[Position, Position | None] = {(start := self.game.start(n)): None}
            queue, finals, after, watch = (
                [start],
                [],
                defaultdict[Position, list[Position]](list),
                self.game.watch(start),
            )
            for position in queue:
                try:
                    watch(position)
                except Unbounded as error:
                    return self._checked(done, "", endless or f"on n = {n} {error}")
                options = after[position] = self.game.successors(position)
                finals += [] if options else [position]
                if len(finals) == 2:
                    return self._two_endings(n, finals, came_from)
                queue += [p for p in options if p not in came_from]
                came_from |= {p: position for p in options if p not in came_from}
                if (budget := budget - 1 - len(position) * len(options) // 500) < 0:
                    break
            try:
                reference.label(start, after.__getitem__, len)
            except reference.Cycle:  # go on, as two endings at a larger n would refute the claim outright
                endless = endless or f"some games on n = {n} never end, and so have no final position"
            if budget < 0:
                return self._checked(done, f"the positions of n = {n} did not fit the budget", endless)
            done = n
        return self._checked(done, "", endless)

    def _checked(self, largest: int, why_not_more: str, endless: str) -> Finding:
        if endless or largest < 5:
            return Finding(Verdict.UNKNOWN, ("search",), endless or f"out of budget: {why_not_more}")
        return Finding(Verdict.CHECKED, ("search",), range={"n": [1, largest]})

    def _two_endings(self, n: int, finals: list[Position], came_from: dict[Position, Position | None]) -> Finding:
        games = []
        for final in finals:
            path = [final]
            while (earlier := came_from[path[0]]) is not None:
                path.insert(0, earlier)
            games.append(replay(self.game, moves_along(self.game, path) or []).data)
        found = {"n": n, "final_positions": [self.game.as_json(p) for p in finals]}
        found |= {**games[0], "other_game": games[1]["game"]}
        one, other = (self.game.show(p) for p in finals)
        return Finding(Verdict.REFUTED, ("search",), f"n = {n} can end in {one} or in {other}", counterexample=found)
