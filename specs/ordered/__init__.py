"""“The Ordered Zeckendorf Game”, arXiv:2508.20222. Start with game.py; statements are here, proofs in proofs/."""
