"""The one printer of formulas, as text and as LaTeX.

`show(term)` is plain text, such as `n²/2 ≤ length(G)`. Reports link each defined function to its definition, so in
`written(term)` it stands as a mark, ⟦name#digits⟧. The digits are a hash of its definition, so two functions of one
name stay apart. In LaTeX, any other name but a single letter stands as ⟦name⟧. The tests read both forms back and
compare them with the terms.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from zeckproof.kernel.functions import Function, with_all_they_use
from zeckproof.kernel.terms import BOOL, INT, TRUE, Term, lift, subterms, variable
from zeckproof.notation.words import raised

MARK = re.compile(r"⟦([^⟦⟧]*)⟧")
BREAK = r"\allowbreak "
NEW_LINE = r"\newline "
LINE = 26  # characters; a longer formula may break between its parts

# How tightly each form binds. ∧ and ∨ share a level, so that one within the other always has brackets.
CHOICE, ARROW, CONNECTIVE, RELATION, LIST, SUM, PRODUCT, PREFIX, ATOM = range(9)

SIGNS = {
    "⇔": r"\Leftrightarrow",
    "⇒": r"\Rightarrow",
    "∨": r"\;\lor\;",
    "∧": r"\;\land\;",
    "≠": r"\neq",
    "≤": r"\leq",
    "≥": r"\geq",
    "−": "-",
    "·": r"\cdot",
    "::": r"\,\mathbin{::}\,",
    "mod": r"\bmod",
}

big_o = Function("O", (variable("n", INT),), INT)  # these two have no definition: they only write an asymptotic form


@cache
def logarithm_named(name: str) -> Function:
    return Function(name, (variable("n", INT),), INT)


class Abbreviation(NamedTuple):
    """A function's tag: a call whose last argument is `last` is written as a call of `short` on the others."""

    last: Term
    short: Function


class Written(NamedTuple):
    text: str
    latex: str
    binds: int = ATOM

    def within(self, level: int) -> "Written":
        return self if self.binds >= level else self.between("(", ")")

    def between(self, left: str, right: str) -> "Written":
        return Written(left + self.text + right, left + self.latex + right)

    @property
    def unbroken(self) -> str:
        return self.latex.replace(BREAK, "").replace(NEW_LINE, "")

    @property
    def forms(self) -> dict[str, str]:
        return {"text": self.text, "latex": self.latex}


Done = Mapping[int, Written]  # the subterms written so far, by their numbers


def written(
    term: Term,
    marked: bool = True,
    subscripted: Mapping[Function, str] | None = None,
    symbols: Mapping[Function, str] | None = None,
) -> Written:
    """The term as text and as LaTeX.

    For prose, a function can be `subscripted`, as in F_{i}, or have one of the `symbols`, as in σ(n) and a ⊕ b.
    """
    done: dict[int, Written] = {}
    for part in subterms(term):
        if subscripted and part.op == "call" and part.label in subscripted:
            letter, index = subscripted[part.label], done[part.args[0].number]
            done[part.number] = Written(f"{letter}_{{{index.text}}}", f"{letter}_{{{index.unbroken}}}")
        elif symbols and part.op == "call" and part.label in symbols:
            done[part.number] = _with_symbol(symbols[part.label], [done[argument.number] for argument in part.args])
        else:
            done[part.number] = _written(part, done, marked)
    return done[term.number]


def show(term: Term) -> str:
    """The term as plain text."""
    return written(term, marked=False).text


def unmarked(text: str) -> str:
    """The text with each function's bare name in place of its mark."""
    return MARK.sub(lambda mark: mark[1].partition("#")[0], text)


@cache
def marked_text(term: Term) -> str:
    return written(term).text


@cache
def key_of(function: Function) -> str:
    """The function's name and a hash of its definition, down to all that it uses. It is the same in every process."""
    family = {f: place for place, f in enumerate(with_all_they_use([function]))}
    shape: list[object] = []
    for f in family:
        parts = subterms(*f.params, *f.some, TRUE if f.body is None else f.body)
        places = {part.number: place for place, part in enumerate(parts)}
        nodes = []
        for part in parts:
            label = family[part.label] if part.op == "call" else str(part.label)
            nodes.append((part.op, label, [places[a.number] for a in part.args]))
        shape += [f.name, len(f.params), nodes]
    return f"{_bare(function.name)}#{sha256(ascii(shape).encode()).hexdigest()[:10]}"


