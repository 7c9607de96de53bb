"""What every page must pass."""

from pathlib import Path

from tests.harness.skipping import need

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def watch_console(page):
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))


def assert_accessible(page, *only):
    """By every rule, or only by those named."""
    # Evaluated and not added as a script tag, which the site's CSP would refuse.
    if not page.evaluate("'axe' in window"):
        need(AXE.exists(), "axe-core")
        page.evaluate(AXE.read_text())
    options = {"preload": False, "resultTypes": ["violations"]}
    options |= {"runOnly": list(only)} if only else {}
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    assert {v["id"]: [node["html"] for node in v["nodes"]] for v in violations} == {}


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
