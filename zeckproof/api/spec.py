"""A spec: a named list of claims, and the tables and figures that go with them."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, NoReturn, TypedDict, TypeVar, Unpack

from zeckproof.api.cells import Typed
from zeckproof.errors import SpecError, calling_line
from zeckproof.evidence.algebra.identities import identity_of
from zeckproof.evidence.sampling import sampled
from zeckproof.evidence.search import exhaustive
from zeckproof.kernel.terms import Term
from zeckproof.kernel.values import flag
from zeckproof.notation.words import shortened
from zeckproof.prover.lemmas import Lemma
from zeckproof.verdicts.findings import Check, read_expectation
from zeckproof.verdicts.judging import Claim
from zeckproof.verdicts.proofs import Proof

Decorated = TypeVar("Decorated", bound=Callable[..., object])
Grounds = Check | Lemma


class About(TypedDict, total=False):
    """What any claim may say about itself. docs/how-to/claims.md explains each."""

    source: str
    expect: str
    assumes: str | Sequence[str]
    depends_on: str | Sequence[str]
    support: Grounds | Sequence[Grounds]
    new: bool
    latex: str
    sketch: str


class Exhibit(NamedTuple):
    """A table or a figure for reports, made from the results of the claims with these ids."""

    kind: Literal["table", "figure"]
    name: str
    caption: str
    claims: tuple[str, ...]
    make: Callable[..., Any]


def _several(given: Any) -> tuple[Any, ...]:
    return tuple(given) if isinstance(given, list | tuple | Iterator) else (given,)


class Spec:
    """Claims that belong together. Their ids are `<name>/<claim>`.

    >>> from zeckproof import verify
    >>> spec = Spec("squares")
    >>> @spec.claim(n=range(1, 100))
    ... def never_two(n):
    ...     "No square is 2 modulo 4."
    ...     return n * n % 4 != 2
    >>> print(verify(spec)[0].verdict)
    checked
    """

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or not name.strip():
            raise SpecError('the first argument is a name, as in Game("tribonacci", ...)')
        self.name, self.written_at = name, calling_line()
        self.title = name  # the heading of its part of a report
        self.url = ""  # of its source
        self.notes: list[str] = []
        self.exhibits: list[Exhibit] = []
        self._claims: dict[str, Claim] = {}
        self._order: list[str] = []
        self._owners: dict[Lemma, str] = {}  # the first claim here to state each lemma
        self._typed = Typed()

    def __repr__(self) -> str:
        return shortened(f"The spec {self.name!r}, with the claims: {', '.join(self._claims) or 'none yet'}", 300)

    @property
    def claims(self) -> list[Claim]:
        """In the order in which they are listed."""
        claims = {claim.id: claim for claim in self._stated()}
        return [claims[id] for id in dict.fromkeys([*self._order, *claims])]

    def _stated(self) -> list[Claim]:
        return list(self._claims.values())

    def arrange(self, *names: str) -> None:
        """List these claims first, in this order. It need not be the order in which they are proved."""
        self._order = [f"{self.name}/{name}" for name in names]
        for missing in sorted(set(self._order) - {claim.id for claim in self._stated()}):
            raise SpecError(f"arrange() names {missing}, which has not been stated")

    def state(self, name: str, statement: str, *, by: Grounds | Sequence[Grounds], **about: Unpack[About]) -> None:
        """A claim in words, with the lemmas and checks that together establish it."""
        known = name in self._claims
        if not self._typed.again("claim", name) and known:
            raise SpecError(f"{self.name} already has a claim named {name!r}: rename one")
        self._claims[name] = self._claim(name, statement, by, about)
        if known:
            self._disown(self._claims[name])
        self._changed(name)

    def _disown(self, claim: Claim) -> None:
        """A proof that uses a lemma which the claim no longer states must show that lemma's steps as its own."""
        stated = {check.lemma for check in claim.by if isinstance(check, Proof)}
        for old in [lemma for lemma, id in self._owners.items() if id == claim.id and lemma not in stated]:
            del self._owners[old]
            old.claim = None if old.claim == claim.id else old.claim

    def _changed(self, name: str) -> None:
        """For a spec that keeps results which rest on the claim of this name."""

    def theorem(self, name: str, statement: str, formula: Term, **about: Unpack[About]) -> Lemma:
        """A claim that `formula` holds for all values of its variables. Prove it with `.by(...)` on the result."""
        stated = Lemma(name, formula, f"{self.name}/{name}")
        self.state(name, statement, by=stated, **about)
        return stated

    def claim(self, *bare: NoReturn, **options: Any) -> Callable[[Decorated], Decorated]:
        """Decorate a function that is true on a finite range: `@game.claim(n=range(2, 13))`."""
        return self._decorator(exhaustive, bare, options)

    def sample(self, *bare: NoReturn, **options: Any) -> Callable[[Decorated], Decorated]:
        """Decorate a property for Hypothesis, with a strategy for each parameter."""
        return self._decorator(sampled, bare, options)

    def identity(self, *bare: NoReturn, **options: Any) -> Callable[[Decorated], Decorated]:
        """Decorate a function that returns two sympy expressions that should be equal. Name its symbols here."""
        return self._decorator(identity_of, bare, options)

    def note(self, text: str) -> None:
        """What a reader should know before the claims, such as how far the source was followed. Reports show it."""
        if not isinstance(text, str):
            raise SpecError('a note is a sentence or two, as in spec.note("We have read only the abstract.")')
        self.notes.append(" ".join(text.split()))

    def table(self, *claims: str) -> Callable[[Decorated], Decorated]:
        """Decorate a function that takes these claims, as report.json holds them, and returns a dict for each row."""
        return self._exhibit("table", claims)

    def figure(self, *claims: str) -> Callable[[Decorated], Decorated]:
        """Decorate a function that takes a matplotlib Figure, then these claims, and draws on it.

        A `matplotlibrc` has no effect on it, so that a report comes out the same everywhere.
        """
        return self._exhibit("figure", claims)

    def _exhibit(self, kind: Literal["table", "figure"], claims: Sequence[str]) -> Callable[[Decorated], Decorated]:
        if not all(isinstance(claim, str) for claim in claims):
            raise SpecError(f'a {kind} names the claims it shows: write @game.{kind}("winners"), or @game.{kind}()')
        ids = tuple(claim if "/" in claim else f"{self.name}/{claim}" for claim in claims)

        def decorate(function: Decorated) -> Decorated:
            name = function.__name__.strip("_").replace("_", "-")
            caption = " ".join((inspect.getdoc(function) or name.replace("-", " ")).split())
            if self._typed.again(kind, name):
                self.exhibits[:] = [e for e in self.exhibits if (e.kind, e.name) != (kind, name)]
            self.exhibits.append(Exhibit(kind, name, caption, ids, function))
            return function

        return decorate

    def _decorator(
        self, check: Callable[..., Check], bare: Sequence[object], options: dict[str, Any]
    ) -> Callable[[Decorated], Decorated]:
        if bare:
            raise SpecError("call the decorator, naming each range, as in @game.claim(n=range(2, 13))")
        about: Any = {key: options.pop(key) for key in About.__annotations__ if key in options}

        def decorate(function: Decorated) -> Decorated:
            name = function.__name__.strip("_").replace("_", "-")
            words = inspect.getdoc(function) or name.replace("-", " ")
            self.state(name, words, by=check(function, **options), **about)
            return function

        return decorate

    def _claim(self, name: str, statement: str, by: Grounds | Sequence[Grounds], about: About) -> Claim:
        for key in about.keys() - About.__annotations__.keys():
            raise SpecError(f"a claim takes no {key}=; it takes {', '.join(About.__annotations__)}")
        if not (isinstance(name, str) and isinstance(statement, str)):
            raise SpecError('a claim starts with its name and its words, as in ("ends", "Every game ends.", ...)')
        id = f"{self.name}/{name}"
        if not (by := _several(by)):
            raise SpecError(f"claim {name!r} has no evidence: give by= a lemma or a check")
        return Claim(
            id,
            " ".join(statement.split()),
            tuple(self._check(part, id) for part in by),
            tuple(self._check(part, None) for part in _several(about.get("support", ()))),
            about.get("source", ""),
            read_expectation(about["expect"]) if "expect" in about else None,
            _several(about.get("assumes", ())),
            tuple(d if "/" in d else f"{self.name}/{d}" for d in _several(about.get("depends_on", ()))),
            flag(about.get("new", False), "new"),
            about.get("latex", ""),
            inspect.cleandoc(str(about.get("sketch", ""))),
            calling_line(),
        )

    def _check(self, part: Grounds, claim: str | None) -> Check:
        if isinstance(part, Lemma):
            if claim:
                self._owners.setdefault(part, claim)
            return self._proof(part)
        if not isinstance(part, Check):
            raise SpecError(f"{part!r} is no evidence: give a lemma, or a check such as exhaustive(...)")
        return part

    def _proof(self, stated: Lemma) -> Check:
        """The lemma as evidence for a claim of this spec."""
        return Proof(stated, None, self._owners)
