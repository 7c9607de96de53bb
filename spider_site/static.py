from whitenoise.storage import CompressedManifestStaticFilesStorage


class ModuleAwareStorage(CompressedManifestStaticFilesStorage):
    """Hashes the names in ES imports too, so that a browser never mixes two releases."""

    support_js_module_import_aggregation = True
