"""`pip install .` ignores the locks, so pyproject.toml must itself keep out untested releases."""

import re
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.test_shape import ROOT, sources

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
REQUIRED = {each.name: each for each in map(Requirement, PROJECT["project"]["dependencies"])}


def test_each_lower_bound_is_the_release_that_is_tested():
    lock = (ROOT / "requirements/base.txt").read_text()
    tested = {
        name: [min(re.findall(rf"^{name}==(\S+)", lock, re.MULTILINE), key=Version)]
        for name in REQUIRED
    }
    bounds = {
        name: [bound.version for bound in each.specifier if bound.operator == ">="]
        for name, each in REQUIRED.items()
    }

    assert bounds == tested


def test_each_package_that_the_site_imports_has_a_bound():
    ours = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    code = "\n".join(text for _, text in sources(*ours))
    modules = set(re.findall(r"^\s*(?:from|import) (\w+)", code, re.MULTILINE)) - set(ours)
    providers = packages_distributions()
    imported = {canonicalize_name(name) for each in modules for name in providers.get(each, ())}

    assert "django" in imported
    assert imported - set(REQUIRED) == set()
