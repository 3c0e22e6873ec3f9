"""Every built-in claim, as a test item of its own."""

from zeckproof.host.loading import load_specs

specs = load_specs()
