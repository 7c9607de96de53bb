from typing import Any

from django import template
from django.conf import settings

from spider_site.background.heartbeat import failing_workers
from spider_site.operations.backups import last_backup_at

register = template.Library()


@register.inclusion_tag("admin/site_health.html")
def site_health() -> dict[str, Any]:
    return {
        "failing": failing_workers(),
        "backed_up_at": last_backup_at(),
        "nightly_backups": settings.SPIDER_BACKUPS,
    }
