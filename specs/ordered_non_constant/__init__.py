"""The ordered game on 1, 2, 5, 17, 73, …. Start with game.py; the statements are in spec.py."""
