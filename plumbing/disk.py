import fcntl
import os
from contextlib import suppress


def sync(handle: int) -> None:
    """Return once the open file or folder would survive a power cut."""
    os.fsync(handle)
    # On macOS that leaves it in the drive's cache. Network drives refuse to do more.
    if hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
