"""Make glibc return freed picture buffers to the system, with `mallopt` and `malloc_trim`.

With another C library these functions do nothing.
"""

import ctypes
import sys
from functools import cache

_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Allow one malloc arena. Otherwise each camera thread gets its own, which keeps freed pictures."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
