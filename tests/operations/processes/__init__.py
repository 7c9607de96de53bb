"""Real commands on servers of their own, so it makes no difference which database pytest has."""
