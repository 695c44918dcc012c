"""Hands jobs to workers in batches, in this process or in several."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from multiprocessing.connection import wait
from typing import Any

from ..errors import CatsError
from .segment_job import Job
from .segment_settings import Settings
from .segment_worker import Result, Worker

_BATCH_BYTES, _BATCH_JOBS = 100_000, 128
_child_worker = cache(Worker)


def _batches(jobs: Iterable[Job]) -> Iterator[list[Job]]:
    batch, size = [], 0
    for job in jobs:
        batch.append(job)
        size += job.size
        if size >= _BATCH_BYTES or len(batch) >= _BATCH_JOBS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _start_child(lifeline: Any) -> None:
    """The child lives as long as the parent holds the other end of `lifeline` open."""

    def watch() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    threading.Thread(target=watch, daemon=True).start()


def _run_in_child(settings: Settings, n_threads: int, jobs: list[Job]) -> list[Result]:
    import torch

    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    torch.set_num_threads(n_threads)
    return _child_worker(settings).run(jobs)


def results(
    jobs: Iterable[Job], settings: Settings, n_workers: int
) -> Generator[Result, None, None]:
    """In input order. The workers share the cores out, and only a few batches wait."""
    if n_workers == 1:
        worker = Worker(settings)
        for batch in _batches(jobs):
            yield from worker.run(batch)
        return
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    n_workers = min(n_workers, cores)
    waiting: deque[Future[list[Result]]] = deque()
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with held, ProcessPoolExecutor(n_workers, context, _start_child, (lifeline,)) as pool:
        try:
            for batch in _batches(jobs):
                waiting.append(pool.submit(_run_in_child, settings, cores // n_workers, batch))
                if len(waiting) > 2 * n_workers:
                    yield from waiting.popleft().result()
            for future in waiting:
                yield from future.result()
        except BrokenProcessPool:
            raise CatsError(
                "A worker was killed, perhaps for want of memory. Try fewer --workers."
            ) from None
        except BaseException:
            held.close()  # or the pool would first finish every batch that it was given
            raise
