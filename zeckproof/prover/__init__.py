"""Searches for proofs, and hands them to the kernel. Not trusted: a mistake here can only make a proof fail."""
