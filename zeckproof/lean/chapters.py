"""What one spec contributes: a file of statements, modules of proofs, and a file that joins the two."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib import resources
from typing import NamedTuple

from zeckproof import progress
from zeckproof.kernel.functions import Function, functions_in, with_all_they_use
from zeckproof.kernel.terms import Term
from zeckproof.lean import definitions
from zeckproof.lean.book import SpecBook
from zeckproof.lean.claims import Entry
from zeckproof.lean.drafts import Draft, parameters
from zeckproof.lean.formulas import wrapped
from zeckproof.lean.moves import is_by_rules
from zeckproof.lean.names import Names, comment
from zeckproof.lean.parts import LeftOut, Part, in_order
from zeckproof.lean.reading import Statement
from zeckproof.prover.lemmas import definition
from zeckproof.report.openings import RESULT
from zeckproof.verdicts.proofs import Proof

MODULE_SIZE = 60_000  # characters. Lean's memory grows with the module.
SHORT = 250  # lines. Of a longer file of statements, only the numbered results of the source stay in it.
LIBRARIES = ("Library", "Logic")  # the modules that all proofs share
MARK = "Written by zeckproof."
NOT_PROVED = "NOT PROVED IN LEAN. Theorems.lean says why."
IN_PART = "IN PART: Lean has this formula, but not all that the words above rest on."

_OPENING = """
namespace Zeckproof.{name}
noncomputable section
attribute [local instance low] Classical.propDecidable
"""


def template(name: str) -> str:
    return (resources.files("zeckproof.lean") / "templates" / name).read_text("utf-8")


class File(NamedTuple):
    text: str
    starts: list[tuple[int, Part]]  # the line at which each part begins


def _marked(statement: str, mark: str) -> str:
    """With the mark on the line of `def`, so that it is quoted with it."""
    return re.sub(r"(?m)^def Claim\..*", rf"\g<0>  -- {mark}", statement) if mark else statement


def _file(opening: str, parts: Iterable[Part], marks: Mapping[Part, str] | None = None) -> File:
    pieces = [opening]
    starts = []
    line = opening.count("\n") + 1
    for part in parts:
        starts.append((line, part))
        pieces.append("\n" + _marked(part.text, marks.get(part, "") if marks else ""))
        line += pieces[-1].count("\n")
    return File("".join(pieces), starts)


class Goal(NamedTuple):
    """A statement, and its theorem or why there is none. One that says a function is well defined has no `entry`."""

    entry: Entry | None
    stated: Part
    proved: Part | LeftOut
    leading: bool = False  # whether it is a numbered result of the spec's source


class Chapter:
    def __init__(self, name: str, title: str, entries: Sequence[Entry], advance: progress.Advance) -> None:
        self.name = name
        self._title = title
        self.goals = list[Goal]()
        self.theorems = list[Part]()
        self._missing: dict[Part, list[str]] = {}  # by statement: the steps that Lean lacks
        self._by_statement: dict[Term, Goal] = {}
        proofs = [proof for entry in entries for proof in entry.proofs]
        titles = {theorem: lemma.name for proof in proofs for theorem, lemma in proof.theorems()}
        shown = [(entry, proof) for entry in entries for proof in entry.proofs if proof not in entry.asides]
        self._book = SpecBook([proof.lemma.statement for _, proof in shown], titles)
        self._names = Names(self._book.names.taken)  # `Claim.f` would hide the function f from the other claims
        for entry, proof in shown:
            self._add_claim(entry, proof)
            advance(1)
        read = set(in_order(goal.stated for goal in self.goals))
        for function in with_all_they_use(functions_in(*(proof.lemma.statement for _, proof in shown))):
            if function.body is not None and not is_by_rules(function) and self._book.function(function) in read:
                self._add_definition(function)
        listed = list(self.goals)
        for entry, proof in ((e, p) for e in entries for p in e.proofs if p in e.asides):
            self._add_aside(entry, proof)
            advance(1)
        self._proved = list(dict.fromkeys(goal.proved for goal in self.goals if isinstance(goal.proved, Part)))
        self._first, self._further = self._arranged(listed)
        elsewhere = {*self._first, *self._further, *self._proved}
        size = MODULE_SIZE
        self._modules: list[list[Part]] = []
        for part in in_order(self._proved):
            if part not in elsewhere:
                if size + len(part.text) > MODULE_SIZE:
                    self._modules.append([])
                    size = 0
                self._modules[-1].append(part)
                size += len(part.text)

    def _arranged(self, goals: Sequence[Goal]) -> tuple[list[Part], list[Part]]:
        """The parts of Statements.lean and of Further.lean.

        The sequence and the moves come first. Any other definition stands before the first claim that needs it.
        """
        every = in_order(goal.stated for goal in goals)
        leading = in_order(g.stated for g in goals if g.leading)
        if leading and sum(part.text.count("\n") + 1 for part in every) > SHORT:
            leading += [g.stated for g in goals if not g.entry and set(g.stated.needs) <= set(leading)]
        else:
            leading = every
        first = [part for part in in_order([*self._book.openers(), *leading]) if part in leading]
        further = [part for part in every if part not in leading]
        if any(part.real for part in in_order(every + self._proved)):
            home = first if any(part.real for part in first) or not further else further
            place = next((k for k, part in enumerate(home) if part.real), len(home))
            home.insert(place, Part("Reals", "the real numbers", template("Reals.lean")))
        return first, further

    def _add_claim(self, entry: Entry, proof: Proof) -> None:
        claim, words = entry.claim, ""
        if proof is entry.proofs[0]:
            words = comment(f"{claim.statement} [{claim.source}]" if claim.source else claim.statement)
            if outside := "; ".join(dict.fromkeys(map(_briefly, entry.outside))):
                words += comment(f"Not in Lean: {outside}.")
        name = claim.id.rpartition("/")[2]
        if len(entry.proofs) > 1:
            words += comment(f"({proof.lemma.name})" if proof in entry.results else f"(for {name}: {proof.lemma.name})")
        self._add_theorem(
            entry, name, words, proof, leading=proof in entry.results and bool(RESULT.match(claim.source))
        )

    def _add_aside(self, entry: Entry, proof: Proof) -> None:
        """Lean checks it too, but it is no part of what the reader is told."""
        if earlier := self._by_statement.get(proof.lemma.statement):
            self.goals.append(earlier._replace(entry=entry))
        else:
            self._add_theorem(entry, f"for sympy {proof.lemma.name}", "", proof)

    def _add_theorem(self, entry: Entry, wish: str, words: str, proof: Proof, *, leading: bool = False) -> None:
        theorem = proof.lemma.theorem()

        def say(draft: Statement) -> str:
            return draft.said(parameters(theorem), theorem.statement)

        self._add(entry, wish, words, say, partial(self._book.theorem, theorem), parameters(theorem))
        self.goals[-1] = self._by_statement[theorem.statement] = self.goals[-1]._replace(leading=leading)

    def _add_definition(self, function: Function) -> None:
        if definitions.style(function) == "by its equation":
            name = self._book.function(function).name
            words = comment(f"The equation that defines {name} has exactly one solution.")
            ends = definition(function).theorem().derivation.parents
            say = partial(definitions.uniquely_solved, function=function)
            prove = partial(definitions.solution, self._book, function, ends)
            self._add(None, f"{name} is well defined", words, say, prove)

    def _add(
        self,
        entry: Entry | None,
        wish: str,
        words: str,
        say: Callable[[Statement], str],
        prove: Callable[[], Part],
        variables: Sequence[Term] = (),
    ) -> None:
        name, proof = self._names(object(), wish), None
        try:
            proof = prove()
        except LeftOut as error:
            proved: Part | LeftOut = error

        def state(draft: Statement) -> str:
            said = say(draft)
            draft.real |= bool(proof and proof.real)
            return f"{words}{draft.opening('def', [], 'Prop')} :=\n" + wrapped(f"  {said}\n")

        def restated(proof: Part, draft: Draft) -> str:
            claim = draft.cite(stated)
            by = draft.applied(draft.cite(proof), variables)
            tactics = [f"unfold {claim}", *(f"intro {draft(v)}" for v in variables), f"have h₁ := {by}"]
            return draft.theorem([], claim, [*tactics, "zeck_restated h₁"])

        def join(proof: Part, draft: Draft) -> str:
            claim, by = draft.cite(stated), draft.cite(proof)
            return f"{draft.opening('theorem', [], claim)} := {by}\n#print axioms {draft.name}\n"

        stated = self._book.part(object(), f"Claim.{name}", f"the statement of {wish}", state, Statement)
        if proof and proof.real:
            proof = self._book.part(object(), "", f"the wording of {wish}", partial(restated, proof))
        if proof:
            proved = self._book.part(object(), f"Proved.{name}", f"the theorem {wish}", partial(join, proof))
        self.goals.append(Goal(entry, stated, proved))

    def settle(self, refused: Mapping[Part, str]) -> None:
        """Keep the theorems that need none of the parts that Lean refused, and tell each entry how it stands."""
        kept = []
        lacks = {goal.stated: self._lacks(goal, refused) for goal in self.goals}
        for entry in (goal.entry for goal in self.goals if goal.entry):
            entry.theorems, entry.unclosed = [], []
        for goal in self.goals:
            missing = self._missing[goal.stated] = list(lacks[goal.stated])
            read = set(in_order([goal.stated]))
            # A statement means what it seems to only if its functions are well defined.
            for other in (g for g in self.goals if not g.entry and not read.isdisjoint(g.stated.needs)):
                missing += lacks[other.stated]
            if not missing and isinstance(goal.proved, Part):
                kept.append(goal.proved)
            if goal.entry:
                goal.entry.unclosed += missing
                goal.entry.theorems += [self.full_name(kept[-1])] if not missing else []
        self.theorems = list(dict.fromkeys(kept))

    def full_name(self, part: Part) -> str:
        return f"Zeckproof.{self.name}.{part.name}"

    def _lacks(self, goal: Goal, refused: Mapping[Part, str]) -> list[str]:
        if isinstance(goal.proved, LeftOut):
            return [f"{goal.proved.step}: {goal.proved}"]
        return [f"{part.words}, {refused[part]}" for part in in_order([goal.proved]) if part in refused]

    def _marks(self) -> dict[Part, str]:
        """What the reader of each statement must be warned of. Any step that is not the kernel's is in its words."""
        marks: dict[Part, str] = {}
        for goal in self.goals:
            if self._missing[goal.stated]:
                marks[goal.stated] = NOT_PROVED
            else:
                in_part = goal.entry and not set(goal.entry.left_out) <= set(goal.entry.outside)
                marks.setdefault(goal.stated, IN_PART if in_part else "")
        return marks

    def _named_modules(self, alone: set[Part]) -> Iterator[tuple[str, list[Part]]]:
        for number, module in enumerate(self._modules, 1):
            if alone.isdisjoint(module):
                yield f"Proofs{number}", module
            else:
                yield from ((f"Proofs{number}_{k}", [part]) for k, part in enumerate(module, 1))

    def files(self, refused: set[Part], alone: set[Part], *, marked: bool) -> dict[str, File]:
        """By module, once every chapter is settled. Each part that must stand `alone` gets a module to itself."""
        prefix = f"Zeckproof.{self.name}"
        opening = _OPENING.format(name=self.name)
        words = f"{self._title}. {MARK} This file says what is claimed, and imports nothing. Theorems.lean, beside it, "
        words += "has a line for each claim that is proved, and `lake build` checks those proofs. Lean reads the "
        words += "formulas, and not the comments."
        if self._further:
            words += " Here are the numbered results. The other claims are in Further.lean."
        tops = {"Statements": (comment(words), self._first)}
        if self._further:
            words = comment("The claims that Statements.lean leaves out. It needs nothing from this file.")
            tops["Further"] = f"{words}import {prefix}.Statements\n", self._further
        files = dict[str, File]()
        home = dict[Part, str]()
        lost = set(refused)
        for name, (top, parts) in tops.items():
            sound = [part for part in parts if refused.isdisjoint(in_order([part]))]
            files[f"{prefix}.{name}"] = _file(top + opening, sound, self._marks() if marked else None)
            home |= dict.fromkeys(sound, f"{prefix}.{name}")
        stated = list(files)
        for part in in_order(self._proved):
            if not lost.isdisjoint(part.needs):
                lost.add(part)

        def imports(parts: Sequence[Part], *always: str) -> str:
            needed = (home[other] for part in parts for other in part.needs if other in home)
            return "".join(f"import {module}\n" for module in dict.fromkeys([*always, *stated, *needed]))

        for name, module in self._named_modules(alone):
            if parts := [part for part in module if part not in lost]:
                top = imports(parts, *(f"Zeckproof.{library}" for library in LIBRARIES))
                files[f"{prefix}.{name}"] = _file(top + opening, parts)
                home |= dict.fromkeys(parts, f"{prefix}.{name}")
        absent = "".join(
            comment(f"Not proved here: {stated.name}. Left out: {'; '.join(missing)}.")
            for stated, missing in self._missing.items()
            if missing
        )
        files[f"{prefix}.Theorems"] = _file(f"{imports(self.theorems)}\nnamespace {prefix}\n{absent}", self.theorems)
        return files


def _briefly(step: str) -> str:
    return "a step by sympy" if "a step by sympy" in step else step
