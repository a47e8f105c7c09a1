"""Pause the garbage collector while many objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def in_bulk() -> Iterator[None]:
    """Hold the garbage collector off, or it walks the growing pile again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            first, second, _ = gc.get_threshold()
            if 0 < first * second < gc.get_count()[0]:
                gc.collect(1)  # once for both young generations, or the second is a hitch in play
            gc.enable()
