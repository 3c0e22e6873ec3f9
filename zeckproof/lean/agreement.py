"""Proofs that the kernel's generated formulas for moves agree with the inductive relation."""

from collections.abc import Sequence

from zeckproof.games.rules import Rule
from zeckproof.kernel.functions import Function, functions_in
from zeckproof.kernel.terms import BOOL, FALSE, TRUE, Term, apart, empty, head, implies, substitute, tail
from zeckproof.kernel.theorems import equation
from zeckproof.lean.drafts import Draft
from zeckproof.lean.formulas import plain, put
from zeckproof.lean.moves import Relation, is_principal
from zeckproof.lean.parts import Part
from zeckproof.lean.steps import Fact
from zeckproof.prover.lemmas import Hint, Lemma, lemma
from zeckproof.prover.moves.multiset import MultisetPlay
from zeckproof.prover.moves.ordered import found_at_front, past_its_runs, takes_a_term
from zeckproof.prover.moves.rule_values import found
from zeckproof.semantics.lists import B, P, Q, listed
from zeckproof.semantics.multiset_moves import MultisetMoves, fits, result_of
from zeckproof.semantics.ordered_moves import at_front, beyond, front_of, window
from zeckproof.semantics.strategies import kind_of, rules_of

_PROVED: dict[Term, Lemma] = {}


def agreement(relation: Relation, function: Function) -> Part:
    """The generated definition of the function, as a theorem."""

    def write(draft: Draft) -> str:
        formula, proof = (_on_lists if relation.game.ordered else _on_multisets)(relation, draft, function)
        said = plain("=", function(*function.params), formula)
        facts = [Fact(said, f"(show {draft(said)} from {proof})")]
        facts += [_fits_where_it_leads(draft, r) for r in rules_of(function) if r.repeats and relation.game.ordered]
        return draft.theorem(function.params, draft(goal), draft.step(goal, facts, function.params))

    goal = equation(function)
    words = f"that the formula for {function.name} agrees with the rules"
    return relation.book.part((relation, function), "", words, write)


def _words(rule: Rule) -> str:
    return f"that the formula for rule {rule.name!r} agrees with the rule"


def _pattern(draft: Draft, rule: Rule, given: Term) -> str:
    return " ".join([*map(draft, rule.variables), *(["c₁"] if given is not TRUE else [])])


def _by_kernel(draft: Draft, rule: Rule, statement: Term, *hints: Hint) -> Fact:
    """Something that the kernel proves first, and that is then carried over like any other step."""
    return draft.fact(_PROVED.setdefault(statement, lemma(_words(rule), statement).by(*hints, depth=0)).theorem())


def _fits_where_it_leads(draft: Draft, rule: Rule) -> Fact:
    """For a rule that repeats a term. With a fixed width this is plain from the formulas."""
    front = front_of(rule)
    hints = [*found(front.by), *found(front.can), found_at_front(rule).at(front.by.values)]
    said = implies(front.leads, front.fits) & implies(front.fits, ~empty(P))
    return _by_kernel(draft, rule, said, hints, takes_a_term(rule).at(front.can.values))


def _on_lists(relation: Relation, draft: Draft, function: Function) -> tuple[Term, str]:
    """A move is at the front of the list, or is a move of its tail."""
    where, moves = kind_of(function).where, kind_of(function).moves
    here, fitting, proof = FALSE, FALSE, "Zeck.Front.none"
    for rule in reversed(rules_of(function)):
        front = front_of(rule)
        leads = front.leads if rule.repeats else plain("and", front.fits, Q == front.result)
        here = plain("or", leads, here)
        fitting = plain("or", front.fits, fitting)
        some = f"({draft.cite(_some_result(relation, rule))} {draft(P)})" if rule.repeats else "Zeck.some_result"
        proof = f"(Zeck.Front.more ({draft.cite(_front(relation, rule))} {draft(P)}) {some} {proof})"
    proof = f"{draft.cite(_shifts(relation))} {proof}"
    if function is not moves.move:
        return plain("or", fitting, ~empty(P) & function(tail(P))), f"Zeck.somewhere {proof}"
    further = ~empty(P) & ~empty(Q) & (head(P) == head(Q)) & function(tail(P), tail(Q))
    if where == "leftmost":
        further = plain("and", plain("not", fitting), further)
    elif where == "rightmost":
        later = moves.can_move(tail(P))
        here = plain("and", ~later, here)
        further = plain("and", later, further)
    return plain("or", here, further), f"Zeck.{where} {proof} {draft(Q)}"


