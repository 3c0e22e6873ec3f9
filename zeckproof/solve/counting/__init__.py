"""The counting game, which forgets order."""
