"""Every built-in claim, as a test item of its own."""

from zeckproof.claims.loading import load_specs

specs = load_specs()
