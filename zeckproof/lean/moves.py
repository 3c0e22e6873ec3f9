"""A game's moves as an inductive relation with one case for each rule.

The kernel's `move` and `can_move` are defined from this relation. agreement.py proves their generated definitions.
"""

from collections.abc import Sequence

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function
from zeckproof.kernel.terms import LIST, TRUE, Term, apart, lift
from zeckproof.lean.drafts import Book, Draft
from zeckproof.lean.formulas import CALL, Text, plain
from zeckproof.lean.names import Names, comment
from zeckproof.semantics.lists import A, B, P, Q, append, listed
from zeckproof.semantics.multiset_moves import MultisetMoves, fits, result_of
from zeckproof.semantics.ordered_moves import OrderedMoves
from zeckproof.semantics.strategies import all_moves, is_about_moves, kind_of, rules_of

_KINDS = {
    "anywhere": ("A move by one of these rules.", ""),
    "leftmost": ("A move by one of these rules, such that none of them applies further left.", "k ≤ l"),
    "rightmost": ("A move by one of these rules, such that none of them applies further right.", "l ≤ k"),
}


def is_by_rules(function: Function) -> bool:
    """Whether the function is defined from the inductive relation. Any other keeps its generated definition."""
    if not is_about_moves(function):
        return False
    _, where, moves, _ = kind_of(function)
    return isinstance(moves, OrderedMoves) or (isinstance(moves, MultisetMoves) and where == "anywhere")


def is_principal(function: Function) -> bool:
    """Whether it is `move` or `can_move` for all the rules of a game."""
    return is_about_moves(function) and kind_of(function).moves is all_moves(kind_of(function).game)


def is_one_kind(function: Function) -> bool:
    """Whether it is just `leftmost [.merge]`, `applies [.merge]` or the like, and so needs no name."""
    if not is_by_rules(function) or is_principal(function):
        return False
    return not (isinstance(moves := kind_of(function).moves, MultisetMoves) and moves.blocked)


def note_on(function: Function) -> str:
    """For a choice among the moves that keeps its generated definition."""
    if not rules_of(function) or (is_about_moves(function) and kind_of(function).game.ordered):
        return ""
    return comment(f"zeckproof's own formula, for the rules {', '.join(rule.name for rule in rules_of(function))}.")


class Relation:
    def __init__(self, book: Book, game: Rewriting, number: int) -> None:
        """`number` counts the games of the spec. Names carry it from the second game on."""
        self.book = book
        self.game = game
        self._mark = f"_{number}" if number > 1 else ""
        book.names.taken |= {f"{name}{self._mark}" for name in ("Rule", "Move", "applies", *_KINDS)}
        names = Names()
        self.names = {rule: names(rule, rule.name) for rule in game.rules}

    def cite(self, draft: Draft) -> str:
        return draft.cite(self.book.stated((self, "Move"), f"Move{self._mark}", "the moves", self._inductive))

    def _inductive(self, draft: Draft) -> str:
        rules, cases = f"Rule{self._mark}", []
        for rule, name in self.names.items():
            if self.game.ordered:
                before, after = (apart(v, *rule.variables) for v in (A, B))
                sides = [_between(draft, before, rule, gives, after) for gives in (False, True)]
                binders = draft.binders([before, after, *rule.variables])
                given = rule.condition
                sides.insert(0, f"{draft(before)}.length")
            else:
                binders = draft.binders([P, *rule.variables])
                given = fits(rule, None)
                sides = [draft(P), draft.argument(result_of(rule))]
            premise = "" if given is TRUE else f" {draft(plain('=>', given, TRUE)).removesuffix(' True')}"
            cases.append(f"  | {name}{binders} :{premise}\n      {' '.join([draft.name, f'.{name}', *sides])}\n")
        words = "A position is a list of indices. " + (
            f"`{draft.name} r k P Q`: the rule r, applied after the first k terms of P, gives Q."
            if self.game.ordered
            else f"Their order plays no part in a move. `{draft.name} r P Q`: the rule r, applied to P, gives Q."
        )
        if last := [rule.name for rule in self.game.rules if rule.last_resort]:
            words += f" A rule of last resort ({', '.join(last)}) has one more condition, in the definitions below."
        return (
            f"inductive {rules} | {' | '.join(self.names.values())}\n\n{comment(words)}"
            f"inductive {draft.name} : {rules} → {'Nat → ' if self.game.ordered else ''}List Int → List Int → Prop\n"
        ) + "".join(cases)

    def listed(self, rules: Sequence[Rule]) -> str:
        return f"[{', '.join(f'.{self.names[rule]}' for rule in rules)}]"

    def _kind(self, draft: Draft, where: str) -> str:
        def write(draft: Draft) -> str:
            opening = f"def {draft.name} (rules : List Rule{self._mark})"
            if where == "applies":
                body = f"∃ Q, {self._kind(draft, 'anywhere')} rules P Q"
                return f"-- One of these rules applies to P.\n{opening} (P : List Int) : Prop := {body}\n"
            (words, furthest), Move = _KINDS[where], self.cite(draft)
            body = f"∃ k, {Move} r k P Q" if self.game.ordered else f"{Move} r P Q"
            body += f" ∧ ∀ s ∈ rules, ∀ l R, {Move} s l P R → {furthest}" if furthest else ""
            return f"{comment(words)}{opening} (P Q : List Int) : Prop :=\n  ∃ r ∈ rules, {body}\n"

        return draft.cite(self.book.stated((self, where), f"{where}{self._mark}", f"the meaning of {where}", write))

    def meaning(self, draft: Draft, function: Function, arguments: Sequence[Term]) -> Text:
        """A call of `move` or `can_move`, in terms of the relation."""
        _, where, moves, rules = kind_of(function)
        kind = self._kind(draft, where if function is moves.move else "applies")

        def among(rules: Sequence[Rule]) -> str:
            return draft.applied(f"{kind} {self.listed(rules)}", arguments)

        if not (isinstance(moves, MultisetMoves) and moves.blocked):
            return among(rules), CALL
        ordinary, last = ([rule for rule in rules if rule.last_resort is flag] for flag in (False, True))
        otherwise = f"{draft(~moves.blocked(arguments[0]))} ∧ {among(last)}"
        return (f"{among(ordinary)} ∨ ({otherwise})", 30) if ordinary else (otherwise, 35)

    def definition(self, draft: Draft, function: Function) -> str:
        moves, words = kind_of(function).moves, ""
        if is_principal(function) and function is moves.can_move:
            words = comment("P has a move.")
            body = f"∃ {draft(Q)}, {draft(moves.move(P, Q))}"
        else:
            words = comment("Q is one move from P.") * is_principal(function)
            body = self.meaning(draft, function, function.params)[0]
        return f"{words}{draft.opening('def', function.params, 'Prop')} :=\n  {body}\n"


def _between(draft: Draft, before: Term, rule: Rule, gives: bool, after: Term) -> str:
    if rule.repeats:
        return draft.argument(append(before, listed(rule.gives if gives else rule.takes, after)))
    return f"({draft(before)} ++ {draft(lift(rule.right if gives else rule.left, LIST))} ++ {draft(after)})"
