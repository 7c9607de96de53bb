"""Small mechanisms that every layer may use. They know nothing of the game."""
