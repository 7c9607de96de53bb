import os
import shutil

import pytest


@pytest.fixture(scope="session")
def node():
    path = shutil.which("node")
    if not path:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Node is not installed")
    return path
