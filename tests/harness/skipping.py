"""What a test does when this machine lacks a program."""

import os

import pytest


def need(found, what):
    """Returns `found`. Without it the test is skipped, or under CI fails."""
    if not found:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"{what} is not installed: run scripts/test")
    return found
