"""The kinds of evidence besides a lemma: searches, samples, simulations, contracts and algebra."""
