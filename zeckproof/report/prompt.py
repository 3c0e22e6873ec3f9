"""How things print at a prompt, and in Jupyter. `install` gives the classes these, so that trusted files hold none."""

import html
import inspect
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from zeckproof.claims import formulas
from zeckproof.claims.game import Game
from zeckproof.claims.move_game import MoveGame
from zeckproof.claims.spec import Spec
from zeckproof.claims.study import Found, Open
from zeckproof.claims.turns import Turns
from zeckproof.claims.verdicts import Claim, Result
from zeckproof.games.protocol import Choice
from zeckproof.games.recurrence import Recurrence
from zeckproof.games.rewriting import Move
from zeckproof.games.rules import Rule
from zeckproof.games.strategies import Priority, Strategy
from zeckproof.kernel.functions import Function
from zeckproof.kernel.notation import show, show_definition
from zeckproof.kernel.terms import Term
from zeckproof.kernel.values import Indices, Listed
from zeckproof.prover.lemmas import Lemma
from zeckproof.report.escaping import one_line
from zeckproof.report.tables import Format, Row, grid, in_terms, table
from zeckproof.solve.sampling.distribution import Distribution
from zeckproof.solve.winners import Solution

MOST_MOVES, MOST_OPTIONS = 20, 8  # that are listed of a game, and of the winning moves
LONGEST = 300  # characters in a line of a result

View = tuple[str, Sequence[Row]]  # a caption and a table


def _cut(text: str, most: int = LONGEST) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _recurrence(F: Recurrence) -> str:
    step = F.function.body
    while step is not None and step.op == "ite":  # past the first terms
        step = step.args[2]
    assert step is not None
    terms = ", ".join(f"{F.name}{k} = {F(k)}" for k in range(1, len(F.first) + 1))
    more = ", ".join(str(F(len(F.first) + k)) for k in range(1, 6))
    written = re.sub(r"\+ \(−(\d+)\)·", r"− \1·", show(step)).replace("− 1·", "− ")
    return f"{terms}, and then {F.name}(i) = {written}, which gives {more}, …"


def _formula(statement: Term) -> str:
    from zeckproof.report import theorems

    known = formulas.definitions([statement])
    return theorems.plain(formulas.as_text(statement), theorems.labels(list(known), known))


def _definition(function: Function) -> str:
    """In cases, as `explain` gives it."""
    from zeckproof.report import theorems

    known = formulas.definitions([function(*function.params)])
    if (key := formulas.key_of(function)) not in known:
        return show_definition(function)
    return "\n".join(theorems.definition_lines(known[key], theorems.labels(list(known), known)))


def _priority(priority: Priority) -> str:
    return f"{'any' if priority.where == 'anywhere' else f'the {priority.where}'} {' or '.join(priority.rules)}"


def _move(move: Move | Choice) -> str:
    # The solvers, and the functions that they call, work on plain tuples.
    plain = isinstance(move, Move) and not isinstance(move.next, Indices)
    return f"{move.name}: {'indices ' * plain}{move.position!r} → {move.next!r}"


def _game(game: Game) -> View:
    modulo = f", with values modulo {game.rewriting.modulo}" * bool(game.rewriting.modulo)
    caption = f"The {'ordered' if game.ordered else 'unordered'} game {game.name!r}{modulo}.\n{game.sequence!r}"
    return caption, [{"rule": rule.name, "on indices": str(rule)} for rule in game.rules]


def _spec(spec: Spec) -> str:
    return _cut(f"The spec {spec.name!r}, with the claims: {', '.join(spec._claims) or 'none yet'}")


def _move_game(game: Any) -> str:
    return (
        f"The game whose moves are given by {getattr(inspect.unwrap(game.playable.options), '__name__', 'a function')}"
    )


def _solution(solution: Solution) -> View:
    team = solution.team or ()
    who = f"The team of players {', '.join(map(str, team))}" if team[1:] else f"Player {solution.winner}"
    caption = f"{who} can force a win." if team else "Nobody can force a win."
    if solution.positions is not None:
        caption += f" Lost positions: {solution.losing_positions:,} of {solution.positions:,}."
    rows = [{"winning moves lead to": _cell(position)} for position in solution.winning_moves]
    return caption, _shortened(rows, MOST_OPTIONS)


def _distribution(lengths: Distribution) -> View:
    games = "Random play, exactly" if lengths.games is None else _counted(lengths.games, "random game")
    caption = f"{games}: {float(lengths.mean):.4g} moves on average, with standard deviation {lengths.sd:.3g}. "
    caption += f"Player 1 wins {float(lengths.first_player_wins):.1%}."
    rows = [{"length": k, "games" if lengths.games else "chance": weight} for k, weight in lengths.weights.items()]
    return caption, _shortened(rows, MOST_OPTIONS + 4)


def _cell(position: Any) -> object:
    return position if isinstance(position, Indices) else repr(position)


