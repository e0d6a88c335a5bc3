"""Runs independent jobs in several processes, here or on a Dask cluster."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs, parallel_config

from wordseam.errors import WordseamError, require

CONNECTION_SECONDS = 10
IS_CLUSTERED = ContextVar("is_clustered", default=False)


@contextmanager
def on_cluster(scheduler: str | None) -> Iterator[None]:
    """Within it, jobs go to the Dask scheduler at this address, if one is given."""
    if scheduler is None:
        yield
        return
    distributed = require("distributed", extra="dask")
    try:
        client = distributed.Client(scheduler, timeout=CONNECTION_SECONDS)
    except (OSError, ValueError) as error:
        raise WordseamError(
            f"no Dask scheduler answers at {scheduler!r}; give its address like tcp://HOST:8786"
        ) from error
    before = IS_CLUSTERED.set(True)
    try:
        with client, parallel_config("dask", n_jobs=-1):
            yield
    finally:
        IS_CLUSTERED.reset(before)


def run_jobs(
    work: Callable[..., Any],
    jobs: Sequence[tuple[Any, ...]],
    workers: int = -1,
    progress: Callable[[float], None] = lambda share_done: None,
) -> Iterator[Any]:
    """The results as they come. `workers` counts local processes; -1 is one for each core."""
    # joblib renews a worker that has grown, and warns although no job is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
    # Given no number, joblib uses the whole cluster.
    count = None if IS_CLUSTERED.get() else min(effective_n_jobs(workers), len(jobs)) or 1
    run = Parallel(count, batch_size=1, return_as="generator_unordered")
    for done, result in enumerate(run(delayed(work)(*job) for job in jobs), 1):
        progress(done / len(jobs))
        yield result