def _bare(name: str) -> str:
    return re.sub("[⟦⟧#]", "?", name)


def written_name(name: str) -> Written:
    if letter := re.fullmatch(r"([A-Za-z])([0-9]*)(′*)", name):
        index = f"_{{{letter[2]}}}" if letter[2] else ""
        primes = rf"\text{{{letter[3]}}}" if letter[3] else ""
        return Written(name, letter[1] + index + primes)
    return Written(_bare(name), f"⟦{_bare(name)}⟧")


def _word(text: str) -> Written:
    return Written(text, rf"\text{{{text}}}")


def _joined(parts: Sequence[Written], text: str, latex: str, binds: int) -> Written:
    whole = text.join(part.text for part in parts)
    long = len(whole) - len("⟦#0123456789⟧") * whole.count("#") > LINE
    joint = f"{latex}{{}}{BREAK}" if long else latex
    return Written(whole, joint.join(part.latex for part in parts), binds)


def _infix(sign: str, parts: Sequence[Written], binds: int) -> Written:
    """Each part binds more tightly than the sign, but for the first of a sum."""
    first, *rest = parts
    parts = [first.within(binds if binds == SUM else binds + 1), *(part.within(binds + 1) for part in rest)]
    whole = _joined(parts, f" {sign} ", f" {SIGNS.get(sign, sign)} ", binds)
    if sign == "∨" and len(parts) > 2 and all(BREAK in part.latex for part in parts):  # a table: a line for each row
        return whole._replace(latex=f" {SIGNS[sign]} {{}}{BREAK}{NEW_LINE}".join(part.latex for part in parts))
    return whole


def written_list(parts: Sequence[Written]) -> Written:
    return _joined([part.within(ARROW) for part in parts], ", ", ", ", ATOM)


def written_call(function: Function, arguments: Sequence[Written], marked: bool = True) -> Written:
    inside = written_list(arguments).between("(", ")")
    if function.text or function.witness_of:
        mark = f"⟦{key_of(function)}⟧" if marked else _bare(function.name)
        name = Written(mark, mark)
    elif function.name.startswith("log_"):
        base = _bare(function.name.removeprefix("log_"))
        name = Written(f"log_{base}", r"\log_\varphi " if base == "φ" else rf"\log_{{⟦{base}⟧}}")
    else:
        name = written_name(function.name)
    gap = BREAK if len(function.name) > LINE else ""
    return Written(name.text + inside.text, name.latex + gap + inside.latex)


def _with_symbol(symbol: str, arguments: Sequence[Written]) -> Written:
    """It stands between two arguments. Nobody knows how tightly it binds, so a sum inside or outside has brackets."""
    if len(arguments) == 2:
        return _infix(symbol, [argument.within(PREFIX) for argument in arguments], LIST)
    return written_list(arguments).between(f"{symbol}(", ")")


def _negative(part: Written) -> Written:
    part = part.within(PRODUCT)
    return Written(f"−{part.text}", f"-{part.latex}", SUM)


def _product(term: Term, done: Done) -> Written:
    """With its numbers multiplied together, and equal factors as a power."""
    number = Fraction(1)
    factors = []
    waiting = [term]
    while waiting:
        if (part := waiting.pop()).op in ("*", "to_real"):
            waiting += reversed(part.args)
        elif part.op == "const":
            number *= part.label
        else:
            factors.append(part)
    factors.sort(key=lambda factor: factor.op == "call" and factor.label.name.startswith("log_"))
    powers = []
    for factor, times in Counter(factors).items():
        if times == 1:
            powers.append(done[factor.number].within(PREFIX))
        else:
            base = done[factor.number].within(ATOM)
            powers.append(Written(base.text + raised(times), f"{base.latex}^{{{times}}}", PREFIX))
    top = str(abs(number.numerator))
    bottom = number.denominator
    parts = powers if top == "1" and powers else [Written(top, top), *powers]
    whole = parts[0] if len(parts) == 1 else _joined(parts, "·", r" \cdot ", PRODUCT)
    if bottom != 1:
        above = done[factors[0].number] if len(parts) == len(factors) == 1 else whole
        latex = rf"\frac{{{above.unbroken}}}{{{bottom}}}"
        if BREAK in whole.latex or r"\frac" in whole.latex:
            latex = rf"\frac{{1}}{{{bottom}}} \cdot {whole.latex}"
        whole = Written(f"{whole.text}/{bottom}", latex, PRODUCT)
    return _negative(whole) if number < 0 else whole


