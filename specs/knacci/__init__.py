"""The (c, k)-nacci games, ordered and not. Start with game.py and theorems.py. The proofs are in proofs/."""
