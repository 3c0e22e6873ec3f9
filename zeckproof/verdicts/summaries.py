"""Several results together: how many there are of each verdict, and whether all are as expected."""

from collections import Counter
from collections.abc import Iterable, Sequence

from zeckproof.notation.tables import View
from zeckproof.notation.words import counted
from zeckproof.verdicts.findings import Verdict
from zeckproof.verdicts.judging import Result


def counts(verdicts: Iterable[str]) -> dict[Verdict, int]:
    """How many there are of each, from the strongest down."""
    found = Counter(verdicts)
    return {verdict: found[verdict] for verdict in Verdict if found[verdict]}


def tally(verdicts: Iterable[str]) -> str:
    return ", ".join(f"{number} {verdict}" for verdict, number in counts(verdicts).items())


def headline(results: Sequence[Result]) -> tuple[str, str]:
    """Two sentences: the tally, and which claims failed."""
    each = tally(result.verdict for result in results)
    failed = [result.claim.id for result in results if not result.ok]
    outcome = f"Not as expected: {', '.join(failed)}." if failed else "All as expected."
    return f"{counted(len(results), 'claim')}: {each}. ", outcome


class Results(list[Result]):
    """A list that prints as a table, for as long as it holds results."""

    def _view(self, *, with_statements: bool) -> View | None:
        if not self or not all(isinstance(item, Result) for item in self):
            return None
        return View("".join(headline(self)), [result.row(with_statement=with_statements) for result in self])

    def __repr__(self) -> str:
        view = self._view(with_statements=False)
        return super().__repr__() if view is None else view.text()

    def _repr_html_(self) -> str | None:
        view = self._view(with_statements=True)
        return None if view is None else view.html()
