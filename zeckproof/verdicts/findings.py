"""What a check is, and what it can find."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any, Literal

from zeckproof.errors import SpecError
from zeckproof.games.protocol import AnyGame
from zeckproof.kernel.values import exact, native, truth
from zeckproof.notation.prose import Argument

Trust = Literal["kernel", "sympy", "solver"]


class Verdict(StrEnum):
    """From the strongest down."""

    PROVED = "proved"
    CONDITIONAL = "conditional"
    CHECKED = "checked"
    TESTED = "tested"
    UNKNOWN = "unknown"
    REFUTED = "refuted"

    @property
    def weakness(self) -> int:
        return list(Verdict).index(self)

    @property
    def supports(self) -> bool:
        return self not in (Verdict.UNKNOWN, Verdict.REFUTED)


def read_expectation(text: str) -> Verdict:
    word = str(text).strip().lower()
    if word not in list(Verdict) or word == Verdict.UNKNOWN:
        raise SpecError(
            f"a claim cannot be expected to be {text!r}: write proved, conditional, checked, tested or refuted"
        )
    return Verdict(word)


def weakest(verdicts: Sequence[Verdict]) -> Verdict:
    return max(verdicts, key=lambda verdict: verdict.weakness)


@dataclass(frozen=True)
class Step:
    """A lemma, a definition or a piece of algebra, in the order the proof needs it."""

    name: str
    statement: str
    method: str
    written: str = ""  # the statement as notation/formulas.py writes it, if it is a term
    by_the_spec: bool = False  # whether a spec named this lemma


@dataclass(frozen=True)
class Finding:
    """The outcome of one check. `counterexample` and `data` hold plain JSON values."""

    verdict: Verdict
    engines: tuple[str, ...]
    detail: str = ""
    range: Mapping[str, Any] | None = None
    samples: int | None = None
    seed: int | None = None
    counterexample: Mapping[str, Any] | None = None
    formula: str = ""
    steps: tuple[Step, ...] = ()
    depends_on: tuple[str, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)
    trusts: tuple[Trust, ...] = ()  # what a proof rests on
    assumes: tuple[str, ...] = ()  # what the check took on the spec's word
    # For reports, from notation/formulas.py: the formula, and the functions that it and the steps mention.
    written: Mapping[str, Any] | None = field(default=None, repr=False)
    definitions: Mapping[str, Any] = field(default_factory=dict, repr=False)
    words: str = ""  # the theorem that a question's answer proves
    argument: Argument | None = field(default=None, repr=False)  # and its proof in words

    def to_json(self) -> dict[str, Any]:
        """Without what is only for reports."""
        found = asdict(replace(self, written=None, definitions={}, argument=None))
        for step in found["steps"]:
            del step["written"], step["by_the_spec"]
        del found["written"], found["definitions"], found["words"], found["argument"]
        return dict(plain(found))


class Check(ABC):
    """One piece of evidence for a claim. `ceiling` is the best verdict that its method can give."""

    ceiling: Verdict
    in_kernel = False  # whether it proves lemmas, which other checks in the same process then get for free
    about: AnyGame | None = None  # the game that it plays or reasons about, if we were told

    @abstractmethod
    def run(self, deep: bool) -> Finding: ...

    def proofs(self) -> Sequence["Check"]:
        """The kernel proofs behind the finding, so that their queries can be written out."""
        return ()


class Outcome:
    """What a claim's function may return in place of True or False, to say more."""

    def __init__(self, holds: bool, data: Mapping[str, Any]) -> None:
        self.holds, self.data = holds, plain(data)

    def __bool__(self) -> bool:
        return self.holds


def counterexample(**data: object) -> Outcome:
    """False, with what a reader needs to see why. A claim's function returns it.

    >>> bool(counterexample(position=(1, 2)))
    False
    """
    return Outcome(False, data)


def observed(holds: bool, **data: object) -> Outcome:
    """`holds`, with values to tabulate. A claim's function returns it.

    >>> observed(True, winner=2).data
    {'winner': 2}
    """
    return Outcome(read_outcome(holds).holds, data)


def read_outcome(value: object) -> Outcome:
    return value if isinstance(value, Outcome) else Outcome(truth(value), {})


def plain(value: Any) -> Any:
    """A value as JSON holds it."""
    if type(value) in (int, str):
        return value
    value = exact(value)
    if isinstance(value, Mapping):
        return {str(native(key)): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Fraction):
        return str(value)
    return value if value is None or isinstance(value, bool | int | float | str) else repr(value)
