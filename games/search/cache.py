"""Keeps compiled functions on disk, and compiles again any whose files are damaged.

numba does not sync its files, so a power cut can leave them empty or with holes. By itself it would
then fail at every start, or run whatever the holes hold.
"""

import pickle
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache, IndexDataCacheFile


class _CheckedFiles(IndexDataCacheFile):  # type: ignore[misc]
    def _save_data(self, name: str, data: Any) -> None:
        with self._open_for_write(self._data_path(name)) as file:
            # For zlib's checksum, more than for the size.
            file.write(zlib.compress(self._dump(data), level=1))

    def _load_data(self, name: str) -> Any:
        return pickle.loads(zlib.decompress(Path(self._data_path(name)).read_bytes()))


class CheckedCache(FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file.__class__ = _CheckedFiles

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # Damaged pickles raise nearly anything.
            with suppress(OSError):
                Path(self._cache_file._index_path).unlink()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        # On a full disk, the function is still good for this process.
        with suppress(OSError):
            super().save_overload(sig, data)
