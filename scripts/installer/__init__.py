"""Installs what the scripts need. It runs before .venv exists, on the standard library alone."""
