"""`define` as specs use it: the body is read at once, with the values that Python's variables have then."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import wraps
from types import FunctionType
from typing import Any, overload

from zeckproof.kernel import functions
from zeckproof.kernel.functions import Decreasing, Function
from zeckproof.kernel.terms import Like, Term
from zeckproof.verdicts.as_stated import as_stated, spec_functions_run
from zeckproof.verdicts.holdings import is_users, reached_from, variables_read

Text = Callable[..., Like]


@overload
def define(text: Text, /) -> Function: ...
@overload
def define(
    *, name: str | None = None, measure: Decreasing | None = None, because: Sequence[Any] = ()
) -> Callable[[Text], Function]: ...
def define(
    text: Text | None = None,
    /,
    *,
    name: str | None = None,
    measure: Decreasing | None = None,
    because: Sequence[Any] = (),
) -> Function | Callable[[Text], Function]:
    """Define a function from a Python function annotated with Int, Real, Bool, List and Lists.

    Each recursive call must make `measure` smaller: by default the first parameter, which is a list that loses its
    head or an integer that falls and stays at least 0. Keyword-only parameters are existential:
    `def divides(a: Int, b: Int, *, k: Int) -> Bool` holds if its body does for some k.

    >>> from zeckproof.logic import Int, evaluate, if_
    >>> @define
    ... def triangle(n: Int) -> Int:
    ...     return if_(n <= 0, 0, n + triangle(n - 1))
    >>> evaluate(triangle(4))
    10
    """

    def read(text: Text) -> Function:
        @wraps(text)
        def body(*params: Term, **some: Term) -> Like:
            with spec_functions_run():
                return confirmed(*params, **some)

        made = functions.define(name=name, measure=measure, because=because)(body)
        with _named_early(text, made):
            confirmed = as_stated(text)
            # A body that mentions a later definition cannot be read yet. It is read on first use.
            with suppress(NameError, AttributeError, LookupError):
                _ = made.body
        return made

    return read if text is None else read(text)


@contextmanager
def _named_early(text: Text, value: object) -> Iterator[None]:
    """A decorator runs before Python gives the function its name. Inside this, the name already means `value`."""
    with ExitStack() as undo:
        for function in reached_from(text):
            if isinstance(function, FunctionType) and (function is text or is_users(function)):
                for variable in variables_read(function):
                    if variable.name == text.__name__ and function.__globals__ is text.__globals__:
                        undo.callback(variable.set, variable.get())
                        variable.set(value)
        yield
