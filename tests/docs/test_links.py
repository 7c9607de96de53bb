import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.manual import PAGES, ROOT, anchors, links, name_of


def target_of(page, link):
    path = unquote(urlsplit(link).path)
    return (page.parent / path).resolve() if path else page


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_relative_links_resolve(page):
    for link in links(page):
        parts, target = urlsplit(link), target_of(page, link)
        if not parts.scheme:
            assert target.exists(), link
            assert not parts.fragment or parts.fragment in anchors(target), link


def test_the_readme_lists_every_page():
    readme, *others = PAGES
    assert set(others) - {target_of(readme, link) for link in links(readme)} == set()


def test_the_pages_that_the_source_names_exist():
    python = [
        file for package in ROOT.glob("*/__init__.py") for file in package.parent.rglob("*.py")
    ]
    files = [ROOT / "docker-compose.yml", *ROOT.glob("deploy/*"), *python]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert named
    assert named - set(map(name_of, PAGES)) == set()
