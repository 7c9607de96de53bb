"""All that these tests know of Spider's insides. After a rename, mend this file and no other.

`internals.py FILE` stocks a site with the proven deals in FILE.
"""

import json
import os
import sys
from pathlib import Path

import django

PACKAGES = ("accounts", "frontend", "games", "plumbing", "spider_site")
SETTINGS = "spider_site.settings"
# Spider's, but not promised: only its own processes and pages use them.
PRIVATE_COMMANDS = {"web"}
PRIVATE_CODES = {"cannot_judge"}


def set_up():
    os.environ["DJANGO_SETTINGS_MODULE"] = SETTINGS
    django.setup()


def stock(deals):
    from games.challenges.actions.hosting import add_spare
    from games.challenges.spares import SparePool
    from games.engine import Rules

    for deal in deals:
        pool = SparePool(Rules(deal["rules"]), deal["suits"], deal["for_dailies"])
        add_spare(pool, deal["seed"], deal["line"])


if __name__ == "__main__":
    set_up()
    stock(json.loads(Path(sys.argv[1]).read_text()))
