"""Which threads a call runs on."""

import operator
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ._native import Pool, processors

_MOST = processors()
_default = _MOST

# Pools by process and size. A child of `fork` has none of its parent's threads, and so makes its own.
_shared: dict[tuple[int, int], Pool] = {}
_local = threading.local()


def at_least(least: int, name: str, value: Any) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def set_threads(threads: int | None) -> None:
    """Limits the threads of each call that has no `threads=`. None stands for one on each processor."""
    global _default
    _default = _MOST if threads is None else min(at_least(1, "threads", threads), _MOST)


def get_threads() -> int:
    """How many threads a call uses if it has no `threads=`."""
    return _default


@contextmanager
def pool(threads: int | None) -> Iterator[Pool]:
    """A pool of that size."""
    size = _default if threads is None else min(at_least(1, "threads", threads), _MOST)
    # Callers that each ask for a few threads must not wait for one another.
    pools = _shared if size == _MOST > 1 else vars(_local).setdefault("pools", {})
    key = (os.getpid(), size)
    found = pools.get(key)
    if found is None:
        pools.clear()
        found = pools[key] = Pool(size)
    try:
        yield found
    except BaseException:
        # After a signal, it may still be busy with work that nobody waits for.
        pools.clear()
        raise
