"""`internals.py FILE` stocks a site with the proven deals in FILE. No command does that."""

import json
import os
import sys
from pathlib import Path

import django


def stock(deals):
    from games.challenges.actions.hosting import add_spare
    from games.challenges.spares import SparePool
    from games.engine import Rules

    for deal in deals:
        pool = SparePool(Rules(deal["rules"]), deal["suits"], deal["for_dailies"])
        add_spare(pool, deal["seed"], deal["line"])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "spider_site.settings"
    django.setup()
    stock(json.loads(Path(sys.argv[1]).read_text()))
