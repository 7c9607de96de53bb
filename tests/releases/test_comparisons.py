"""What counts as a broken promise, and what does not."""

import pytest

from tests.releases import openapi
from tests.releases.answers import MISSING, Correction, Difference, differences
from tests.releases.kept import RELEASES


def test_a_release_is_kept():
    assert "0.1.0" in [release.name for release in RELEASES]


@pytest.mark.parametrize(
    ("today", "fields"),
    [
        ({"rows": [{"won": True, "new": 1}], "more": 2}, []),
        ({"rows": [{"won": 1}]}, ["rows.0.won"]),
        ({"rows": [{}]}, ["rows.0.won"]),
        ({"rows": []}, ["rows.length"]),
        ({"rows": None}, ["rows"]),
    ],
)
def test_an_answer_may_only_gain_fields(today, fields):
    assert [field for field, *_ in differences({"rows": [{"won": True}]}, today)] == fields


def test_a_correction_covers_one_field_of_its_releases_and_never_its_loss():
    correction = Correction(("1",), "standings/", r"body\.points", "A reason")
    changed = Difference("GET /api/v1/standings/ as ada", "body.points", 1, 2)

    assert correction.covers("1", changed)
    assert not correction.covers("2", changed)
    for other in ({"field": "body.points_won"}, {"request": "GET /"}, {"today": MISSING}):
        assert not correction.covers("1", changed._replace(**other))


@pytest.mark.parametrize(
    ("today", "broken"),
    [
        (["f", "f > a", "f > b", "f > c", "g", "g > a (required)"], []),
        (["f", "f > a (required)"], ["gone: f > b"]),
        (["f", "f > a", "f > b (required)"], ["new: f > b (required)"]),
        (["f", "f > a", "f > b", "f > c (required)"], ["new: f > c (required)"]),
    ],
)
def test_only_something_new_may_make_a_new_demand(today, broken):
    assert openapi.broken(["f", "f > a (required)", "f > b"], today) == broken
