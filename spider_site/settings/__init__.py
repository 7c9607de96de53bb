"""Django's settings, a module per topic. docs/operators/administration.md lists the variables."""

from spider_site.settings.accounts import *  # noqa: F403
from spider_site.settings.api import *  # noqa: F403
from spider_site.settings.core import *  # noqa: F403
from spider_site.settings.fair_play import *  # noqa: F403
from spider_site.settings.mail import *  # noqa: F403
from spider_site.settings.operations import *  # noqa: F403
from spider_site.settings.security import *  # noqa: F403
from spider_site.settings.site import *  # noqa: F403
from spider_site.settings.storage import *  # noqa: F403
