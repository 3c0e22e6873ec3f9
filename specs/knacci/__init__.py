"""The (c, k)-nacci games, ordered and not. Start with game.py; statements are here, proofs in proofs/."""
