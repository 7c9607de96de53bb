"""A player as a whole: profile, history, sharing, export and deletion. It has no models."""
