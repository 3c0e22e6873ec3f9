"""The questions that are asked of every game, one to a file. Trusted: each turns a certificate into a theorem."""
