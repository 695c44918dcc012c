"""CATS.v2, which has a second output for starts, and its own way from probabilities to scores."""

from functools import partial
from inspect import Signature, signature
from typing import Any

import numpy as np
from thinc.api import Model
from torch import nn

from ...errors import check_shares
from ...ml.torch_layer import shim_of
from ..cuts import chances
from ..document.model import DocumentModel, Sections, build_document_cats
from ..document.network import MAIN, START
from ..model import Text

_LEAST = 0.02  # a sentence under this is no peak
_MOST, _GAIN = 0.7, 3.0  # what a peak's score nears, and at what rate
_MAIN_CAUTION = 0.85
_KEPT = 0.3  # of what is taken from a sentence


def build_two_outputs(
    encoder: Model,
    *,
    gather: float = 0.35,
    pk_weight: float = 0.4,
    pk_share: float = 0.3,
    **settings: Any,
) -> DocumentModel:
    """The second output makes up `pk_share` of a score. It learns as the first does.

    `pk_weight` stands only in saved pipelines.
    """
    check_shares(gather=gather, pk_share=pk_share)
    model = build_document_cats(encoder, **settings)
    network: Any = shim_of(model).module
    network.outputs = nn.Linear(network.outputs.in_features, network.outputs.out_features + 1)
    nn.init.constant_(network.outputs.bias, -2.5)
    model.sections = partial(_sections, reach=gather, share=pk_share)
    model.looks_past_ornaments = False
    return model


_LATER = ("count_pull", "repetition_share", "window_weight")
# A config is checked against the signature, which must therefore name all settings.
_own, _shared = (signature(f).parameters.values() for f in (build_two_outputs, build_document_cats))
vars(build_two_outputs)["__signature__"] = Signature(
    [each for each in (*_shared, *list(_own)[1:-1]) if each.name not in _LATER]
)


def _sections(rows: np.ndarray, text: Text, *, reach: float, share: float) -> Sections:
    starts = (1 - share) * chances(rows[:, START]) + share * chances(rows[:, -1])
    return _peaks(starts, reach), chances(rows[:, MAIN]) * _MAIN_CAUTION


def _peaks(starts: np.ndarray, reach: float) -> np.ndarray:
    """The likeliest sentences in turn take over their neighbours' probability."""
    scores, left = starts.copy(), np.append(0, starts[1:])
    radius = reach * len(starts) / (1 + left.sum())
    if not (size := int(radius)):
        return scores
    nearness = 1 - (np.arange(-size, size + 1) / radius) ** 2
    for i in np.argsort(-left, kind="stable")[: (left > _LEAST).sum()].tolist():
        own, left[i] = left[i], 0
        if own > starts[i] / 2:
            low, high = max(i - size, 0), min(i + size + 1, len(left))
            near = left[low:high]
            taken = near * nearness[low - i + size : high - i + size] * (1 - near**2)
            near -= taken
            scores[low:high] -= (1 - _KEPT) * taken
            scores[i] -= max(_MOST - scores[i], 0) * np.expm1(-_GAIN * taken.sum())
    return scores
