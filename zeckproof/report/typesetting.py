"""Mathematics for a page that loads nothing: math-core turns LaTeX into MathML, which the browser sets."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from zeckproof.claims.formulas import BREAK, MARK, NEW_LINE
from zeckproof.report.escaping import one_line

LONGEST = 2000  # characters of LaTeX in one formula of a spec's

ARXIV = re.compile(r"arXiv:(\d{4}\.\d{4,5}(?:v\d+)?)")

_converter = LatexToMathML(fancy_error=False)

Symbol = Callable[[str], Markup]  # what to show for the name or key in a mark


def words(text: str) -> Markup:
    """Lower the subscripts of log_φ and i_j. The underscore stays, unseen, so that copying gives the text back."""
    pieces = re.split(r"(?<!\w)(log|[^\W\d_])_([^\W_])(?!\w)", text)
    lowered = Markup('{}<sub><span class="unseen">_</span>{}</sub>{}')
    rest = (lowered.format(*pieces[k : k + 3]) for k in range(1, len(pieces), 3))
    return escape(pieces[0]) + Markup().join(rest)


def citing(text: str) -> Markup:
    """Words, in which each arXiv number is a link."""
    return Markup(ARXIV.sub(r'<a href="https://arxiv.org/abs/\1">\g<0></a>', str(words(text))))


@cache
def _mathml(latex: str) -> str:
    return _converter.convert_with_local_state(latex, displaystyle=False)


def formula(latex: str) -> Markup:
    """A spec's own LaTeX, which may break at each \\quad. What cannot be set is shown as it was written."""
    source = one_line(latex).strip("$")
    for parts in (re.split(r"\\q?quad(?![a-zA-Z])", source), [source]) if len(source) <= LONGEST else ():
        with suppress(LatexError):
            mathml = " ".join(_mathml(rf"\displaystyle {part}") for part in parts if part.strip())
            if not re.search(r"<[^>]* (href|id)=", mathml):  # \eqref and \label would meddle with the page's links
                return Markup(mathml)
    return Markup("<code>{}</code>").format(latex)


def term(written: Mapping[str, str], symbol: Symbol) -> Markup:
    """A formula from claims/formulas.py. A browser breaks no line within MathML, so each piece is set by itself.

    Names never pass through LaTeX: a number stands in for each.
    """

    def piece(source: str) -> str:
        numbers = {name: f"§{k}" for k, name in enumerate(dict.fromkeys(MARK.findall(source)))}
        symbols = {number: symbol(name) for name, number in numbers.items()}
        numbered = _mathml(MARK.sub(lambda mark: rf"\text{{{numbers[mark[1]]}}}", source))
        return re.sub(r"§\d+", lambda number: symbols.get(number[0], number[0]), numbered)

    try:
        lines = (filter(None, line.split(BREAK)) for line in written["latex"].split(NEW_LINE))
        return Markup("<br>".join("<wbr>".join(map(piece, line)) for line in lines))
    except LatexError:  # sympy writes some commands that math-core lacks
        return text(written["text"], symbol)


def text(written: str, symbol: Symbol) -> Markup:
    """Text from claims/formulas.py."""
    return Markup().join(symbol(part) if k % 2 else part for k, part in enumerate(MARK.split(written)))
