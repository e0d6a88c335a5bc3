"""Maps a function over a stream on several threads, lazily and in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from wordseam.errors import WordseamError

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def check_workers(workers: int) -> None:
    if workers < 1:
        raise WordseamError(f"workers is {workers}; give 1 or more")


@contextmanager
def threaded_map(workers: int) -> Iterator[Mapper]:
    """Like `map`. Several such maps, one feeding the next, share the threads."""
    check_workers(workers)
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
