"""Tunes the C library's memory allocator for a command that reads one picture after another."""

import ctypes

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
_LARGEST_REUSED = 32 * 2**20  # bytes


def keep_freed_memory() -> None:
    """Stop glibc returning each picture's arrays to the kernel, which costs page faults at the next."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_REUSED)
        mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_REUSED)
