"""A game's moves as an inductive relation with one case for each rule, and proofs that our formulas agree with it.

The kernel's `move` and `can_move` are then defined from this relation, and their generated definitions are theorems.
"""

from collections.abc import Sequence

from zeckproof.games.rewriting import Rewriting
from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import BOOL, FALSE, LIST, TRUE, Term, apart, empty, head, lift, substitute, tail
from zeckproof.kernel.theorems import equation
from zeckproof.lean.drafts import Book, Draft
from zeckproof.lean.formulas import plain, put
from zeckproof.lean.names import Names, comment
from zeckproof.lean.parts import Part
from zeckproof.lean.steps import Fact
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.semantics.lists import A, B, P, Q
from zeckproof.semantics.multiset_moves import MultisetMoves, fits, result_of
from zeckproof.semantics.ordered_moves import at_front, window
from zeckproof.semantics.strategies import KIND_OF, RULES_OF, all_moves, moves_of

_KINDS = {
    "anywhere": ("A move by one of these rules.", ""),
    "leftmost": ("A move by one of these rules, such that none of them applies further left.", "k ≤ l"),
    "rightmost": ("A move by one of these rules, such that none of them applies further right.", "l ≤ k"),
}


def is_readable(function: Function) -> bool:
    """Whether the function is defined from the inductive relation. Any other keeps its generated definition."""
    if function not in KIND_OF:
        return False
    game, priority = KIND_OF[function]
    return (game.ordered or priority.where == "anywhere") and all(_has_a_case(game, r) for r in RULES_OF[function])


def _has_a_case(game: Rewriting, rule: Rule) -> bool:
    return not rule.last_resort and not (game.ordered and rule.repeats)


def note_on(function: Function) -> str:
    """For a move that keeps its generated definition."""
    if function not in RULES_OF:
        return ""
    words = "No inductive relation states this. It is zeckproof's own formula, so read it against these rules:"
    return comment(words) + "".join(comment(f"{rule.name}: {rule}") for rule in RULES_OF[function])


