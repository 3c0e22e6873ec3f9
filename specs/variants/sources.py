"""Where each set of rules comes from, for the report."""

from zeckproof.prelude import *


def cite(spec: Spec, paper: str, rules: str) -> str:
    """Add the note, and give the paper back for `source=`."""
    spec.note(
        f"We have read only the abstract and the opening of {paper}. {rules} Each claim is about the rules as we have "
        "them, which may differ from the paper's."
    )
    return paper
