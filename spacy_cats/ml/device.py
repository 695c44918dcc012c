"""Where a pipe computes, whichever thread or process calls it."""

import multiprocessing
import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from thinc.api import get_current_ops, get_torch_default_device, set_current_ops

_FIRST_PROCESS = os.getpid()


class Device:
    """The device that was current when this was made. Thinc's and CUDA's are per thread."""

    def __init__(self) -> None:
        self._ops, device = get_current_ops(), get_torch_default_device()
        self._cuda_index = device.index if device.type == "cuda" else -1
        self._process = _FIRST_PROCESS

    @contextmanager
    def used(self) -> Iterator[None]:
        before = get_current_ops()
        set_current_ops(self._ops)
        try:
            with torch.cuda.device(self._cuda_index):
                yield
        finally:
            set_current_ops(before)

    def limit_threads(self) -> None:
        """Gives a worker process one thread.

        The parent's thread pool hangs a forked worker. Spawned ones, which get the pipe
        in a pickle, would each take every core.
        """
        forked = os.getpid() != _FIRST_PROCESS
        spawned = os.getpid() != self._process and multiprocessing.parent_process()
        if (forked or spawned) and torch.get_num_threads() > 1:
            torch.set_num_threads(1)
