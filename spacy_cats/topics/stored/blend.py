"""Two topic models as one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from thinc.api import Model

from ...errors import CatsError
from ...ml.parts import find_part
from ...text.words import Passages
from ..snippets.model import Batch, Outputs, Regime


def build_blend(first: Model, second: Model) -> Model[Batch, Outputs]:
    """The mean of the two models' log-odds, on the snippets and losses of the first.

    It gains most when the two were trained apart: see `start_from`.
    """
    regime, other = find_part(first, Regime), find_part(second, Regime)
    if not (regime and other and regime.snippet_size == other.snippet_size):
        sizes = [each and each.snippet_size for each in (regime, other)]
        raise CatsError(
            f"Blend needs two models that read snippets of one snippet_size, but has {sizes}."
        )
    return Model(
        "spacy_cats.blend",
        _forward,
        init=_init,
        layers=[first, second],
        refs={"first": first, "second": second},
        attrs={"regime": replace(regime, neighbour_weight=0.0)},
    )


def _init(model: Model, X: list[Passages], Y: None = None) -> None:
    for member in model.layers:
        member.initialize(X=X)


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Outputs, Callable]:
    (a, backprop_a), (b, backprop_b) = (member(batch, is_train) for member in model.layers)

    def backprop(gradients: Outputs) -> None:
        halves: list[Any] = [None if each is None else each / 2 for each in gradients]
        backprop_a(Outputs(*halves))
        backprop_b(Outputs(*halves))

    return Outputs((a.odds + b.odds) / 2, (a.coherence + b.coherence) / 2, a.vectors), backprop
