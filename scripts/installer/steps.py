"""Running an installation's steps, one installation at a time, and remembering what is done."""

import fcntl
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


class SetupError(Exception):
    pass


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def run(*command: str | Path) -> bool:
    # Children inherit the lock, so one that outlives a killed installer still keeps others out.
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, close_fds=False)
    return done.returncode == 0


def succeeds(*command: str | Path) -> bool:
    """Asks a program a question, quietly."""
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """The system drops this lock when its holders die, so it is never left stale."""
    lock = os.open(ROOT / "scripts", os.O_RDONLY)
    os.set_inheritable(lock, True)
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        say("Waiting for another script's set-up to finish...")
        fcntl.flock(lock, fcntl.LOCK_EX)
    try:
        yield
    finally:
        # Not just closed: a daemon started by apt may hold a copy for ever.
        fcntl.flock(lock, fcntl.LOCK_UN)
        os.close(lock)


class Stamp:
    """A file that says an installation finished, from the present version of its sources."""

    def __init__(self, path: Path, *sources: str) -> None:
        self.path = path
        digest = sha256(b"".join((ROOT / source).read_bytes() for source in sources))
        self.content = digest.hexdigest().encode()

    def is_current(self) -> bool:
        return self.path.exists() and self.path.read_bytes() == self.content

    def write(self) -> None:
        self.path.write_bytes(self.content)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
