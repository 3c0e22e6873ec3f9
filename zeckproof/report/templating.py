"""What all the templates share."""

from importlib.resources import files
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def anchor(name: str) -> Markup:
    """A claim's id as it stands in a link. No other anchor holds a slash."""
    return Markup(quote(name, safe="/:=,", errors="surrogatepass"))


def environment(**options: Any) -> Environment:
    made = Environment(
        loader=PackageLoader("zeckproof.report"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **options,
    )
    made.filters["anchor"] = anchor
    return made


def source(name: str) -> str:
    """A template's text, as it stands."""
    return files("zeckproof.report").joinpath("templates", name).read_text("utf-8")
