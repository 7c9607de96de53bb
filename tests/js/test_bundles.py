import json
import subprocess
from graphlib import CycleError

import pytest

from spider_site.bundles import Bundler

FILES = {
    "a/one.js": 'import { log } from "../log.js";\nimport "./side.js";\nlog.push("one");',
    "a/side.js": 'import {\n  log,\n} from "../log.js";\nlog.push("side"); // A comment',
    "two.js": 'import { log, show } from "./log.js";\nlog.push("two");\nshow();',
    "log.js": (
        'export const log = ["log"];\n'
        "export async function show() {\n  console.log(JSON.stringify(log));\n}"
    ),
    "a/page.css": '@import "../base.css";\nb { color: red; }',
    "base.css": "/* First. */\na { color: blue; }",
}


def test_two_bundles_on_a_page_run_each_module_once_and_in_order(node):
    bundler = Bundler(FILES.__getitem__)
    page = bundler.script("a/one.js") + bundler.script("two.js")

    ran = subprocess.run([node, "-e", page], capture_output=True, text=True, check=True)

    assert json.loads(ran.stdout) == ["log", "side", "one", "two"]


def test_a_style_sheet_takes_in_its_imports():
    assert Bundler(FILES.__getitem__).style_sheet("a/page.css") == "a{color:blue}b{color:red}"


@pytest.mark.parametrize(
    "line", ["export let a = 1;", "export default 1;", 'import { a as b } from "./b.js";']
)
def test_a_form_that_would_change_its_meaning_is_refused(line):
    with pytest.raises(ValueError, match=r"a\.js: this form cannot be bundled"):
        Bundler(lambda name: line).script("a.js")


def test_a_cycle_is_refused():
    files = {"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'}
    with pytest.raises(CycleError):
        Bundler(files.__getitem__).script("a.js")
