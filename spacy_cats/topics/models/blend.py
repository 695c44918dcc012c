"""Two topic models as one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from thinc.api import Model

from ...core.errors import CatsError
from ...core.words import Passages
from .snippet_models import Batch, Outputs


def build_blend(first: Model, second: Model) -> Model[Batch, Outputs]:
    """The mean of the two models' log-odds, on the snippets and losses of the first.

    It gains most when the two were trained apart: see `start_from`.
    """
    sizes = [getattr(each.attrs.get("regime"), "snippet_size", None) for each in (first, second)]
    if None in sizes or sizes[0] != sizes[1]:
        raise CatsError(f"Blend needs two topic models of one snippet_size, but has {sizes}.")
    regime = replace(first.attrs["regime"], neighbour_weight=0.0)
    return Model(
        "spacy_cats.blend",
        _forward,
        init=_init,
        layers=[first, second],
        refs={"first": first, "second": second},
        attrs={"regime": regime},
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
