"""Starts a new topic model from what fits of a shipped one."""

from collections.abc import Iterable
from itertools import islice

import torch
from thinc.api import Model, xp2torch

from ...core import groups
from ...core.errors import CatsError
from ...core.layers.torch_layer import shim_of
from ...core.weights import storage
from ...core.weights.shipped import shipped_folder
from ...core.words import Passages
from ..encoders import columns_of
from ..encoders.adapted import standardise
from ..networks.sentences import Adapter, StaticSentences
from ..networks.snippets import SnippetNetwork

_N_TEXTS = 2500
_RIDGE = 3000


def imitate(model: Model, name: str, texts: Iterable[Passages]) -> None:
    """A static encoder takes over the shipped tables, and the network learns from scratch.

    A head takes over the shipped network, and its encoder's map is fitted to the shipped vectors.
    """
    encoder = model.layers[0]
    adapter = shim_of(encoder).module if encoder.shims else None
    if isinstance(adapter, StaticSentences):
        _copy(_shipped(name).layers[0], encoder, name)
        return
    if not isinstance(adapter, Adapter) or not isinstance(adapter.map, torch.nn.Linear):
        raise CatsError(
            "imitate needs spacy_cats.AdaptedSentences.v1 as the model's encoder, with the "
            "widths of the model to imitate."
        )
    if name in ("auto", "en") and isinstance(shim_of(model).module, SnippetNetwork):
        name = "en_v1"  # the en that has such a network
    teacher = _shipped(name)
    _copy(teacher, model, name)
    sample, source = [text for text in islice(texts, _N_TEXTS) if text.ranges], teacher.layers[0]
    inputs = standardise(encoder, sample).cpu()
    targets = columns_of(source).dense(xp2torch(source.predict(sample))).cpu()
    ridge = _RIDGE * torch.eye(inputs.shape[1])
    weight = torch.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ targets)
    adapter.map.load_state_dict({"weight": weight.T, "bias": targets.mean(0)})


def _shipped(name: str) -> Model:
    teacher = storage.load(shipped_folder(groups.SEGMENTS, name, "en"))
    if not teacher.shims:
        raise CatsError(
            f'{name} is a blend of models, so it has no one network to imitate. Set imitate = "en".'
        )
    return teacher


def _copy(source: Model, target: Model, name: str) -> None:
    try:
        shim_of(target).module.load_state_dict(shim_of(source).module.state_dict())
    except RuntimeError as error:
        raise CatsError(
            f"The model to imitate has other sizes. Copy them from {name}'s manifest. {error}"
        ) from None
