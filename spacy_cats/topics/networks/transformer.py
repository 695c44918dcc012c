"""The transformer encoder stack that both levels of CATS use."""

import torch
from torch import Tensor, nn

from ...core.errors import CatsError, check_shares, check_sizes
from ...core.layers.dropout import FastDropout

MASKED = -1e4  # added to the attention score of padding


class TransformerLayer(nn.Module):
    """torch's own layer takes no additive attention bias on its inference path."""

    def __init__(
        self,
        width: int,
        n_heads: int,
        hidden_width: int,
        dropout: float,
        pre_norm: bool,
    ) -> None:
        super().__init__()
        self.n_heads, self.pre_norm = n_heads, pre_norm
        self.query_key_value = nn.Linear(width, 3 * width)
        self.output = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.Linear(width, hidden_width), nn.ReLU(), nn.Linear(hidden_width, width)
        )
        self.attention_norm, self.feed_forward_norm = (
            nn.LayerNorm(width),
            nn.LayerNorm(width),
        )
        self.dropout = FastDropout(dropout)

    def _attend(self, x: Tensor, bias: Tensor) -> Tensor:
        heads = self.query_key_value(x).unflatten(-1, (3, self.n_heads, -1))
        query, key, value = heads.permute(2, 0, 3, 1, 4).contiguous()
        scores = query @ key.mT * query.shape[-1] ** -0.5 + bias
        mixed = self.dropout(scores.softmax(-1)) @ value
        return self.dropout(self.output(mixed.transpose(1, 2).flatten(2)))

    def _attend_from_first(self, x: Tensor, bias: Tensor) -> Tensor:
        """The first step of `_attend`. With one query, the other steps need no projecting."""
        to_query, to_key, to_value = self.query_key_value.weight.unflatten(0, (3, self.n_heads, -1))
        query_bias, _, value_bias = self.query_key_value.bias.view(3, self.n_heads, -1)
        query = torch.einsum("rw,hdw->rhd", x[:, 0], to_query) + query_bias
        probe = torch.einsum("rhd,hdw->rhw", query, to_key) * query.shape[-1] ** -0.5
        shares = self.dropout((probe @ x.mT + bias[:, :, 0]).softmax(-1))
        mixed = torch.einsum("rhw,hdw->rhd", shares @ x, to_value)
        mixed = mixed + value_bias * shares.sum(-1, keepdim=True)
        return self.dropout(self.output(mixed.flatten(1)))[:, None]

    def forward(self, x: Tensor, bias: Tensor, first_only: bool) -> Tensor:
        attend, kept = (self._attend_from_first, x[:, :1]) if first_only else (self._attend, x)
        if self.pre_norm:
            x = kept + attend(self.attention_norm(x), bias)
            return x + self.dropout(self.feed_forward(self.feed_forward_norm(x)))
        x = self.attention_norm(kept + attend(x, bias))
        return self.feed_forward_norm(x + self.dropout(self.feed_forward(x)))


class Transformer(nn.Module):
    def __init__(
        self,
        width: int,
        *,
        depth: int,
        n_heads: int,
        hidden_width: int,
        dropout: float,
        pre_norm: bool,
    ) -> None:
        super().__init__()
        check_sizes(width=width, depth=depth, n_heads=n_heads, hidden_width=hidden_width)
        check_shares(dropout=dropout)
        if width % n_heads:
            raise CatsError(f"The width is {width}, but must divide into n_heads ({n_heads}).")
        self.layers = nn.ModuleList(
            TransformerLayer(width, n_heads, hidden_width, dropout, pre_norm) for _ in range(depth)
        )
        self.norm = nn.LayerNorm(width) if pre_norm else nn.Identity()

    def forward(
        self, x: Tensor, mask: Tensor, bias: Tensor | float = 0.0, *, first_only: bool = False
    ) -> Tensor:
        """x: (rows, steps, width). mask: (rows, steps). bias: (rows, heads, steps, steps).

        With `first_only`, the result has the first step alone, which spares most of a layer.
        """
        bias = bias + MASKED * ~mask[:, None, None, :]
        for layer in self.layers:
            x = layer(x, bias, first_only and layer is self.layers[-1])
        return self.norm(x)
