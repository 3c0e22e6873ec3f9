"""That every game ends: monovariants are proposed, and then proved."""
