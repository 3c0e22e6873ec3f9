"""Text and tables for LaTeX. They need no package, pdflatex can set them, and a table fits the line."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from zeckproof.notation.words import one_line

LINE = 345  # points, in the class article
INDENT, PADDING = 15, 12  # of a paragraph, and around each column
ROUNDING = 0.5  # what TeX may add to a column, by kerning and by rounding its width
NARROWEST = 20
SYMBOL, PLACEHOLDER = 12, 50  # room for a sign from another font, and for [U+56FE]

_COMMANDS = """
α alpha  β beta  γ gamma  δ delta  ε varepsilon  ϵ epsilon  ζ zeta  η eta  θ theta  ϑ vartheta  ι iota  κ kappa
λ lambda  μ mu  ν nu  ξ xi  π pi  ϖ varpi  ρ rho  ϱ varrho  σ sigma  ς varsigma  τ tau  υ upsilon  φ varphi  ϕ phi
χ chi  ψ psi  ω omega  Γ Gamma  Δ Delta  ∆ Delta  Θ Theta  Λ Lambda  Ξ Xi  Π Pi  Σ Sigma  Υ Upsilon  Φ Phi  Ψ Psi
Ω Omega  ℓ ell  ℵ aleph  ℘ wp  ℜ Re  ℑ Im  ∂ partial  ∇ nabla  ∞ infty  ∅ emptyset  √ surd  ∑ sum  ∏ prod  ∫ int
≤ le  ⩽ le  ≦ le  ≥ ge  ⩾ ge  ≧ ge  ≠ ne  ≈ approx  ≡ equiv  ∼ sim  ≃ simeq  ≅ cong  ≍ asymp  ∝ propto  ≪ ll  ≫ gg
≺ prec  ≻ succ  ⪯ preceq  ⪰ succeq  ∣ mid  ∥ parallel  ‖ Vert  ⊥ bot  ⊤ top  ⊢ vdash  ⊨ models  ∠ angle  △ triangle
∈ in  ∉ notin  ∋ ni  ⊂ subset  ⊃ supset  ⊆ subseteq  ⊇ supseteq  ∪ cup  ∩ cap  ⋃ bigcup  ⋂ bigcap  ⊎ uplus  ⊔ sqcup
∖ setminus  · cdot  ⋅ cdot  × times  ÷ div  ± pm  ∓ mp  ∘ circ  ∗ ast  ⋆ star  • bullet  ⊕ oplus  ⊖ ominus  ⊗ otimes
→ to  ← leftarrow  ↔ leftrightarrow  ↑ uparrow  ↓ downarrow  ↦ mapsto  ⟶ longrightarrow  ⇒ Rightarrow  ⇐ Leftarrow
⇔ Leftrightarrow  ⟹ Longrightarrow  ⟸ Longleftarrow  ⟺ Longleftrightarrow  ¬ neg  ∧ wedge  ∨ vee  ∀ forall  ∃ exists
⌊ lfloor  ⌋ rfloor  ⌈ lceil  ⌉ rceil  ⟨ langle  ⟩ rangle  ⋯ cdots  ⋮ vdots  † dagger
"""
_MATHS = (
    {symbol: f"\\{name}" for symbol, name in re.findall(r"(\S) (\w+)", _COMMANDS)}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
    | {"−": "-", "′": "'", "″": "''", "‴": "'''", "°": r"^\circ", "∤": r"\not\,\mid", "≔": ":=", "⁄": "/"}
)
_TEXT = (
    {symbol: f"\\{symbol}" for symbol in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    # After the \\ that ends a row, a bare [ or * would be read as its argument.
    | {"[": "{[}", "]": "{]}", "*": "{*}", "§": r"\S{}", "…": r"\dots{}", "‐": "-"}
    | {symbol: rf"\ensuremath{{{maths}}}" for symbol, maths in _MATHS.items()}
    | {symbol: symbol for symbol in "–—‘’“”¡¿£©¶ßæÆœŒøØłŁıàáâãäåçèéêëìíîïñòóôõöùúûüýÿ"}
)
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)


def text(given: str) -> str:
    return re.sub(r"-(?=-)", "-{}", "".join(map(_character, unicodedata.normalize("NFC", one_line(given)))))


def in_maths(symbol: str) -> str:
    """One character, for maths mode."""
    if symbol in _MATHS:
        return _MATHS[symbol] + (" " if _MATHS[symbol].startswith("\\") else "")
    return rf"\text{{{_character(symbol)}}}"


def _character(symbol: str) -> str:
    if symbol in _TEXT or symbol.isascii():
        return _TEXT.get(symbol, symbol)
    if unicodedata.category(symbol) in ("Cc", "Cf"):  # unseen
        return ""
    # Unicode says how the rest are made: ⁿ is a raised n, ℕ is N in another font, and ≢ is ≡ with a stroke.
    kind, _, codes = unicodedata.decomposition(symbol).rpartition(">")
    match kind, [chr(int(code, 16)) for code in codes.split()]:
        case ("<super" | "<sub") as place, parts:
            return rf"\text{place[1:]}script{{{''.join(map(_character, parts))}}}"
        case "<font", [letter] if "DOUBLE-STRUCK" in unicodedata.name(symbol) and "A" <= letter <= "Z":
            return rf"\ensuremath{{\ifdefined\mathbb\mathbb{{{letter}}}\else\mathbf{{{letter}}}\fi}}"
        case "<font", [letter] if "SCRIPT" in unicodedata.name(symbol) and "A" <= letter <= "Z":
            return rf"\ensuremath{{\mathcal{{{letter}}}}}"
        case "", [letter, mark] if letter.isascii() and mark in _ACCENTS:
            return rf"\{_ACCENTS[mark]}{{{letter}}}"
        case "", [relation, "\u0338"] if relation in _MATHS or relation in "<>":
            return rf"\ensuremath{{\not{_MATHS.get(relation, relation)}}}"
        case "<font" | "<compat" | "<fraction" | "<wide", parts if all(p.isascii() or p in _TEXT for p in parts):
            return "".join(map(_character, parts))
    # XeLaTeX and LuaLaTeX take any character. pdflatex would stop, so it gets the character's number.
    return rf"{{\ifdefined\Umathchar {symbol}\else[U+{ord(symbol):04X}]\fi}}"


def tabular(heads: Sequence[str], lines: Sequence[Sequence[str]], numeric: Sequence[bool]) -> str:
    """If the table is wider than the line, its widest columns share what the others leave, and their cells wrap."""
    widths = [max(map(points, column)) for column in zip(heads, *lines, strict=True)]
    room = LINE - INDENT - (PADDING + ROUNDING) * len(widths)
    most = next((w for w in range(LINE, NARROWEST, -1) if sum(min(w, width) for width in widths) <= room), NARROWEST)

    def entry(cell: str, number: bool) -> str:
        if cell == "-":
            return "--"
        digits, _, exponent = cell.partition("e")
        if number and exponent[1:].isdecimal():
            return rf"${digits} \times 10^{{{int(exponent)}}}$"
        if points(cell) > most:
            return _wrapped(cell, most, number)
        return f"${cell}$" if number and cell.startswith("-") else text(cell)

    head = " & ".join("$n$" if cell == "n" else entry(cell, right) for cell, right in zip(heads, numeric, strict=True))
    body = [" & ".join(map(entry, line, numeric)) + r" \\" for line in lines]
    opening = rf"\begin{{tabular}}{{{''.join('r' if right else 'l' for right in numeric)}}}"
    return "\n".join([opening, r"\hline", head + r" \\", r"\hline", *body, r"\hline", r"\end{tabular}"])


@cache
def _roman() -> Any:
    """TeX's text font, which matplotlib ships, at 10 pt."""
    from matplotlib import get_data_path
    from matplotlib.ft2font import FT2Font

    font = FT2Font(str(Path(get_data_path(), "fonts", "ttf", "cmr10.ttf")))
    font.set_size(10, 72)
    return font


@cache
def _width(symbol: str) -> float:
    if symbol.isascii() and symbol not in '<>|\\{}_"':
        return float(_roman().load_char(ord(symbol)).linearHoriAdvance / 2**16)
    return PLACEHOLDER if "Umathchar" in _character(symbol) else SYMBOL


def points(cell: str) -> float:
    """The width of the text at 10 pt."""
    return sum(map(_width, cell))


def _wrapped(cell: str, width: int, right: bool) -> str:
    """It may break after a space, a slash or a hyphen, and anywhere in a word that is too long by itself."""

    def word(letters: str) -> str:
        pieces = re.split(r"(?<=[/-])(?=.)", letters)
        return r"\allowbreak{}".join(text(p) for piece in pieces for p in (piece if points(piece) > width else [piece]))

    words = " ".join(map(word, unicodedata.normalize("NFC", cell).split()))
    return rf"\parbox[t]{{{width / LINE:.3f}\linewidth}}{{\ragged{'left' if right else 'right'}\strut {words}\strut}}"
