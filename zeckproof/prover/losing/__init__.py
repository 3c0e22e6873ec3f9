"""Which positions are lost, in a game on multisets of a few indices."""
