import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import spacy
import torch
from thinc.api import NumpyOps, get_current_ops, set_current_ops

from spacy_cats.ml.device import Device


class OtherOps(NumpyOps):
    """Stands in for a GPU."""


def test_a_servers_thread_loads_the_weights_on_the_pipes_device():
    before = get_current_ops()
    set_current_ops(OtherOps())
    try:
        nlp = spacy.blank("en")
        pipe = nlp.add_pipe("edu_segmenter")
    finally:
        set_current_ops(before)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(nlp, "It works.").result()._.edus
        assert not isinstance(pool.submit(get_current_ops).result(), OtherOps)
    assert all(isinstance(layer.ops, OtherOps) for layer in pipe.model.walk())


def test_a_spawned_worker_takes_one_thread():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(torch.set_num_threads, 2).result()
        pool.submit(Device().limit_threads).result()
        assert pool.submit(torch.get_num_threads).result() == 1
