"""Prometheus metrics at /metrics, for whoever holds SPIDER_METRICS_TOKEN."""

import os
from collections.abc import Iterator
from contextlib import suppress

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from games.challenges.models import Challenge
from games.challenges.spares import DAILY_POOLS
from games.fairplay.access import open_cases
from games.fairplay.jobs import ENGINE_PLAY, GAME_CHECKS
from games.ladder.models import LadderGame
from games.reviews.models import Coaching, Review
from plumbing.jobs.queues import failed_jobs
from plumbing.lanes import LaneName, in_lane
from spider_site.background.heartbeat import worker_states
from spider_site.operations.backups import last_backup_at
from spider_site.operations.probing import in_time, try_a_write

REQUESTS = Counter("spider_requests", "Requests answered.", ["method", "route", "status"])
REQUEST_SECONDS = Histogram(
    "spider_request_seconds",
    "Time to answer, not counting the wait for a thread.",
    ["method", "route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
IN_HAND = Gauge(
    "spider_requests_in_hand", "Running, or waiting for a thread.", multiprocess_mode="livesum"
)
SHED = Counter("spider_requests_shed", "Refused as busy, or left by their clients.", ["lane"])
SOCKETS = Gauge("spider_sockets", "Open leaderboard sockets.", multiprocess_mode="livesum")


class BacklogCollector(Collector):
    """Read from the database at each scrape, so it speaks for the workers too."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up = False
        with suppress(Error):
            # First, since a database that cannot write may still be read.
            readings, workers = in_time(lambda: (self._read(), worker_states()))
            for name, meaning, value in readings:
                yield GaugeMetricFamily(f"spider_{name}", meaning, value=value)
            states = GaugeMetricFamily("spider_worker_up", "1 if it works.", labels=["worker"])
            for worker, is_well in workers.items():
                states.add_metric([worker], is_well)
            yield states
            in_time(try_a_write)
            is_up = True
        yield GaugeMetricFamily("spider_database_up", "1 if it can store a move.", value=is_up)
        backed_up = last_backup_at()
        yield GaugeMetricFamily(
            "spider_last_backup_timestamp_seconds",
            "0 if there has been none.",
            value=backed_up.timestamp() if backed_up else 0,
        )

    def _read(self) -> list[tuple[str, str, int]]:
        days = min(pool.spares.count() for pool in DAILY_POOLS)
        return [
            ("days_in_stock", "Days of proven dailies.", days),
            ("challenges_overdue", "Past their time to settle.", Challenge.objects.due().count()),
            ("reviews_waiting", "For the solver.", Review.queue.jobs.count()),
            ("coaching_waiting", "For the coach.", Coaching.queue.jobs.count()),
            (
                "games_to_assess",
                "For the fair-play signals.",
                GAME_CHECKS.jobs.filter(due_at__lte=timezone.now()).count(),
            ),
            ("games_to_examine", "For Engine play.", ENGINE_PLAY.jobs.count()),
            ("games_to_rate", "For the house.", LadderGame.objects.awaiting_house().count()),
            ("jobs_failing", "Failed, and not yet done.", failed_jobs().count()),
            ("cases_waiting", "For a reviewer.", open_cases().filter(waiting=True).count()),
        ]


def is_scraper(request: HttpRequest) -> bool:
    token, given = settings.SPIDER_METRICS_TOKEN, request.headers.get("Authorization", "")
    return bool(token) and constant_time_compare(given, f"Bearer {token}")


@in_lane(LaneName.METRICS)
@login_not_required
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not is_scraper(request):
        return HttpResponseNotFound()
    registry = CollectorRegistry()
    registry.register(BacklogCollector())
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)
