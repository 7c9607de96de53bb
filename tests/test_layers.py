import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_top_level_package_has_a_layer():
    """import-linter is exhaustive only inside a package."""
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    placed = {name for layer in linter["contracts"][0]["layers"] for name in layer.split(" | ")}

    assert {path.parent.name for path in ROOT.glob("*/__init__.py")} == placed
