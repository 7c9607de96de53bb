"""Signals: pure functions over a game's log. They know nothing of Django, cases or verdicts."""