def _shortened(rows: Sequence[Row], most: int) -> Sequence[Row]:
    if len(rows) <= most + 1:
        return rows
    gap = dict.fromkeys(rows[0]) | {list(rows[0])[-1]: f"… {len(rows) - most:,} more …"}
    return [*rows[: most // 2], gap, *rows[-(most // 2) :]]


def _moves(moves: Sequence[Move | Choice]) -> View:
    """The moves from one position, or else a game, in which each begins where the last ended."""
    caption = f"{_counted(len(moves), 'move')} from {moves[0].position!r}"
    rows: list[Row] = [{"rule": move.name, "leads to": _cell(move.next)} for move in moves]
    if any(move.position != moves[0].position for move in moves):
        caption, rows = f"A game of {caption}", [{"move": k, **row} for k, row in enumerate(rows, 1)]
    return caption, _shortened(rows, MOST_MOVES)


def _notes(result: Result) -> list[str]:
    """All that a reader needs in order not to overrate the verdict."""
    from zeckproof.report.terminal import counterexample_lines, show_range

    samples = sum(finding.samples or 0 for finding in result.evidence.by) if result.verdict == "tested" else 0
    notes = [f"FAILED: expected {result.expected}" * (not result.ok), show_range(result.range)]
    notes += [_counted(samples, "sample") if samples else "", *(f"assumes: {step}" for step in result.assumes)]
    if not result.verdict.supports:
        notes += [result.detail, *counterexample_lines(result.counterexample or {}, last=3)]
    return [_cut(one_line(note)) for note in notes if note]


def _result(result: Result) -> str:
    trusts = f" (trusts {', '.join(result.trusts)})" * bool(result.trusts)
    lines = [f"{result.claim.id}: {result.verdict}{trusts}", _cut(result.claim.statement), *_notes(result)]
    return "\n  ".join(lines)


def _results(results: Sequence[Result], statements: bool = True) -> View:
    from zeckproof.report.terminal import summary

    rows = [
        {"claim": r.claim.id, "verdict": r.verdict.value}
        | ({"statement": r.claim.statement} if statements else {})
        | {"notes": "; ".join([*_notes(r), *[f"trusts {', '.join(r.trusts)}"] * bool(r.trusts)])}
        for r in results
    ]
    return summary(results).plain, rows


def _listed(items: list[Any], statements: bool) -> View | None:
    """None for a list that is empty, or that its owner has since changed into something else."""
    if items and all(isinstance(item, Result) for item in items):
        return _results(items, statements)
    if items and all(isinstance(item, Move | Choice) for item in items):
        pairs = list(pairwise(items))
        if all(b.position == a.position for a, b in pairs) or all(b.position == a.next for a, b in pairs):
            return _moves(items)
    return None


def _as_text(view: Callable[[Any], View | None], thing: Any) -> str:
    if (seen := view(thing)) is None:
        return repr(list(thing))
    caption, rows = seen
    return "\n  ".join([caption, *(table(rows, Format.TEXT).splitlines() if rows else ())])


def _as_html(view: Callable[[Any], View | None], thing: Any) -> str | None:
    if (seen := view(thing)) is None:
        return None
    caption, (heads, lines, numeric) = seen[0], grid(seen[1], subscripts=True)

    def row(tag: str, cells: list[str]) -> str:
        sides = ("right" if right else "left" for right in numeric)
        parts = (f'<{tag} style="text-align:{s}">{html.escape(c)}</{tag}>' for c, s in zip(cells, sides, strict=True))
        return f"<tr>{''.join(parts)}</tr>"

    words = "<br>".join(map(html.escape, caption.splitlines()))
    body = (
        f"<table><thead>{row('th', heads)}</thead><tbody>{''.join(row('td', line) for line in lines)}</tbody></table>"
    )
    # These classes keep Jupyter from reading a user's dollar signs as TeX.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{words}</p>{body * bool(lines)}</div>'


_LINES: dict[type, Callable[[Any], str]] = {
    Term: show,
    Indices: in_terms,
    Recurrence: _recurrence,
    Rule: lambda rule: f"{rule.name}: indices {rule}",
    Move: _move,
    Choice: _move,
    Priority: _priority,
    Strategy: lambda strategy: f"{strategy.name}: {'; else '.join(map(_priority, strategy.priorities))}",
    Lemma: lambda lemma: f"The statement {lemma.name!r}: {_formula(lemma.statement)}",
    Claim: lambda claim: f"The claim {claim.id}: {claim.statement}",
    Result: _result,
    Found: lambda found: f"found: {found.words}",
    Open: lambda question: f"open: {question.tried}",
    Spec: _spec,
    Turns: lambda game: "\n".join(["The game of", _definition(game.legal), _definition(game.after)]),
    MoveGame: _move_game,
}
_TABLES: dict[type, Callable[[Any], View]] = {Game: _game, Solution: _solution, Distribution: _distribution}


def install() -> None:
    def give(kind: type, method: str, function: Callable[..., object]) -> None:
        setattr(kind, method, lambda self, *more: function(self, *more))

    for kind, line in _LINES.items():
        give(kind, "__repr__", line)
    for kind, view in _TABLES.items():
        give(kind, "__repr__", partial(_as_text, view))
        give(kind, "_repr_html_", partial(_as_html, view))
    give(Listed, "__repr__", partial(_as_text, partial(_listed, statements=False)))
    give(Listed, "_repr_html_", partial(_as_html, partial(_listed, statements=True)))
    give(Result, "_repr_html_", partial(_as_html, lambda result: ("", _results([result])[1])))
    # A function's repr stays its name, since formulas are written with that.
    give(Function, "_repr_pretty_", lambda function, printer, _: printer.text(_definition(function)))
