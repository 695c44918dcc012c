"""Starts a new topic model from what fits of a shipped one."""

from collections.abc import Iterable
from itertools import islice

import torch
from thinc.api import Model, xp2torch
from torch import Tensor, nn

from .. import groups
from ..errors import CatsError
from ..ml.torch_layer import shim_of
from ..pipeline import storage
from ..pipeline.shipped import shipped_folder
from ..text.words import Passages
from .encoders import columns_of
from .encoders.adapted import standardise
from .encoders.joined_network import Joiner
from .encoders.networks import Adapter, StaticSentences
from .snippets.network import SnippetNetwork

_N_TEXTS = 2500
_N_SENTENCES = 80_000  # after which no further text is read
_RIDGE = 3000


def imitate(model: Model, name: str, texts: Iterable[Passages]) -> None:
    """A static encoder takes over the shipped tables, and its network learns from scratch.

    A head takes over the shipped network, and its encoder is fitted to the shipped vectors.
    """
    encoder = model.layers[0]
    module = shim_of(encoder).module if encoder.shims else None
    if isinstance(module, StaticSentences):
        _copy(shim_of(_shipped(name).layers[0]).module.state_dict(), module, name)
        return
    mapped = isinstance(module, Adapter) and isinstance(module.map, nn.Linear)
    if not (mapped or isinstance(module, Joiner)):
        raise CatsError(
            "imitate needs spacy_cats.AdaptedSentences.v1, JoinedSentences.v1 or "
            "StaticSentences.v1 as the model's encoder, with the widths of the model to imitate."
        )
    network = shim_of(model).module
    if name in ("auto", "en") and isinstance(network, SnippetNetwork):
        name = "en_v1"  # the en that has such a network
    teacher = _shipped(name)
    _copy(shim_of(teacher).module.state_dict(), network, name)
    sample, source = _sample(texts), teacher.layers[0]
    inputs = standardise(encoder, sample).cpu()
    targets = columns_of(source).dense(xp2torch(source.predict(sample))).cpu()
    if isinstance(module, Joiner):
        tables = shim_of(source).module.state_dict()
        content = tables["topics"].square().mean(1, keepdim=True)
        _copy({"topics": content, "forms": tables["forms"]}, module.static, name)
        _fit(module.to_topic, inputs, targets)
    else:
        _fit(shim_of(encoder).module.get_submodule("map"), inputs, targets)


def _shipped(name: str) -> Model:
    return storage.load(shipped_folder(groups.SEGMENTS, name, "en"))


def _copy(state: dict[str, Tensor], target: nn.Module, name: str) -> None:
    try:
        target.load_state_dict(state)
    except RuntimeError as error:
        raise CatsError(
            f"The model to imitate has other sizes. Copy them from {name}'s manifest. {error}"
        ) from None


def _sample(texts: Iterable[Passages]) -> list[Passages]:
    sample, size = [], 0
    for text in islice(texts, _N_TEXTS):
        sample += [text] * bool(text.ranges)
        if (size := size + len(text.ranges)) > _N_SENTENCES:
            break
    return sample


def _fit(linear: nn.Module, inputs: Tensor, targets: Tensor) -> None:
    """Ridge regression, from the first columns of `inputs` to the first of `targets`."""
    n_outputs, n_inputs = linear.get_parameter("weight").shape
    inputs, targets = inputs[:, :n_inputs], targets[:, :n_outputs]
    weight = torch.linalg.solve(
        inputs.T @ inputs + _RIDGE * torch.eye(n_inputs), inputs.T @ targets
    )
    linear.load_state_dict({"weight": weight.T, "bias": targets.mean(0)})
