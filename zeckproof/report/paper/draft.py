"""paper.tex. Only a claim that is `proved` is set as a theorem."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zeckproof.api.game import Game
from zeckproof.api.heap_game import HeapGame
from zeckproof.api.spec import Spec
from zeckproof.arguments.heaps import rules_in_words
from zeckproof.notation.definitions import Record, definition_lines, labels, with_labels
from zeckproof.notation.outcomes import show_range
from zeckproof.notation.prose import Block, as_record, literal
from zeckproof.notation.words import counted, joined, separated
from zeckproof.report import reading, templating, theorems
from zeckproof.report.paper import setting
from zeckproof.report.paper.typeset import Typesetter, environment, label, wrapped
from zeckproof.report.paper.words import with_mathematics
from zeckproof.report.record import claim_entry, definitions
from zeckproof.report.terminal import show_samples
from zeckproof.verdicts.findings import Verdict
from zeckproof.verdicts.judging import Result

MOST_LEMMAS = 30  # of a spec's own, listed under one theorem


class Source(NamedTuple):
    """How a reader gets the results again."""

    name: str  # the spec's file, or a built-in name
    version: str
    options: Sequence[str] = ()  # of `study`


def draft(spec: Spec, results: Sequence[Result], questions: Sequence[Record], source: Source) -> str:
    return _Draft(spec, results, questions, source).text()


def _name(result: Result) -> str:
    return result.claim.id.rpartition("/")[2]


class _Draft:
    def __init__(self, spec: Spec, results: Sequence[Result], questions: Sequence[Record], source: Source) -> None:
        self._spec, self._results, self._questions, self._source = spec, results, questions, source
        self._proved = self._having(Verdict.PROVED)
        self._set = Typesetter([_name(result) for result in self._proved])
        self._definitions = definitions(results)
        self._labels = labels(list(self._definitions), self._definitions)
        self._defined: dict[str, None] = {}  # the keys of those that the printed formulas need

    def _having(self, *verdicts: Verdict) -> list[Result]:
        return [result for result in self._results if result.verdict in verdicts]

    def _paragraph(self, prose: str) -> str:
        return wrapped(self._set.prose(prose))

    def _blocks(self, blocks: Sequence[Block]) -> str:
        return self._set.blocks(map(as_record, blocks))

    def text(self) -> str:
        sections = {
            "The game": list(self._the_game()),
            "Theorems": [part for result in self._proved for part in self._theorem(result)],
            "Evidence short of proof": list(self._evidence()),
            "Open questions": list(self._open_questions()),
            "Checking the results": list(self._checking()),
            "The definitions in the formulas": list(self._formal_definitions()),
        }
        parts = []
        for heading, section in sections.items():
            if section:
                parts += [rf"\section{{{heading}}}", *section]
        title = self._spec.title if self._spec.title != self._spec.name else f"The game “{self._spec.name}”"
        preamble = templating.source("paper.tex")
        front = [
            rf"\title[Draft]{{{self._set.prose(literal(title))}}}",
            r"\author{} % your name",
            r"\date{}",
            r"\begin{document}",
            environment("abstract", self._paragraph(self._abstract())),
            r"\maketitle",
        ]
        return "\n\n".join([preamble.rstrip(), "\n".join(front), *parts, r"\end{document}"]) + "\n"

    def _abstract(self) -> str:
        subject = "a game"
        if isinstance(self._spec, Game):
            F = self._spec.sequence
            terms = ", ".join(str(F(index)) for index in range(1, 6))
            subject = f"{'an ordered' if self._spec.ordered else 'a'} game on the sequence ${terms}, …$"
        winners = [
            r.argument.statement for r in self._proved if r.argument and r.claim.automatic and "winner" in _name(r)
        ]
        return " ".join([f"We study {subject}, and prove {counted(len(self._proved), 'theorem')} about it.", *winners])

    def _the_game(self) -> Iterator[str]:
        spec = self._spec
        if isinstance(spec, Game):
            yield self._blocks(setting.the_sequence(spec.sequence))
            yield environment("definition", self._blocks(setting.the_rules(spec.rewriting)))
            if sample := setting.a_sample_game(spec.rewriting):
                yield environment("example", self._blocks(sample))
        elif isinstance(spec, HeapGame):
            yield environment("definition", self._blocks(rules_in_words(spec._game)))
        yield from (self._paragraph(with_mathematics(note)) for note in spec.notes)

    def _theorem(self, result: Result) -> Iterator[str]:
        argument = result.argument
        if argument and result.claim.automatic:
            statement = argument.statement if "$" in argument.statement else with_mathematics(argument.statement)
        else:
            statement = with_mathematics(result.claim.statement)
        yield environment("theorem", self._paragraph(statement), rf"\label{{{label(_name(result))}}}")
        if argument is None:
            yield environment("proof", "\n\n".join(self._by_machine(result)), "[Proof, checked by machine]")
        else:
            blocks = list(argument.proof)
            if not result.claim.automatic and argument.statement != literal(result.claim.statement):
                blocks.insert(0, f"We show the following. {argument.statement}")
            if not isinstance(blocks[0], str):  # or it would stand beside the word "Proof"
                blocks.insert(0, "We begin with the cases.")
            if not isinstance(blocks[-1], str):  # the sign that ends a proof needs a line of text
                blocks.append("This completes the proof.")
            heading = "[Proof, in part by machine]" if argument.by_machine else ""
            yield environment("proof", self._blocks(blocks), heading)
        for finding in result.evidence.by:
            for remark in reading.remarks(finding.data):
                yield environment("remark", self._paragraph(_sentence(remark)))

    def _by_machine(self, result: Result) -> Iterator[str]:
        for paragraph in filter(None, result.claim.sketch.split("\n\n")):
            yield self._paragraph(with_mathematics(paragraph))
        if result.claim.sketch:
            yield "No machine has checked those words."
        claim = claim_entry(result)
        for part in theorems.parts(claim):
            self._defined |= dict.fromkeys(part.needs)
            for theorem in part.theorems:
                lines = theorems.theorem_lines(theorem, self._labels)[1:]
                yield f"This formula was {theorem.standing}.\n{self._formal(lines)}"
        steps = {step.name: step for finding in result.evidence.by for step in finding.steps}
        own = [step for step in steps.values() if step.by_the_spec and step.name != _name(result)]
        if own:
            yield f"The proof has {counted(len(steps), 'step')}, among them these lemmas."
            items = [rf"\item {self._lemma(step.name, step.written)}" for step in own[-MOST_LEMMAS:]]
            yield environment("itemize", "\n".join(wrapped(item, "  ") for item in items))
        cited = [id.rpartition("/")[2] for id in result.depends_on if id.startswith(f"{self._spec.name}/")]
        numbers = [rf"Theorem~\ref{{{label(name)}}}" for name in cited if name in map(_name, self._proved)]
        rests = f", given {joined(numbers)}" if numbers else ""
        yield wrapped(f"Each step was checked by machine{rests}.")

    def _lemma(self, name: str, written: str) -> str:
        formula = self._set.prose(literal(with_labels(written, self._labels)))
        return rf"\emph{{{self._set.prose(literal(name))}}}: {formula}."

    def _formal(self, lines: Sequence[str]) -> str:
        """The kernel's own notation, which is set apart from a paper's."""
        set_out = [wrapped(self._set.prose(literal(line))) for line in lines]
        return environment("formal", "\\par\n".join(set_out))

    def _evidence(self) -> Iterator[str]:
        for result in self._having(Verdict.CONDITIONAL, Verdict.CHECKED, Verdict.TESTED, Verdict.REFUTED):
            statement = with_mathematics(result.claim.statement)
            if result.verdict is Verdict.CONDITIONAL:
                assumed = with_mathematics(separated(map(str, result.assumes)))
                yield environment("conditional", self._paragraph(f"Assume this: {assumed}. Then: {statement}"))
            elif result.verdict is Verdict.CHECKED:
                extent = with_mathematics(show_range(result.range)) or "a finite range"
                checked = f"The following was checked for {extent}, and is not proved beyond that. {statement}"
                yield environment("computation", self._paragraph(checked))
            elif result.verdict is Verdict.TESTED:
                tested = f"{statement} This was only tested, on {show_samples(result.samples) or 'samples'}."
                yield environment("conjecture", self._paragraph(tested))
            else:
                why = f" {_sentence(result.detail)}" if result.detail else ""
                yield environment("remark", self._paragraph(f"This statement is false: “{statement}”{why}"))

    def _open_questions(self) -> Iterator[str]:
        for question in self._questions:
            data = [_sentence(f"In small games, {line}") for line in question["data"]]
            asked = with_mathematics(reading.question(question["id"]))
            yield environment("question", self._paragraph(" ".join([asked, *data])))
            for guess in question.get("guesses", []):
                yield environment("conjecture", self._paragraph(_sentence(guess)))
            if "picture" in question:
                yield self._set.lost_positions(question["picture"])
        listed = [question["id"] for question in self._questions]
        for result in self._having(Verdict.UNKNOWN):
            if result.claim.id not in listed:
                yield environment(
                    "question", self._paragraph(f"Is this true? {with_mathematics(result.claim.statement)}")
                )

    def _checking(self) -> Iterator[str]:
        name, version, options = self._source
        yield self._paragraph(
            f"The theorems were checked by zeckproof {literal(version)}, from the rules alone or with the hints in the "
            "spec. Its kernel accepts a step only if the solvers z3 and cvc5 both confirm it. The proofs above were "
            "written from the same weights and positions, but no machine has checked their wording."
        )
        by_solver = [rf"Theorem~\ref{{{label(_name(r))}}}" for r in self._proved if "solver" in r.trusts]
        if by_solver:
            yield wrapped(f"In {joined(by_solver)}, the small games rest on a plain search, and not on the kernel.")
        commands = [["study", name, *options], ["verify", name], ["lean", name, "--out", "lean", "--check"]]
        yield wrapped(
            "These commands find the theorems again, check the spec's claims, and have Lean check the proofs. For the "
            r"last two to take in all the theorems, the spec must call \texttt{game.study()}."
        )
        lines = [self._command(shlex.join(["zeckproof", *words])) for words in commands]
        yield environment("formal", "\\par\n".join(lines))

    def _command(self, command: str) -> str:
        """With the typewriter's own underscore, so that it can be copied from the page."""
        typed = self._set.prose(literal(command)).replace(r"\_", r"\symbol{95}")
        return rf"\texttt{{{typed}}}"

    def _formal_definitions(self) -> Iterator[str]:
        if self._defined:
            yield self._paragraph(
                "In the formulas that the machine checked, a position is a list of indices, and a game is the list of "
                "the positions after each move. The sign :: puts an item in front of a list."
            )
        for key in self._defined:
            yield self._formal(definition_lines(self._definitions[key], self._labels))


def _sentence(text: str) -> str:
    said = with_mathematics(text[:1].upper() + text[1:] if re.match(r"[a-z]{2}|a ", text) else text)
    return said if said.endswith((".", "?")) else f"{said}."
