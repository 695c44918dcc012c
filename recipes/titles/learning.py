"""What the training of both networks shares."""

import random
from collections.abc import Callable
from typing import TypeVar

import torch
from torch import Tensor, nn

T = TypeVar("T")


class Projected(nn.Module):
    """Word vectors learnt as a function of pretrained ones, so that rare words get good ones."""

    def __init__(self, vectors: Tensor, width: int) -> None:
        super().__init__()
        self.vectors = vectors * vectors.shape[1] ** 0.5 / 2
        self.project = nn.Sequential(
            nn.Linear(vectors.shape[1], 96), nn.GELU(), nn.Linear(96, width), nn.Dropout(0.1)
        )

    def forward(self, ids: Tensor) -> Tensor:
        distinct, places = ids.unique(return_inverse=True)
        return nn.functional.embedding(places, self.project(self.vectors[distinct]))

    def as_table(self) -> nn.Embedding:
        return nn.Embedding.from_pretrained(self.project(self.vectors).detach())


def fit(network: nn.Module, loss: Callable[[T], Tensor], batches: list[T], epochs: int) -> None:
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 4e-3, total_steps=epochs * len(batches), pct_start=0.1
    )
    network.train()
    for epoch in range(1, epochs + 1):
        total = 0.0
        for batch in random.sample(batches, len(batches)):
            optimizer.zero_grad()
            value = loss(batch)
            value.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimizer.step()
            schedule.step()
            total += value.item()
        print(f"epoch {epoch}: loss {total / len(batches):.4f}", flush=True)
    network.eval()
