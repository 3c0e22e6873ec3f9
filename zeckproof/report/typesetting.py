"""Mathematics for a page that loads nothing: math-core turns LaTeX into MathML, which the browser sets."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from xml.etree import ElementTree

from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML

from zeckproof.notation.formulas import BREAK, MARK, NEW_LINE
from zeckproof.notation.words import one_line

LONGEST = 2000  # characters of LaTeX in one formula of a spec's

ARXIV = re.compile(r"arXiv:(\d{4}\.\d{4,5}(?:v\d+)?)")

_ELEMENTS = """math mi mn mo mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose
msub msup msubsup munder mover munderover mmultiscripts mprescripts mtable mtr mtd"""
_ATTRIBUTES = """accent accentunder class columnspan depth displaystyle fence form height largeop linethickness lspace
mathcolor mathsize mathvariant maxsize minsize movablelimits notation rowspan rspace scriptlevel separator stretchy
style symmetric voffset width"""
ELEMENTS, ATTRIBUTES = set(_ELEMENTS.split()), set(_ATTRIBUTES.split())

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


class NotMathML(Exception):
    """The LaTeX cannot be set, or what it gives is more than mathematics."""


@cache
def _mathml(latex: str) -> str:
    """math-core does not escape all text, so nothing that it writes is used unread."""
    try:
        mathml = _converter.convert_with_local_state(latex, displaystyle=False)
        # XML knows few of HTML's named characters, such as &ApplyFunction;, and none of them is markup.
        elements = list(ElementTree.fromstring(re.sub(r"&\w+;", "?", mathml)).iter())
    except (LatexError, ElementTree.ParseError):
        raise NotMathML from None
    typed = set(re.findall(r"(?:<|\\lt\b|\\textless\b)[\s{}/]*([a-z]+)", latex.lower()))
    tags = {element.tag for element in elements}
    # \eqref and \label, among others, would meddle with the page's links.
    attributes = {name for element in elements for name in element.attrib}
    if not tags <= ELEMENTS or not attributes <= ATTRIBUTES or tags & typed or re.search("<[!?]", mathml):
        raise NotMathML
    return mathml


def formula(latex: str) -> Markup:
    """A spec's own LaTeX, which may break at each \\quad. What cannot be set is shown as it was written."""
    source = one_line(latex).strip("$")
    for parts in (re.split(r"\\q?quad(?![a-zA-Z])", source), [source]) if len(source) <= LONGEST else ():
        with suppress(NotMathML):
            return Markup(" ".join(_mathml(rf"\displaystyle {part}") for part in parts if part.strip()))
    return Markup("<code>{}</code>").format(latex)


def term(written: Mapping[str, str], symbol: Symbol) -> Markup:
    """A formula from notation/formulas.py. A browser breaks no line within MathML, so each piece is set by itself.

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
    except NotMathML:  # sympy writes some commands that math-core lacks
        return text(written["text"], symbol)


def text(written: str, symbol: Symbol) -> Markup:
    """Text from notation/formulas.py."""
    return Markup().join(symbol(part) if k % 2 else part for k, part in enumerate(MARK.split(written)))
