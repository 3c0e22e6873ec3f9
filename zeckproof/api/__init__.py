"""What a spec is written with: games that hold claims, and the door for users' values and functions. Trusted."""