def _list(term: Term, done: Done) -> Written:
    items = []
    while term.op == "cons":
        items.append(done[term.args[0].number])
        term = term.args[1]
    if term.op == "nil":
        return written_list(items).between("[", "]") if items else Written("[]", r"[\,]")
    return _infix("::", [*(item.within(PRODUCT) for item in items), done[term.number]], LIST)


def _written(term: Term, done: Done, marked: bool) -> Written:
    args = term.args
    parts = [done[a.number] for a in term.args]
    match term.op:
        case "var":
            return written_name(term.label)
        case "const" if term.sort == BOOL:
            return _word(str(term.label).lower())
        case "const" | "*":
            return _product(term, done)
        case "to_real":
            return parts[0]
        case "cons" | "nil":
            return _list(term, done)
        case "call" if isinstance(tag := term.label.tag, Abbreviation) and args[-1] is tag.last:
            return written_call(tag.short, parts[:-1], marked)
        case "call":
            return written_call(term.label, parts, marked)
        case "head" | "tail":
            inside = parts[0].between("(", ")")
            return Written(term.op + inside.text, _word(term.op).latex + inside.latex)
        case "empty":
            return _infix("=", [parts[0], _list(lift([]), done)], RELATION)
        case "div":
            above, below = parts[0].within(PRODUCT), parts[1].text
            return Written(f"⌊{above.text}/{below}⌋", rf"\lfloor {above.latex}/{below}\rfloor ")
        case "mod":
            return _infix("mod", [parts[0].within(PRODUCT), parts[1]], LIST)
        case "sqrt":
            return Written(f"√{parts[0].within(ATOM).text}", rf"\sqrt{{{parts[0].unbroken}}}", PREFIX)
        case "ite":
            test = parts[0].within(ARROW)
            then = parts[1].within(ARROW)
            otherwise = parts[2]
            return Written(
                f"if {test.text} then {then.text} else {otherwise.text}",
                rf"\text{{if }}{test.latex}\ {BREAK}\text{{then }}{then.latex}\ {BREAK}\text{{else }}{otherwise.latex}",
                CHOICE,
            )
        case "not" if args[0].op == "empty":
            return _infix("≠", [done[args[0].args[0].number], _list(lift([]), done)], RELATION)
        case "not" if args[0].op == "=" and args[0].args[0].sort != BOOL:
            return _infix("≠", [done[a.number] for a in args[0].args], RELATION)
        case "not":
            denied = parts[0].within(PREFIX)
            return Written(f"¬{denied.text}", rf"\lnot {denied.latex}", PREFIX)
        case "-" if args[0].op == "const" and args[0].label == 0:
            return _negative(parts[1])
        case "+" if args[1].op == "const" and args[1].label < 0:
            return _infix("−", [parts[0], written(lift(-args[1].label))], SUM)
        case "+" | "-":
            return _infix("+" if term.op == "+" else "−", parts, SUM)
        case "=" if args[0].sort == BOOL:
            return _infix("⇔", parts, ARROW)
        case "<" | "<=" if args[0].op == "const":
            return _infix(">" if term.op == "<" else "≥", parts[::-1], RELATION)
        case "=" | "<" | "<=":
            return _infix(term.op.replace("<=", "≤"), parts, RELATION)
        case "=>":
            return _infix("⇒", parts, ARROW)
    return _infix({"and": "∧", "or": "∨"}[term.op], parts, CONNECTIVE)
