"""Plain words, such as a claim's, with their simple formulas marked as mathematics.

>>> with_mathematics("For n ≥ 3, a game has at most n(n − 1)/2 moves.")
'For $n ≥ 3$, a game has at most $n(n − 1)/2$ moves.'
"""

import re

from zeckproof.notation.prose import literal

# A formula is a row of these, with no word in it. The letters a, A and I are words unless a sign stands beside them.
_PART = r"[⌊⌈(]*(?:[A-Za-z](?![A-Za-z’'])|\d+(?:\.\d+)?|[φℓ])[⁰¹²³⁴⁵⁶⁷⁸⁹₀-₉⌋⌉)]*"
_SIGN = r"(?: ?[=≠<>≤≥+−·/] ?| mod |(?<=[\w)])(?=\()|(?<=\d)(?=[a-z]\b))"
_FORMULA = re.compile(rf"(?<![\w’'\\.-]){_PART}(?:{_SIGN}{_PART})*(?![\w’'-]|\.\w)")


def with_mathematics(text: str) -> str:
    return _FORMULA.sub(_marked, literal(text))


def _marked(found: re.Match[str]) -> str:
    formula, before, after = found[0], "", ""
    while formula.startswith("(") and formula.count("(") > formula.count(")"):
        formula, before = formula[1:], before + "("
    while formula.endswith(")") and formula.count(")") > formula.count("("):
        formula, after = formula[:-1], after + ")"
    is_a_word = formula in ("a", "A", "I") or re.fullmatch(r"[\d.()]+", formula)
    return found[0] if is_a_word else f"{before}${formula}${after}"
