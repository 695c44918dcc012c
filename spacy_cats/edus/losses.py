"""The tagger's training objective."""

from torch import Tensor

from .network import N_LABELS

HINT_STEP = 1 / 32  # hints are stored as int8, in units of this
_HINT_WEIGHT = 0.5


def tagging_loss(outputs: Tensor, *, targets: Tensor, hints: Tensor) -> Tensor:
    """The cross-entropy, plus the squared error on a teacher's states.

    outputs: (words, 3 + hint width). targets: (words, labels), each row a distribution
    or zeros. hints: (words, hint width), NaN where there are none. A label says little
    about most words, but the teacher's states say something about every one.
    """
    targets, hints = targets.to(outputs.device), hints.to(outputs.device)
    logs = outputs[:, : targets.shape[1]].log_softmax(1)
    errors = (outputs[:, N_LABELS:] - hints.nan_to_num()).square() * ~hints.isnan()
    hint_loss = errors.sum() / max(errors.numel(), 1)
    return -(targets * logs).sum() / targets.sum().clamp(min=1) + _HINT_WEIGHT * hint_loss
