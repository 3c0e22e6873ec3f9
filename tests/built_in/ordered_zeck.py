"""Each claim about the ordered and the (c, k)-nacci games, as a test item of its own."""

from zeckproof.host.loading import load_specs

specs = load_specs(["ordered", "classical", "knacci"])
