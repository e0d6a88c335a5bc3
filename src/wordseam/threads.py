"""Maps a function over a stream on several threads, lazily and in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from wordseam.errors import WordseamError

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

LARGE_BLOCK_BYTES = 1 << 23


def check_workers(workers: int) -> None:
    if workers < 1:
        raise WordseamError(f"workers is {workers}; give 1 or more")


def keep_freed_memory() -> None:
    """glibc hands each job's arrays back to the system, until it has seen a larger block freed.

    Getting them again would take a fifth of a stream's time.
    """
    np.empty(LARGE_BLOCK_BYTES, np.uint8)


@contextmanager
def threaded_map(workers: int) -> Iterator[Mapper]:
    """Like `map`. Several such maps, one feeding the next, share the threads."""
    check_workers(workers)
    keep_freed_memory()
    if workers == 1:
        yield map
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    def run(work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        pending: deque[Future[Any]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    pool = ThreadPoolExecutor(workers)
    try:
        yield run
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
