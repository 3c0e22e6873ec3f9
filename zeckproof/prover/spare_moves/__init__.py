"""That nobody can force a win among three or more players, since two opponents in a row can find a spare move."""