def _shifts(relation: Relation) -> Part:
    def write(draft: Draft) -> str:
        Move = relation.cite(draft)
        later = []
        earlier = []
        for rule, name in relation.names.items():
            rest = _pattern(draft, rule, rule.condition)
            after = apart(B, *rule.variables)
            around = f"A₁ {draft(after)} {rest}"
            taken = "List.cons_ne_nil _ _"
            if rule.repeats:
                left = listed(rule.takes, after)
                hints = takes_a_term(rule).at({P: left}), past_its_runs(rule).at({B: after})
                proof = _by_kernel(draft, rule, implies(rule.condition, ~empty(left)), hints).proof
                taken = f"(by have := {proof}; show {draft(plain('not', plain('empty', left)))}; zeck_close)"
            later.append(f"  | {name} {around} => exact .{name} (a₁ :: A₁) {draft(after)} {rest}")
            earlier.append(f"  | {name} {around} => cases A₁ with")
            earlier.append(f"    | nil => exact ⟨{taken}, fun h₁ => (h₁ rfl).elim⟩")
            moved = f"⟨List.cons_ne_nil _ _, rfl, .{name} {around}⟩"
            earlier.append(f"    | cons _ A₁ => exact ⟨List.cons_ne_nil _ _, fun _ => {moved}⟩")
        tactics = ["constructor", "· intro _ _ _ _ a₁ h₁", "  cases h₁ with", *later]
        return draft.theorem([], f"Zeck.Shifts {Move}", [*tactics, "· intro _ _ _ _ h₁", "  cases h₁ with", *earlier])

    return relation.book.part((relation, "shifts"), "", "that a move may have any terms in front of it", write)


def _front(relation: Relation, rule: Rule) -> Part:
    """The rule applies at the front of P and gives Q just when the formula says so."""

    def write(draft: Draft) -> str:
        Move = relation.cite(draft)
        name = relation.names[rule]
        front = front_of(rule)
        after = apart(B, *rule.variables)
        applies, result = at_front(rule, P)
        if rule.repeats:
            values, leads = front.by.values, front.leads
            rest = substitute(beyond(rule, P), values)
            sides = [listed(s, after) for s in (rule.takes, rule.gives)]
            there = substitute(leads, {P: sides[0], Q: sides[1]})
            hints = found_at_front(rule).at({P: sides[0]}), past_its_runs(rule).at({B: after})
            forwards = f"have := {_by_kernel(draft, rule, implies(rule.condition, there), hints).proof}; "
            forwards += f"show {draft(put(leads, {P: sides[0], Q: sides[1]}))}; zeck_close"
            fitting = implies(leads, substitute(applies & (Q == result), values))
            known = [f"  have := {_by_kernel(draft, rule, fitting, list(found(front.by))).proof}"]
            wanted = [P, Q], [put(side, {**values, after: rest}) for side in sides]
            backwards = [f"  · show {draft(plain('=', b, a))}; zeck_close" for a, b in zip(*wanted, strict=True)]
        else:
            values = rule.values_in(window(rule, P))
            leads = plain("and", applies, Q == result)
            known = []
            rest = tail(P, len(rule.left))
            flat = "simp only [List.cons_append, List.nil_append"
            forwards = f"{flat}, List.tail_cons, List.headD_cons] <;> zeck_close"
            backwards = [f"  all_goals {flat}] <;> zeck_close"]
        moved = draft.applied(f"{Move}.{name} []", [rest, *(values[v] for v in rule.variables)])
        if rule.condition is not TRUE:
            moved += " (by zeck_close)"
        tactics = [
            "constructor",
            "· generalize e₁ : (0 : Nat) = k₁",
            "  intro h₁",
            f"  cases h₁ with | {name} A₁ {draft(after)} {_pattern(draft, rule, rule.condition)} =>",
            "  cases List.eq_nil_of_length_eq_zero e₁.symm",
            f"  {forwards}",
            "· intro h₁",
            *known,
            f"  refine Zeck.between ({Move} .{name} 0) ({moved}) ?_ ?_",
            *backwards,
        ]
        return draft.theorem([P, Q], f"{Move} .{name} 0 {draft(P)} {draft(Q)} ↔ {draft(leads)}", tactics)

    return relation.book.part((relation, rule), "", _words(rule), write)


def _some_result(relation: Relation, rule: Rule) -> Part:
    """For a rule that repeats a term: it fits at the front just when it leads to some Q."""

    def write(draft: Draft) -> str:
        front = front_of(rule)
        said = implies(front.fits, substitute(front.leads, {Q: front.result}))
        back = _by_kernel(draft, rule, said, list(found(front.can)), found_at_front(rule).at(front.can.values))
        tactics = [
            f"refine ⟨fun ⟨{draft(Q)}, h₁⟩ => ?_, fun h₁ => ⟨{draft(front.result)}, ?_⟩⟩",
            *(f"· have := {fact.proof}; zeck_close" for fact in (_fits_where_it_leads(draft, rule), back)),
        ]
        return draft.theorem([P], f"(∃ {draft(Q)}, {draft(front.leads)}) ↔ {draft(front.fits)}", tactics)

    return relation.book.part((relation, rule, "some"), "", _words(rule), write)


