"""The tagger's training objective."""

from torch import Tensor

from .network import N_LABELS

STATE_STEP = 1 / 32  # a teacher's states are stored as int8, in units of this
_STATE_WEIGHT = 0.5


def tagging_loss(outputs: Tensor, *, targets: Tensor, states: Tensor) -> Tensor:
    """The cross-entropy, plus the squared error on a teacher's states.

    outputs: (words, 3 + state width). targets: (words, labels), each row a distribution
    or zeros. states: (words, state width), NaN where there are none. A label says little
    about most words, but the teacher's states say something about every one.
    """
    targets, states = targets.to(outputs.device), states.to(outputs.device)
    logs = outputs[:, : targets.shape[1]].log_softmax(1)
    errors = (outputs[:, N_LABELS:] - states.nan_to_num()).square() * ~states.isnan()
    state_loss = errors.sum() / max(errors.numel(), 1)
    return -(targets * logs).sum() / targets.sum().clamp(min=1) + _STATE_WEIGHT * state_loss
