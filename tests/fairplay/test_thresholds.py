from dataclasses import fields
from pathlib import Path

import pytest

from games.fairplay.signals.thresholds import VERSION, Thresholds


def test_nothing_set_means_the_defaults():
    assert Thresholds.parse(" ") == Thresholds()
    assert Thresholds().version == f"v{VERSION}"


def test_overrides_are_read_and_show_in_the_version():
    thresholds = Thresholds.parse(" pace_seconds = 0.2, copied_moves=60,")
    assert thresholds == Thresholds(pace_seconds=0.2, copied_moves=60)
    assert thresholds.version == f"v{VERSION}, pace_seconds=0.2, copied_moves=60"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("speed=1", "'speed' is not one of"),
        ("foresight", "needs a number"),
        ("foresight=high", "needs a number"),
        ("foresight=0", "above 0"),
        ("foresight=nan", "above 0"),
    ],
)
def test_a_wrong_setting_names_its_fault(text, fault):
    with pytest.raises(ValueError, match=fault):
        Thresholds.parse(text)


@pytest.mark.parametrize("threshold", fields(Thresholds), ids=lambda field: field.name)
def test_the_manual_gives_each_default(threshold):
    manual = (Path(__file__).parents[2] / "docs/operators/signals.md").read_text()
    assert f"| `{threshold.name}` | {threshold.default:g} |" in manual
