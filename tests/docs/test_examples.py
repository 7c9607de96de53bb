"""The manual's examples work as written. A page's blocks run in order, in one folder."""

import doctest
import json
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class

from tests.docs.manual import PAGES, blocks, inline_code, name_of
from tests.harness.processes import SPIDER, environment
from tests.harness.skipping import need

SHELL = ("sh", "console")
PYTHON = ("python", "pycon")
OTHERS = ("js", "json", "text")
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE

# The manual's addresses. Each is replaced by that of a throwaway server.
SITE = "http://127.0.0.1:8000"
DATABASE = "postgres://spider:password@127.0.0.1/spider"
# Printed in links, and never called.
PUBLIC_URL = "https://spider.example.org"

# With deals in stock, the site need not wait for the solver.
STOCK = "from tests.stock import stock; stock()"

END_OF_STEP = "\x1e"
SPIDER_COMMAND = re.compile(r"(?:\bspider (?!help\b)([a-z_]+)|scripts/(serve))([^|>#;&\n]*)")


def pages_that_run(languages):
    pages = [page for page in PAGES if any(block.is_run for block in blocks(page, *languages))]
    return pytest.mark.parametrize("page", pages, ids=name_of)


@pytest.fixture(scope="module")
def running_site(migrated_site, tmp_path_factory):
    """The address and the data folder of a new site."""
    for program in ("curl", "jq"):
        need(shutil.which(program), program)
    site = migrated_site(tmp_path_factory.mktemp("site"))
    site.shell(STOCK)
    with site.serving():
        yield site.address, site.folder


def stopped_copy(data_dir, folder):
    folder.mkdir()
    with (
        closing(sqlite3.connect(data_dir / "spider.sqlite3")) as running,
        closing(sqlite3.connect(folder / "spider.sqlite3")) as copy,
    ):
        running.backup(copy)
    return folder


def run_in_shell(block, folder, data_dir, addresses):
    script = "".join(f"{command}\nprintf '{END_OF_STEP}'\n" for command, _ in block.steps())
    for address in re.findall(r"\w+://\S+", script):
        assert address.startswith((*addresses, PUBLIC_URL)), f"{address} is not the tests' own"
    for shown, real in addresses.items():
        script = script.replace(shown, real)
    path = f"{Path(SPIDER).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=folder,
        env=environment(data_dir, PATH=path, no_proxy="*"),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, f"line {block.line}:\n{result.stdout}{result.stderr}"
    *outputs, _ = result.stdout.split(END_OF_STEP)
    for (command, shown), output in zip(block.steps(), outputs, strict=True):
        is_as_shown = doctest.OutputChecker().check_output(shown, output, LOOSELY)
        assert is_as_shown, f"line {block.line}: {command}\nprinted: {output}"


@pages_that_run(SHELL)
@pytest.mark.slow
def test_shell_examples(page, running_site, tmp_path, request):
    address, data_dir = running_site
    for block in blocks(page, *SHELL):
        if block.is_run and DATABASE in block.text:
            url = request.getfixturevalue("new_database")()
            stopped = stopped_copy(data_dir, tmp_path / "stopped")
            run_in_shell(block, tmp_path, stopped, {DATABASE: url})
        elif block.is_run:
            run_in_shell(block, tmp_path, data_dir, {SITE: address})


@pages_that_run(PYTHON)
def test_python_examples(page):
    names = {}
    for block in blocks(page, *PYTHON):
        if block.language == "python":
            exec(block.text, names)
            continue
        session = doctest.DocTestParser().get_doctest(block.text, names, "", page, block.line)
        failed, tried = doctest.DocTestRunner(optionflags=LOOSELY).run(session, clear_globs=False)
        assert (failed, bool(tried)) == (0, True)
        names = session.globs


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_block_is_well_formed(page):
    for block in blocks(page):
        assert block.language in SHELL + PYTHON + OTHERS, f"line {block.line}: which language?"
        assert block.is_run or block.language in SHELL, f"line {block.line}: this can be run"
        if block.language == "json":
            json.loads(block.text)
        elif block.language in SHELL:
            script = "\n".join(command for command, _ in block.steps())
            result = subprocess.run(["bash", "-n"], input=script, capture_output=True, text=True)
            assert (result.returncode, result.stderr) == (0, ""), f"line {block.line}"


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_commands_and_flags_named_are_real(page):
    commands = [command for block in blocks(page, *SHELL) for command, _ in block.steps()]
    text = "\n".join(commands + inline_code(page)).replace("\\\n", "")
    for name, serve, arguments in SPIDER_COMMAND.findall(text):
        name = name or serve
        assert name in get_commands()
        usage = (
            load_command_class(get_commands()[name], name).create_parser("", name).format_usage()
        )
        assert set(flags_in(arguments)) <= set(flags_in(usage)), name


def flags_in(text):
    return re.findall(r"(?<![\w-])--?[a-z][\w-]*", text)
