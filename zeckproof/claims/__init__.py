"""Specs, their claims, and the verdicts that the evidence earns."""
