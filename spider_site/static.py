from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from whitenoise.storage import CompressedManifestStaticFilesStorage

from frontend.catalogues import TABLE_SCRIPT, catalogue_scripts, translated_languages
from spider_site.bundles import Bundler

Sources = dict[str, tuple[Storage, str]]


class UsedStaticFiles(StaticFilesConfig):
    """Each start hashes and compresses every file, so leave out the big ones that no page loads."""

    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "rest_framework", "redoc", "*.js.map"]


class BundlingStorage(StaticFilesStorage):
    """Collects each of our scripts and style sheets as a bundle, and adds the scripts' words."""

    def post_process(self, paths: Sources, **options: Any) -> Iterator[Any]:
        def read(name: str) -> str:
            storage, path = paths[name]
            return Path(storage.path(path)).read_text("utf-8")

        bundler, bundled = Bundler(read), {}
        for name in paths:
            if name.startswith("frontend/") and name.endswith((".js", ".css")):
                bundle = bundler.script if name.endswith(".js") else bundler.style_sheet
                Path(self.path(name)).write_text(bundle(name), "utf-8")
                bundled[name] = (self, name)
        table = Path(self.path(TABLE_SCRIPT)).read_text("utf-8")
        for language in translated_languages():
            for name, script in catalogue_scripts(language, table).items():
                self.delete(name)
                self.save(name, ContentFile(script.encode()))
                bundled[name] = (self, name)
        if process_further := getattr(super(), "post_process", None):
            yield from process_further(paths | bundled, **options)


class ReleaseStorage(BundlingStorage, CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also puts a hash in each name, so that a browser never mixes two releases."""
