"""Defined functions, written as Python functions on terms.

A definition here is only text. The kernel turns it into a theorem once its recursion is shown to end.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, final, overload

from zeckproof.errors import SpecError
from zeckproof.kernel.terms import BOOL, INT, LIST, LISTS, REAL, Like, Sort, Term, build, lift, subterms, variable

Int = Annotated[Term, INT]
Real = Annotated[Term, REAL]
Bool = Annotated[Term, BOOL]
List = Annotated[Term, LIST]
Lists = Annotated[Term, LISTS]

Decreasing = Callable[..., Term | tuple[Term, ...]]


@final
@dataclass(frozen=True, eq=False, repr=False)
class Function:
    """`name(params) = body`, or with `some`, "the body holds for some values of those variables".

    Two functions are the same only if they are one object, whatever their names.
    """

    name: str
    params: tuple[Term, ...]
    sort: Sort
    text: Callable[[], Like] | None = None
    some: tuple[Term, ...] = ()
    decreasing: tuple[Term, ...] = ()
    because: Sequence[Any] = field(default=())  # hints for the proof that the recursion ends
    witness_of: Function | None = None
    about: str = ""
    tag: object = field(default=None, init=False)

    def __post_init__(self) -> None:
        # A list could be changed after the kernel had read it, which would define the function twice.
        if not all(type(part) is tuple for part in (self.params, self.some, self.decreasing)):
            raise SpecError(f"the parameters and measure of {self.name} must be tuples")

    def _mark(self, tag: object) -> Function:
        """This function, with a tag that tells other code what it stands for. The kernel never reads it."""
        if self.tag is None:
            object.__setattr__(self, "tag", tag)
        return self

    def __call__(self, *args: Like) -> Term:
        if len(args) != len(self.params):
            raise SpecError(f"{self.name} takes {len(self.params)} arguments, not {len(args)}")
        lifted = tuple(lift(a, p.sort) for a, p in zip(args, self.params, strict=True))
        return build("call", lifted, self.sort, self)

    def __repr__(self) -> str:
        return self.name

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Jupyter shows the whole definition."""
        printer.text(Term.printer(self))

    def at(self, arguments: Sequence[Term]) -> dict[Term, Term]:
        """Each parameter, with the argument that a call puts for it."""
        return dict(zip(self.params, arguments, strict=True))

    @cached_property
    def body(self) -> Term | None:
        """Read once, after the function is made, so that it can mention the function itself. A witness has none."""
        return None if self.text is None else lift(self.text(), self.sort)

    @cached_property
    def witnesses(self) -> tuple[Function, ...]:
        """For each variable in `some`, a function of the parameters that picks a fitting value if any does."""
        return tuple(Function(f"{self.name}.{v.label}", self.params, v.sort, witness_of=self) for v in self.some)

    @cached_property
    def uses(self) -> tuple[Function, ...]:
        if self.body is None:
            return () if self.witness_of is None else (self.witness_of,)
        return tuple(functions_in(self.body))


def functions_in(*terms: Term) -> list[Function]:
    return list(dict.fromkeys(t.label for t in subterms(*terms) if t.op == "call"))


def with_all_they_use(functions: Iterable[Function]) -> list[Function]:
    """These functions, then those in their definitions, and so on."""
    found = list(dict.fromkeys(functions))
    seen = set(found)
    for function in found:
        found += [used for used in function.uses if used not in seen]
        seen.update(function.uses)
    return found


@overload
def define(text: Callable[..., Like], /) -> Function: ...
@overload
def define(
    *, name: str | None = None, measure: Decreasing | None = None, because: Sequence[Any] = ()
) -> Callable[[Callable[..., Like]], Function]: ...
def define(
    text: Callable[..., Like] | None = None,
    /,
    *,
    name: str | None = None,
    measure: Decreasing | None = None,
    because: Sequence[Any] = (),
) -> Function | Callable[[Callable[..., Like]], Function]:
    """The function that an annotated Python function describes. Specs use `zeckproof.logic.define`, which explains."""

    def read(text: Callable[..., Like]) -> Function:
        signature = inspect.signature(text, eval_str=True)
        declared = {p: variable(p.name, _sort(p.annotation, p.name)) for p in signature.parameters.values()}
        params = tuple(v for p, v in declared.items() if p.kind != p.KEYWORD_ONLY)
        some = tuple(v for p, v in declared.items() if p.kind == p.KEYWORD_ONLY)
        decreasing = measure(*params) if measure else params[:1]
        return Function(
            name or text.__name__,
            params,
            _sort(signature.return_annotation, "the result"),
            lambda: text(*params, **{v.label: v for v in some}),
            some,
            decreasing if isinstance(decreasing, tuple) else (decreasing,),
            tuple(because),
            about=inspect.getdoc(text) or "",
        )

    return read if text is None else read(text)


def _sort(annotation: object, what: str) -> Sort:
    for mark in getattr(annotation, "__metadata__", ()):
        if isinstance(mark, Sort):
            return mark
    raise SpecError(f"annotate {what} with Int, Real, Bool, List or Lists")
