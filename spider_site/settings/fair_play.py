"""The thresholds of the fair-play signals."""

from django.core.exceptions import ImproperlyConfigured

from games.fairplay.signals.thresholds import Thresholds
from spider_site.settings import environment

try:
    SPIDER_FAIR_PLAY = Thresholds.parse(environment.text("SPIDER_FAIR_PLAY"))
except ValueError as error:
    raise ImproperlyConfigured(f"SPIDER_FAIR_PLAY: {error}.") from None