def _on_multisets(relation: Relation, draft: Draft, function: Function) -> tuple[Term, str]:
    moves = kind_of(function).moves
    Move = relation.cite(draft)
    assert isinstance(moves, MultisetMoves)
    options = moves.by if function is moves.move else moves.can

    def by_one_of(rules: Sequence[Rule]) -> tuple[Term, str]:
        formula, proof = FALSE, "Zeck.among_none"
        for rule in reversed(rules):
            formula = plain("or", options[rule].holds, formula)
            each = draft.applied(draft.cite(_found(relation, moves, rule, function)), function.params)
            proof = f"(Zeck.among_more ({each}) {proof})"
        proof = f"(Zeck.among_unless.trans {proof})" if rules[0].last_resort else proof
        if function is moves.can_move:
            some = f"(Zeck.among_some {Move} _ _)"
            proof = f"({f'(and_congr_right fun _ => {some})' if rules[0].last_resort else some}.trans {proof})"
        return formula, proof

    ordinary = [rule for rule in options if not rule.last_resort]
    last_resorts = [rule for rule in options if rule.last_resort]
    groups = [by_one_of(rules) for rules in (ordinary, last_resorts) if rules]
    formula, proof = groups[0]
    if len(groups) > 1:
        formula = plain("or", formula, groups[1][0])
        proof = f"(or_congr {proof} {groups[1][1]})"
    if moves.blocked and function is moves.can_move and is_principal(function):
        proof = f"{'Zeck.some_or_else' if len(groups) > 1 else 'exists_and_left'}.trans {proof}"
    return formula, proof


def _found(relation: Relation, moves: MultisetMoves, rule: Rule, function: Function) -> Part:
    """The formula searches the position for the rule's variables. It finds some just when there are some."""

    def write(draft: Draft) -> str:
        Move = relation.cite(draft)
        name = relation.names[rule]
        given = fits(rule, None)
        result = result_of(rule)
        play, to_Q = MultisetPlay(moves), function is moves.move
        some = (moves.by if to_Q else moves.can)[rule]
        by_rule = Function(name, (P, Q), BOOL)
        draft.local[by_rule] = f"{Move} .{name}"

        # The kernel's lemmas about `move` rest on facts about the searches, and those are what is needed here.
        def facts_behind(made: Lemma) -> list[Fact]:
            parents = made.theorem().derivation.parents
            return [draft.fact(parent) for parent in parents if _is_about(parent.statement, moves, rule)]

        shown = facts_behind(play.applies[rule])
        sought = facts_behind(play.has_a_place if to_Q else play.has_move)
        applied = draft.applied(f"{Move}.{name}", [P, *(some.values[v] for v in rule.variables)])
        case = put(plain("=>", given, by_rule(P, result)), some.values)
        # The relation joins runs with ++, and `grind` would not see that this is the kernel's `append`.
        sought.append(Fact(case, f"(show {draft(case)} from {applied})" if rule.repeats else applied))
        forwards = plain("=>", given, substitute(some.holds, {Q: result}))
        reached = by_rule(P, Q if to_Q else put(result, some.values))
        said = draft(by_rule(P, Q)) if to_Q else f"(∃ {draft(Q)}, {draft(by_rule(P, Q))})"
        taken, made, free = ("h₁", "{}", "") if to_Q else ("⟨_, h₁⟩", "⟨_, {}⟩", "")
        made = made.format("(found₁ h₁).2" if rule.last_resort else "(found₁ h₁)")
        values = " ".join(map(draft, rule.variables))
        if moves.blocked and rule.last_resort:
            unblocked = ~moves.blocked(P)
            forwards = plain("=>", unblocked, forwards)
            reached = plain("and", unblocked, reached)
            said = f"{draft(unblocked)} ∧ {said}"
            taken = f"⟨b₁, {taken}⟩"
            made = f"⟨(found₁ h₁).1, {made}⟩"
            free = " b₁"
        backwards = plain("=>", some.holds, reached)
        condition = "" if given is TRUE else " c₁"
        tactics = [
            f"have shown₁ : {draft.bound('∀', rule.variables, draft(forwards))} := by",
            *(f"  intro {draft(v)}" for v in rule.variables),
            *(f"  {line}" for line in draft.step(forwards, shown, [*function.params, *rule.variables])),
            f"have found₁ : {draft(backwards)} := by",
            *(f"  {line}" for line in ["clear shown₁", *draft.step(backwards, sought, function.params)]),
            f"refine ⟨fun {taken} => ?_, fun h₁ => {made}⟩",
            f"cases h₁ with | {name} _ {_pattern(draft, rule, given)} =>",
            f"exact shown₁ {values}{free}{condition}",
        ]
        return draft.theorem(function.params, f"{said} ↔ {draft(some.holds)}", tactics)

    return relation.book.part((relation, rule, function), "", _words(rule), write)


def _is_about(fact: Term, moves: MultisetMoves, rule: Rule) -> bool:
    """Whether the fact mentions neither the moves nor the searches for other rules."""
    others = [some.holds for options in (moves.by, moves.can) for r, some in options.items() if r is not rule]
    foreign = {moves.move, moves.can_move, moves.next, *(t.label for t in others if t.op == "call")}
    foreign -= set(functions_in(moves.fits[rule]))
    return foreign.isdisjoint(functions_in(fact))
