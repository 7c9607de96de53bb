"""Which of `scripts/test`'s two passes runs a test, and how soon."""

import pytest

BROWSER_FIXTURES = {"browser", "window"}
# These start many processes. Run last, one of them would keep a core waiting.
SLOWEST_FIRST = ("simulation", "faults", "releases", "operations", "docs", "browser")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    # Before `-m` chooses among them.
    for item in items:
        for name in _passes(item):
            item.add_marker(name)
    yield
    # After pytest-django has sorted them.
    items.sort(key=_turn)


def _passes(item):
    """Besides `sqlite`, if the test has that marker already."""
    fixtures, asked = set(item.fixturenames), item.get_closest_marker("django_db")
    if _folder(item) == "faults":
        return ["postgres"]
    if fixtures & BROWSER_FIXTURES:
        return ["sqlite"]
    # It commits, and each database has its own locks.
    if "transactional_db" in fixtures or (asked and asked.kwargs.get("transaction")):
        return ["sqlite", "postgres"]
    return ["postgres"] if asked or "db" in fixtures else ["sqlite"]


def _turn(item):
    folder = _folder(item)
    return SLOWEST_FIRST.index(folder) if folder in SLOWEST_FIRST else len(SLOWEST_FIRST)


def _folder(item):
    return item.path.relative_to(item.config.rootpath / "tests").parts[0]
