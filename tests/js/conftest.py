import shutil

import pytest

from tests.harness.skipping import need


@pytest.fixture(scope="session")
def node():
    return need(shutil.which("node"), "Node")
