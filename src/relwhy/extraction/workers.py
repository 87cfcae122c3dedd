"""Processes to hand work to: this machine's cores, or a Dask cluster."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, NamedTuple

from relwhy.errors import InputError, require

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


class Workers(NamedTuple):
    """`submit` takes a function without arguments and returns its future."""

    submit: Callable[[Callable[[], Any]], Any]
    size: Callable[[], int]


@contextmanager
def local_cores(limit: int | None) -> Iterator[Workers]:
    import loky

    cores = loky.cpu_count()  # Within a container's quota, since each worker takes memory.
    count = min(limit or cores, cores)
    pool = loky.ProcessPoolExecutor(count, initializer=_end_with, initargs=(os.getpid(),), env=_ONE_THREAD)
    try:
        yield Workers(pool.submit, lambda: count)
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    require("cluster", "distributed")
    from distributed import Client

    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. Give its address, as in tcp://host:8786.") from error

    @lru_cache(maxsize=1)
    def count_at(second: int) -> int:
        """Workers come and go, so the scheduler is asked again each second."""
        return max(sum(client.nthreads().values()), 1)

    with client:
        yield Workers(partial(client.submit, pure=False), lambda: count_at(int(time.monotonic())))


def _end_with(parent: int) -> None:
    """A worker must not outlive a command that was killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
