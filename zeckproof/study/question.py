"""A question that is asked of every game, and how its answer comes about.

The prover is not trusted. It proposes certificates, such as a weight or an opening, each with hints. The question turns
a certificate into a formula and into words. The words are used only once the kernel has proved that very formula.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from zeckproof import progress
from zeckproof.errors import OutOfTime, ZeckproofError
from zeckproof.games.protocol import AnyGame
from zeckproof.games.rewriting import Rewriting
from zeckproof.kernel.evaluation import NoValue
from zeckproof.kernel.terms import Term
from zeckproof.kernel.theorems import NotProved
from zeckproof.notation.prose import Argument
from zeckproof.notation.words import separated
from zeckproof.prover.lemmas import Hint, Lemma
from zeckproof.prover.proposals import Proposal
from zeckproof.prover.vocabulary import Vocabulary
from zeckproof.semantics.starts import start_of
from zeckproof.semantics.winners import Winners
from zeckproof.verdicts.findings import Check, Finding, Step, Verdict
from zeckproof.verdicts.proofs import Proof
from zeckproof.verdicts.runner import run_check

Certificate = TypeVar("Certificate")
Asked = TypeVar("Asked", bound="AnyInquiry")


@dataclass(frozen=True)
class Conclusion:
    """What a certificate comes to."""

    name: str  # of the theorem, in a list of lemmas
    formula: Term
    words: str
    detail: str = ""
    found: Mapping[str, Any] | None = None  # the words again, for programs
    data: Mapping[str, Any] = field(default_factory=dict)
    by_solver: Step | None = None  # the cases of the words that the reference solver settles, and not the formula
    searched: bool = False  # whether small games were solved along the way


class QuestionOf(ABC, Generic[Asked, Certificate]):
    """A subclass gives `proposals` and `conclusion`. The other methods say what to do when there is no proof."""

    name: str  # of its claim
    asks: str  # the question in words
    ceiling = Verdict.PROVED  # what a game is expected to reach
    needs_an_end = False  # whether the words also say that games end, which the formula does not

    @abstractmethod
    def proposals(self, inquiry: Asked) -> Iterable[Proposal[Certificate]]:
        """From the prover, the best first. Raises NotProved if the argument does not serve the game."""

    @abstractmethod
    def conclusion(self, inquiry: Asked, certificate: Certificate) -> Conclusion:
        """Raises NotProved if the certificate does not answer the question."""

    def argument(self, inquiry: Asked, certificate: Certificate, conclusion: Conclusion) -> Argument | None:
        """The proof in words. It is asked for only once the kernel has proved the conclusion."""
        return None

    def standing_words(self, game: Any) -> str | None:
        """What every game claims, proved or not. None if there is a claim only once a theorem has been found."""
        return None

    def refutation(self, inquiry: Asked, deep: bool) -> Finding | None:
        """A quick search for a counterexample, which is made before any proof is tried."""
        return None

    def without_proof(self, inquiry: Asked, tried: str, deep: bool) -> Finding:
        return Finding(Verdict.UNKNOWN, ("z3",), tried)

    def is_moot(self, inquiry: Asked) -> bool:
        """Whether another answer leaves no reason to list this question as open."""
        return False

    def small_games(self, inquiry: Asked) -> list[str]:
        """What they show, in sentences, to go with an open question."""
        return []

    def hints(self, inquiry: Asked) -> Hint:
        """The theorem, for a spec to build on."""
        answer = inquiry.answer(self)
        if answer.theorem is None:
            raise NotProved(f"no theorem {self.name} was found: {answer.tried}")
        return answer.theorem.proof.lemma()


class AnyInquiry:
    """The questions asked of one game, with the answers so far."""

    def __init__(self, name: str, game: AnyGame, owners: dict[Lemma, str]) -> None:
        self.name, self.game = name, game
        self.owners = owners  # the id of the claim that states each lemma
        self._answers: dict[QuestionOf[Any, Any], Answer[Any]] = {}

    def answer(self, question: QuestionOf[Any, Certificate]) -> Answer[Certificate]:
        if question not in self._answers:
            self._answers[question] = Answer(self, question)
        return self._answers[question]

    def forget(self) -> None:
        self._answers.clear()

    def proof(self, stated: Lemma) -> Proof:
        return Proof(stated, None, self.owners)

    def ending(self) -> Lemma:
        """That every game ends, for a question that `needs_an_end`. Raises NotProved if that is not known."""
        raise NotProved("the game must first be proved to end")


class Inquiry(AnyInquiry):
    """Into a game by rules."""

    game: Rewriting

    def __init__(self, name: str, game: Rewriting, logic: Vocabulary, owners: dict[Lemma, str]) -> None:
        super().__init__(name, game, owners)
        self.logic = logic
        self.offered: list[Proposal[Term]] = []  # the spec's own monovariants

    def proof(self, stated: Lemma) -> Proof:
        return Proof(stated, self.logic, self.owners)

    def ending(self) -> Lemma:
        return self.logic.ends()[0]

    @property
    def start(self) -> Term:
        """The start of the game on n."""
        start = start_of(self.game)
        if start is None:
            raise NotProved("the start has no formula in n")
        return start

    @property
    def winners(self) -> Winners:
        """Who can force a win. The prover shows that this is well defined, but does not say what it means."""
        self.logic.ends()
        if self.logic.winning.game != self.game:
            raise NotProved("the winners are those of another game")
        return self.logic.winning


class Question(QuestionOf[Inquiry, Certificate]):
    """A question about a game by rules."""


@dataclass(frozen=True)
class FoundTheorem(Generic[Certificate]):
    certificate: Certificate
    conclusion: Conclusion
    proof: Proof


class Answer(Check, Generic[Certificate]):
    """The evidence on one question about one game."""

    in_kernel = True

    def __init__(self, inquiry: AnyInquiry, question: QuestionOf[Any, Certificate]) -> None:
        self.question = question
        self.about = inquiry.game
        self.ceiling = question.ceiling
        self.failures: list[Exception] = []
        self.elsewhere: Callable[[], Finding | None] = lambda: None  # what another process finds, if one is at work
        self._inquiry = inquiry

    def __repr__(self) -> str:
        return f"open: {self.tried}" if self.theorem is None else f"found: {self.theorem.conclusion.words}"

    @cached_property
    def theorem(self) -> FoundTheorem[Certificate] | None:
        """From the first proposal that the kernel accepts."""
        try:
            if self.question.needs_an_end:
                self._inquiry.ending()
            for proposal in self.question.proposals(self._inquiry):
                try:
                    return self._proved(proposal)
                except NotProved as error:
                    self.failures.append(error)
        except (NotProved, NoValue, ZeckproofError) as error:
            self.failures.append(error)
        return None

    def _proved(self, proposal: Proposal[Certificate]) -> FoundTheorem[Certificate]:
        conclusion = self.question.conclusion(self._inquiry, proposal.certificate)
        stated = proposal.hints
        if not (isinstance(stated, Lemma) and stated.statement is conclusion.formula):
            stated = Lemma(conclusion.name, conclusion.formula).by(proposal.hints, depth=0)
        stated.theorem()
        return FoundTheorem(proposal.certificate, conclusion, self._inquiry.proof(stated))

    @cached_property
    def finding(self) -> Finding:
        with progress.task(self.question.name), progress.named_if_long(self.question.name):
            return run_check(self, deep=False)

    def claimed_words(self) -> str | None:
        """The words of this answer's claim. None if it has none, as the question stays open."""
        standing = self.question.standing_words(self._inquiry.game)
        if standing is not None:
            return standing
        return self.finding.words if self.finding.verdict is Verdict.PROVED else None

    @property
    def tried(self) -> str:
        """Why there is no theorem."""
        return separated(dict.fromkeys(map(str, self.failures))) if self.theorem is None else ""

    def proofs(self) -> list[Check]:
        if self.theorem is None:
            return []
        ends = [self._inquiry.proof(self._inquiry.ending())] if self.question.needs_an_end else []
        return [self.theorem.proof, *ends]

    def run(self, deep: bool) -> Finding:
        if not deep and (found := self._proved_already() or self.elsewhere()):
            return found
        if refuted := self.question.refutation(self._inquiry, deep):
            return refuted
        if self.theorem is None:
            return self._unproved(self.tried, deep)
        findings = [proof.run(deep) for proof in self.proofs()]
        for finding in findings:
            if finding.verdict is not Verdict.PROVED:
                return self._unproved(finding.detail, deep)
        argument = self.question.argument(self._inquiry, self.theorem.certificate, self.theorem.conclusion)
        return replace(self._concluded(findings[0], self.theorem.conclusion), argument=argument)

    def _proved_already(self) -> Finding | None:
        """`finding`, if it has been worked out and is a proof. A claim of `study` is made only after that."""
        if "finding" in vars(self) and self.finding.verdict is Verdict.PROVED:
            return self.finding
        return None

    def _unproved(self, tried: str, deep: bool) -> Finding:
        finding = self.question.without_proof(self._inquiry, tried, deep)
        stopped = [str(error) for error in self.failures if isinstance(error, OutOfTime)]
        if stopped and stopped[0] not in finding.detail:
            return replace(finding, detail=separated([finding.detail, stopped[0]]))
        return finding

    def _concluded(self, finding: Finding, conclusion: Conclusion) -> Finding:
        """The kernel's finding, with what the certificate adds to it."""
        found = {} if conclusion.found is None else {"found": conclusion.found}
        finding = replace(
            finding,
            words=conclusion.words,
            detail=separated([finding.detail, conclusion.detail]),
            data={**conclusion.data, **found},
        )
        if self.question.needs_an_end:
            terminates = f"{self._inquiry.name}/terminates"
            finding = replace(finding, depends_on=tuple(dict.fromkeys([*finding.depends_on, terminates])))
        if conclusion.searched:
            finding = replace(finding, engines=tuple(dict.fromkeys([*finding.engines, "search"])))
        if conclusion.by_solver:
            finding = replace(finding, steps=(*finding.steps, conclusion.by_solver), trusts=("kernel", "solver"))
        return finding