class Relation:
    def __init__(self, book: Book, game: Rewriting, number: int) -> None:
        """`number` counts the games of the spec. Names carry it from the second game on."""
        self.book, self.game, self._mark = book, game, f"_{number}" if number > 1 else ""
        book.names.taken |= {f"{name}{self._mark}" for name in ("Rule", "Move", *_KINDS)}
        names = Names()
        self._names = {rule: names(rule, rule.name) for rule in game.rules if _has_a_case(game, rule)}

    def _cite(self, draft: Draft) -> str:
        return draft.cite(self.book.part((self, "Move"), f"Move{self._mark}", "the moves", self._inductive))

    def _inductive(self, draft: Draft) -> str:
        rules, cases = f"Rule{self._mark}", []
        for rule, name in self._names.items():
            if self.game.ordered:
                around = [apart(v, *rule.variables) for v in (A, B)]
                before, after = map(draft, around)
                sides = [f"({before} ++ {draft(lift(side, LIST))} ++ {after})" for side in (rule.left, rule.right)]
                binders, given, said = draft.binders([*around, *rule.variables]), rule.condition, [f"{before}.length"]
            else:
                binders, given, said = draft.binders([P, *rule.variables]), fits(rule, None), []
                sides = [draft(P), draft.argument(result_of(rule))]
            premise = "" if given is TRUE else f" {draft(plain('=>', given, TRUE)).removesuffix(' True')}"
            cases.append(f"  | {name}{binders} :{premise}\n      {' '.join([draft.name, f'.{name}', *said, *sides])}\n")
        words = "A position is a list of indices. " + (
            f"`{draft.name} r k P Q`: the rule r, applied after the first k terms of P, gives Q."
            if self.game.ordered
            else f"Their order plays no part in a move. `{draft.name} r P Q`: the rule r, applied to P, gives Q."
        )
        if others := [rule.name for rule in self.game.rules if rule not in self._names]:
            words += f" These rules of the game have no case here, and are defined below: {', '.join(others)}."
        return (
            f"inductive {rules} | {' | '.join(self._names.values())}\n\n{comment(words)}"
            f"inductive {draft.name} : {rules} → {'Nat → ' * self.game.ordered}List Int → List Int → Prop\n"
        ) + "".join(cases)

    def _kind(self, draft: Draft, where: str, rules: Sequence[Rule]) -> str:
        def write(draft: Draft) -> str:
            (words, furthest), Move = _KINDS[where], self._cite(draft)
            body = f"∃ k, {Move} r k P Q" if self.game.ordered else f"{Move} r P Q"
            body += f" ∧ ∀ s ∈ rules, ∀ l R, {Move} s l P R → {furthest}" if furthest else ""
            opening = f"def {draft.name} (rules : List Rule{self._mark}) (P Q : List Int) : Prop"
            return f"{comment(words)}{opening} :=\n  ∃ r ∈ rules, {body}\n"

        name = draft.cite(self.book.part((self, where), f"{where}{self._mark}", f"the meaning of {where}", write))
        return f"{name} [{', '.join(f'.{self._names[rule]}' for rule in rules)}]"

    def definition(self, draft: Draft, function: Function) -> str:
        priority, rules, words = KIND_OF[function][1], RULES_OF[function], ""
        moves, everything = moves_of(self.game, priority), all_moves(self.game)
        body = f"{self._kind(draft, priority.where, rules)} {draft(P)} {draft(Q)}"
        if function is everything.move:
            words = comment("Q is one move from P.")
        elif function is everything.can_move:
            words, body = comment("P has a move."), draft(moves.move(P, Q))
        body = body if function is moves.move else f"∃ {draft(Q)}, {body}"
        line = f"{draft.opening('def', function.params, 'Prop')} :="
        joint = " " if len(line + body) < 112 else "\n  "
        return f"{words}{line}{joint}{body}\n"

    def agreement(self, function: Function) -> Part:
        """The generated definition of the function, as a theorem."""

        def write(draft: Draft) -> str:
            formula, proof = (self._on_lists if self.game.ordered else self._on_multisets)(draft, function)
            said = plain("=", function(*function.params), formula)
            fact = Fact(said, f"(show {draft(said)} from {proof})")
            return draft.theorem(function.params, draft(goal), draft.step(goal, [fact], function.params))

        goal = equation(function)
        return self.book.part(
            (self, function), "", f"that the formula for {function.name} agrees with the rules", write
        )

    def _on_lists(self, draft: Draft, function: Function) -> tuple[Term, str]:
        """A move is at the front of the list, or is a move of its tail."""
        priority, here, fitting, proof = KIND_OF[function][1], FALSE, FALSE, "Zeck.Front.none"
        for rule in reversed(RULES_OF[function]):
            applies, result = at_front(rule, P)
            here, fitting = plain("or", plain("and", applies, Q == result), here), plain("or", applies, fitting)
            proof = f"(Zeck.Front.more ({draft.cite(self._front(rule))} {draft(P)}) {proof})"
        proof = f"{draft.cite(self._shifts())} {proof}"
        moves = moves_of(self.game, priority)
        if function is not moves.move:
            return plain("or", fitting, ~empty(P) & function(tail(P))), f"Zeck.somewhere {proof}"
        further = ~empty(P) & ~empty(Q) & (head(P) == head(Q)) & function(tail(P), tail(Q))
        if priority.where == "leftmost":
            further = plain("and", plain("not", fitting), further)
        elif priority.where == "rightmost":
            later = moves.can_move(tail(P))
            here, further = plain("and", ~later, here), plain("and", later, further)
        return plain("or", here, further), f"Zeck.{priority.where} {proof} {draft(Q)}"

    def _pattern(self, draft: Draft, rule: Rule, given: Term) -> str:
        return " ".join([*map(draft, rule.variables), *["c₁"] * (given is not TRUE)])

    def _shifts(self) -> Part:
        def write(draft: Draft) -> str:
            Move, later, earlier = self._cite(draft), [], []
            for rule, name in self._names.items():
                rest = self._pattern(draft, rule, rule.condition)
                later.append(f"  | {name} A₁ B₁ {rest} => exact .{name} (a₁ :: A₁) B₁ {rest}")
                earlier.append(f"  | {name} A₁ B₁ {rest} => cases A₁ with")
                earlier.append("    | nil => exact ⟨List.cons_ne_nil _ _, fun h₁ => (h₁ rfl).elim⟩")
                moved = f"⟨List.cons_ne_nil _ _, rfl, .{name} A₁ B₁ {rest}⟩"
                earlier.append(f"    | cons _ A₁ => exact ⟨List.cons_ne_nil _ _, fun _ => {moved}⟩")
            tactics = ["constructor", "· intro _ _ _ _ a₁ h₁", "  cases h₁ with", *later]
            return draft.theorem(
                [], f"Zeck.Shifts {Move}", [*tactics, "· intro _ _ _ _ h₁", "  cases h₁ with", *earlier]
            )

        return self.book.part((self, "shifts"), "", "that a move may have any terms in front of it", write)

    def _front(self, rule: Rule) -> Part:
        def write(draft: Draft) -> str:
            Move, name, (applies, result) = self._cite(draft), self._names[rule], at_front(rule, P)
            values, rest = rule.values_in(window(rule, P)), tail(P, len(rule.left))
            arguments = [rest, *(values[v] for v in rule.variables)]
            moved = draft.applied(f"{Move}.{name} []", arguments) + " (by zeck_close)" * (rule.condition is not TRUE)
            said = f"{Move} .{name} 0 {draft(P)} {draft(Q)} ↔ {draft(plain('and', applies, Q == result))}"
            flat = "List.cons_append, List.nil_append"
            tactics = [
                "constructor",
                "· generalize e₁ : (0 : Nat) = k₁",
                "  intro h₁",
                f"  cases h₁ with | {name} A₁ B₁ {self._pattern(draft, rule, rule.condition)} =>",
                "  cases List.eq_nil_of_length_eq_zero e₁.symm",
                f"  simp only [{flat}, List.tail_cons, List.headD_cons] <;> zeck_close",
                "· intro ⟨h₁, e₁⟩",
                f"  refine Zeck.between ({Move} .{name} 0) ({moved}) ?_ ?_",
                f"  all_goals simp only [{flat}] <;> zeck_close",
            ]
            return draft.theorem([P, Q], said, tactics)

        return self.book.part((self, rule), "", f"that the formula for rule {rule.name!r} agrees with the rule", write)

    def _on_multisets(self, draft: Draft, function: Function) -> tuple[Term, str]:
        moves = moves_of(self.game, KIND_OF[function][1])
        assert isinstance(moves, MultisetMoves)
        options, Move = moves.by if function is moves.move else moves.can, self._cite(draft)
        formula, proof = FALSE, "Zeck.among_none"
        for rule in reversed(options):
            formula = plain("or", options[rule].holds, formula)
            each = draft.applied(draft.cite(self._found(moves, rule, function)), function.params)
            proof = f"(Zeck.among_more ({each}) {proof})"
        return formula, proof if function is moves.move else f"(Zeck.among_some {Move} _ _).trans {proof}"

    def _found(self, moves: MultisetMoves, rule: Rule, function: Function) -> Part:
        """The formula searches the position for the rule's variables. It finds some just when there are some."""

        def write(draft: Draft) -> str:
            Move, name, given, result = self._cite(draft), self._names[rule], moves.fits[rule], result_of(rule)
            play, to_Q = MultisetPlay(moves), function is moves.move
            some = (moves.by if to_Q else moves.can)[rule]
            by_rule = Function(name, (P, Q), BOOL)
            draft.local[by_rule] = f"{Move} .{name}"
            # The kernel's lemmas about `move` rest on facts about the searches, and those are what is needed here.
            shown, found = (
                [draft.fact(t) for t in made.theorem().derivation.parents if _is_about(t.statement, moves, rule)]
                for made in (play.applies[rule], play.has_a_place if to_Q else play.has_move)
            )
            applied = draft.applied(f"{Move}.{name}", [P, *(some.values[v] for v in rule.variables)])
            found.append(Fact(put(plain("=>", given, by_rule(P, result)), some.values), applied))
            after = Q if to_Q else put(result, some.values)
            forwards = plain("=>", given, substitute(some.holds, {Q: result}))
            backwards = plain("=>", some.holds, by_rule(P, after))
            tactics = [
                f"have shown₁ : {draft.bound('∀', rule.variables, draft(forwards))} := by",
                *(f"  intro {draft(v)}" for v in rule.variables),
                *(f"  {line}" for line in draft.step(forwards, shown, [*function.params, *rule.variables])),
                f"have found₁ : {draft(backwards)} := by",
                *(f"  {line}" for line in ["clear shown₁", *draft.step(backwards, found, function.params)]),
                f"refine ⟨fun {'h₁' if to_Q else '⟨_, h₁⟩'} => ?_, {'found₁' if to_Q else 'fun h₁ => ⟨_, found₁ h₁⟩'}⟩",
                f"cases h₁ with | {name} _ {self._pattern(draft, rule, given)} =>",
                f"exact shown₁ {self._pattern(draft, rule, given)}",
            ]
            moved = draft(by_rule(P, Q)) if to_Q else f"(∃ {draft(Q)}, {draft(by_rule(P, Q))})"
            return draft.theorem(function.params, f"{moved} ↔ {draft(some.holds)}", tactics)

        words = f"that the formula for rule {rule.name!r} agrees with the rule"
        return self.book.part((self, rule, function), "", words, write)


def _is_about(fact: Term, moves: MultisetMoves, rule: Rule) -> bool:
    """Whether the fact mentions neither the moves nor the searches for other rules."""
    others = [some.holds for options in (moves.by, moves.can) for r, some in options.items() if r is not rule]
    foreign = {moves.move, moves.can_move, moves.next, *(t.label for t in others if t.op == "call")}
    foreign -= set(functions_in(moves.fits[rule]))
    return foreign.isdisjoint(functions_in(fact))
