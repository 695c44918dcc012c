"""Dropout that is cheap on a CPU."""

import torch
from torch import Tensor, nn


class FastDropout(nn.Dropout):
    """Draws eight decisions from each random number, at a rate rounded to 1/256."""

    def forward(self, input: Tensor) -> Tensor:
        dropped = min(round(self.p * 256), 255)
        if not self.training or not dropped:
            return input
        words = torch.empty(-(-input.numel() // 8), dtype=torch.int64, device=input.device)
        draws = words.random_(-(2**63), None).view(torch.uint8)[: input.numel()]
        return input * (draws.view(input.shape) >= dropped) * (256 / (256 - dropped))
