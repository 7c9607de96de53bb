"""What games come to: a player's on a board or on the ladder, and the house's on the same deal."""
