"""Each of the other built-in claims. They are apart from the first half so that two processes can share the work."""

from zeckproof.specs import SPECS

from zeckproof.host.loading import load_specs

specs = load_specs([name for name in SPECS if name not in ("ordered", "classical", "knacci")])
