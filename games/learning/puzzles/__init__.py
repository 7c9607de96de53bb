"""Making and judging puzzles. Nothing here uses the database."""
