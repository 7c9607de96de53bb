"""Running a script of a test's own in place of a page's."""

from pathlib import Path

from django.contrib.staticfiles.finders import find

from spider_site.bundles import Bundler


def replace_script(page, name, source):
    """It is bundled as the real one is, so its imports must start their lines."""
    bundler = Bundler(lambda file: source if file == name else Path(find(file)).read_text())
    script = {"body": bundler.script(name), "content_type": "text/javascript"}
    page.route(f"**/{name}", lambda route: route.fulfill(**script))
