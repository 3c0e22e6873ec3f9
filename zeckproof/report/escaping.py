"""Text from a spec stays text: it never becomes markup, a command or a spreadsheet formula."""

import html
import re

_MATHS = (
    {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "varepsilon", "ζ": "zeta", "η": "eta", "θ": "theta"}
    | {"ι": "iota", "κ": "kappa", "λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi"}
    | {"π": "pi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "varphi", "χ": "chi", "ψ": "psi", "ω": "omega"}
    | {"Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Π": "Pi", "Σ": "Sigma", "Φ": "Phi", "Ω": "Omega"}
    | {"≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "≡": "equiv", "∈": "in", "∞": "infty", "√": "surd"}
    | {"·": "cdot", "×": "times", "±": "pm", "→": "to", "⇒": "Rightarrow", "⇔": "Leftrightarrow", "¬": "neg"}
    | {"∧": "wedge", "∨": "vee", "∀": "forall", "∃": "exists"}
    | {"⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil", "⌉": "rceil"}
)
_LATEX = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "`": r"\textasciigrave{}", '"': r"\texttt{\char34}"}
    # After the \\ that ends a row, a bare [ or * would be read as its argument.
    | {"[": "{[}", "]": "{]}", "*": "{*}", "−": r"\ensuremath{-}", "§": r"\S{}", "…": r"\dots{}"}
    | {symbol: rf"\ensuremath{{\{name}}}" for symbol, name in _MATHS.items()}
    | {symbol: rf"\textsuperscript{{{digit}}}" for digit, symbol in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {symbol: rf"\textsubscript{{{digit}}}" for digit, symbol in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)


def printable(text: str) -> str:
    """With a mark in place of each character that no format can hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]", "?", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def markdown(text: str) -> str:
    """Safe in a paragraph, a heading, a link's label and a table's cell."""
    text = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))
    text = re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=][-= ]))", r"\1\\", text)  # these would open a list or a rule
    return html.escape(text, quote=False)


def latex(text: str) -> str:
    return re.sub(r"-(?=-)", "-{}", one_line(text).translate(_LATEX))


def spreadsheet(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-\d+([./]\d+)?", text)
    return f"'{text}" if formula else text
