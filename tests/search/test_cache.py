"""The compile cache after a power cut."""

import os
import subprocess
import sys

# Small, so that it compiles in a moment. It says whether it was loaded or compiled.
PROGRAM = """
from games.search.jit import kernel

def double(number):
    return 2 * number

double.__module__ = "games.solver"
double = kernel(double)
print(double(21), "loaded" if double.stats.cache_hits else "compiled")
"""


def empty(content):
    return b""


def with_a_hole(content):
    middle = len(content) // 2
    return content[:middle] + bytes(200) + content[middle + 200 :]


def test_damaged_files_are_compiled_again_and_then_kept(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)

    def run():
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, tmp_path / "program.py"]
        return subprocess.check_output(command, env=variables, text=True).strip()

    assert run() == "42 compiled"
    for ending, damage in (("nbi", empty), ("nbc", with_a_hole)):
        [file] = (tmp_path / "cache").rglob(f"*double*.{ending}")
        file.write_bytes(damage(file.read_bytes()))
        assert run() == "42 compiled"
    assert run() == "42 loaded"
