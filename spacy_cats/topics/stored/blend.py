"""Two topic models as one."""

from collections.abc import Callable

from thinc.api import Model

from ..snippets.model import Batch, Outputs, SnippetModel


def build_blend(first: SnippetModel, second: SnippetModel) -> SnippetModel:
    """The mean of the two models' log-odds, on the snippets of the first."""
    model = SnippetModel("blend", _forward, first.settings, layers=[first, second])
    model.trainable = False
    return model


def _forward(model: Model, batch: Batch, is_train: bool) -> tuple[Outputs, Callable]:
    a, b = (member.predict(batch) for member in model.layers)
    return Outputs((a.odds + b.odds) / 2, (a.coherence + b.coherence) / 2), lambda gradients: None
