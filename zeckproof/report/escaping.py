"""Text from a spec stays text: it never becomes markup, a command or a spreadsheet formula. See also latex.py."""

import html
import re

from zeckproof.notation.words import one_line


def markdown(text: str) -> str:
    """Safe in a paragraph, a heading, a link's label and a table's cell."""
    text = re.sub(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", one_line(text))
    text = re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=][-= ]))", r"\1\\", text)  # these would open a list or a rule
    return html.escape(text, quote=False)


def spreadsheet(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(r"-\d+([./]\d+)?", text)
    return f"'{text}" if formula else text


def dot(text: str) -> str:
    """A quoted label for Graphviz, which reads backslashes and HTML entities in it."""
    return '"' + re.sub(r'[\\"]', r"\\\g<0>", one_line(text)).replace("&", "&amp;") + '"'
