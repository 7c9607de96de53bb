from django.contrib.staticfiles.apps import StaticFilesConfig
from django.contrib.staticfiles.storage import HashedFilesMixin
from whitenoise.storage import CompressedManifestStaticFilesStorage


class UsedStaticFiles(StaticFilesConfig):
    """Each start hashes and compresses every file, so leave out the big ones that no page loads."""

    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "rest_framework", "redoc", "*.js.map"]


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):
    """Hashes the names in ES imports too, so that a browser never mixes two releases."""

    # Only in our own modules: searching Swagger UI's bundle for imports takes seconds.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("frontend/*.js", HashedFilesMixin._js_module_import_aggregation_patterns[1]),  # type: ignore[attr-defined]
    )
