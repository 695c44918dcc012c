"""A BiLSTM whose results do not depend on padding."""

import torch
from torch import Tensor, nn

from .dropout import FastDropout


class BiLSTM(nn.Module):
    """Reverses each row by itself, which is much faster on a CPU than packing."""

    def __init__(self, width: int, hidden_width: int, *, depth: int, dropout: float) -> None:
        super().__init__()
        widths = [width] + [2 * hidden_width] * (depth - 1)
        self.forwards, self.backwards = (
            nn.ModuleList(nn.LSTM(w, hidden_width, batch_first=True) for w in widths)
            for _ in range(2)
        )
        self.dropout = FastDropout(dropout)

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        """(rows, steps, width), padded on the right, to (rows, steps, 2 * hidden)."""
        n_rows, n_steps, _ = states.shape
        steps = torch.arange(n_steps, device=states.device)
        rows = torch.arange(n_rows, device=states.device)[:, None] * n_steps
        order = (rows + (lengths[:, None] - 1 - steps) % n_steps).flatten()

        def reverse(x: Tensor) -> Tensor:
            return x.flatten(0, 1).index_select(0, order).view(n_rows, n_steps, -1)

        for depth, (ahead, back) in enumerate(zip(self.forwards, self.backwards, strict=True)):
            inputs = self.dropout(states) if depth else states
            states = torch.cat([ahead(inputs)[0], reverse(back(reverse(inputs))[0])], dim=-1)
        return states
