"""The topic models' optimizer."""

from typing import Any

import torch
from spacy.util import registry
from thinc.api import Optimizer, torch2xp, xp2torch
from torch import Tensor

_NARROWEST, _WIDEST = 32, 4096  # other matrices are outputs or tables, which Adam serves better
_MOMENTUM = 0.95


@registry.optimizers("spacy_cats.Muon.v1")
def make_muon(
    learn_rate: Any, *, L2: float = 0.0, matrix_L2: float = 0.0, bf16: bool = False
) -> Optimizer:
    """Muon (Jordan et al. 2024) for the layers' matrices, and Adam for all else.

    Torch's own always computes in bf16, which is very slow on a CPU that lacks it.
    """
    optimizer = Muon(learn_rate, L2=L2, grad_clip=1.0, use_averages=False)
    optimizer.matrix_L2, optimizer.momenta = matrix_L2, {}
    optimizer.precision = torch.bfloat16 if bf16 else torch.float32
    return optimizer


class Muon(Optimizer):
    matrix_L2: float
    precision: torch.dtype
    momenta: dict[tuple[int, str], Tensor]

    def __call__(self, key: Any, weights: Any, gradient: Any, *, lr_scale: float = 1.0) -> Any:
        if weights.ndim != 2 or min(weights.shape) < _NARROWEST or max(weights.shape) > _WIDEST:
            return super().__call__(key, weights, gradient, lr_scale=lr_scale)
        matrix, slope = xp2torch(weights), xp2torch(gradient)
        momentum = self.momenta.setdefault(key, torch.zeros_like(slope)).lerp_(slope, 1 - _MOMENTUM)
        step = _orthogonal(slope.lerp(momentum, _MOMENTUM).to(self.precision)).float()
        step *= 0.2 * max(weights.shape) ** 0.5  # as large as Adam's, so that one rate serves both
        matrix -= lr_scale * self.learn_rate * (step + self.matrix_L2 * matrix)
        return torch2xp(matrix), gradient * 0


def _orthogonal(matrix: Tensor) -> Tensor:
    """Brings all its singular values near to 1, by Newton-Schulz iteration."""
    tall = len(matrix) > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-12)
    for _ in range(5):
        square = x @ x.T
        x = torch.addmm(
            x, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x.T if tall else x
