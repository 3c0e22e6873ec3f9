"""What a game is, with no way to solve it or reason about it. Trusted."""
