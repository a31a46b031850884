"""Control what glibc does with freed picture buffers, through `mallopt` and `malloc_trim`.

With another C library these functions do nothing.
"""

import ctypes
import sys
from functools import cache

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h
_LARGEST_REUSED = 32 * 2**20  # bytes


def share_one_heap() -> None:
    """Allow one malloc arena. Otherwise each camera thread gets its own, which keeps freed pictures."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def keep_freed_memory() -> None:
    """For reading many pictures in a row. Otherwise each one's arrays go back to the kernel, at a cost."""
    if glibc := _glibc():
        glibc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
        glibc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_REUSED)


def release_free_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
