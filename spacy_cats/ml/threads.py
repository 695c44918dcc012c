"""How the small networks use a CPU's cores when they predict.

Torch shares each operation among all cores, which spin until the slowest is done. Our
operations are so short that this gains nothing, and if one core is busy with other work,
it makes them tens of times slower. So each thread here works alone, on inputs of its own.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

import torch
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")


@cache
def _openmp() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="openmp")


@contextmanager
def one_core() -> Iterator[None]:
    """Holds for this thread alone, whereas `torch.set_num_threads` reaches later ones too."""
    if torch.get_num_threads() == 1:  # a thread's first such call also sets its number
        yield
        return
    with _openmp().limit(limits=1):
        yield


def side_by_side(predict: Callable[[T], R], inputs: Sequence[T], n_cores: int) -> list[R]:
    """Each input's result. On several cores, they have no gradient."""
    if min(n_cores, len(inputs)) < 2:
        return list(map(predict, inputs))

    def alone(each: T) -> R:
        with one_core(), torch.inference_mode():
            return predict(each)

    with ThreadPoolExecutor(n_cores) as pool:
        return list(pool.map(alone, inputs))
