"""Keeps a long run's memory flat."""

import ctypes
import platform
from itertools import count

_LIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_EVERY = 16
_calls = count(1)


def release_free_memory() -> None:
    """Every few calls, hands freed memory back to the system.

    glibc fails to reuse the holes that torch's aligned blocks of ever-changing
    sizes leave in its heap. Without this, training grows by tens of MB a step.
    """
    if _LIBC and next(_calls) % _EVERY == 0:
        _LIBC.malloc_trim(0)
