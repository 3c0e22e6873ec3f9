"""What an automatic argument hands over: a certificate, which is plain data, and hints for the kernel's proof.

The prover has no say in what is claimed. `zeckproof/study/` builds the statement and the words from the certificate.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Generic, TypeVar

from zeckproof.kernel.theorems import NotProved
from zeckproof.prover.lemmas import Hint

Certificate = TypeVar("Certificate", covariant=True)
Found = TypeVar("Found")


@dataclass(frozen=True)
class Proposal(Generic[Certificate]):
    certificate: Certificate
    hints: Hint


def searched_once(search: Callable[..., Found]) -> Callable[..., Found]:
    """As `functools.cache`, and a search that raises NotProved is remembered too."""

    @cache
    def outcome(*arguments: Hashable) -> Found | NotProved:
        try:
            return search(*arguments)
        except NotProved as error:
            return error

    @wraps(search)
    def remembered(*arguments: Hashable) -> Found:
        found = outcome(*arguments)
        if isinstance(found, NotProved):
            raise found
        return found

    return remembered
