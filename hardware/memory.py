"""Keeping glibc from hoarding the memory of pictures that have been freed. Elsewhere this does nothing."""

import ctypes
import sys
from functools import cache

_M_ARENA_MAX = -8  # from malloc.h


def share_one_heap() -> None:
    """Each reconnection's thread would get a heap of its own, and leave pictures' worth of it behind."""
    if glibc := _glibc():
        glibc.mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    if glibc := _glibc():
        glibc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
