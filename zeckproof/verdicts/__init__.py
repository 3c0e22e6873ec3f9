"""From evidence to a verdict: findings, judging, the runner, and the check of a proof. Trusted."""
