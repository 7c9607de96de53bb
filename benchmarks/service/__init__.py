"""The whole service under load."""
