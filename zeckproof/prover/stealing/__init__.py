"""The winner for all n, by stealing a strategy, in a game on multisets that starts from a run of n equal terms."""
