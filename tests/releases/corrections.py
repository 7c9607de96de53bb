"""The kept answers that today's code changes on purpose. See docs/developers/releases.md."""

from tests.releases.answers import Correction

CORRECTIONS: list[Correction] = []
