"""The transformer encoder stack that both levels of CATS use."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..errors import CatsError, check_shares, check_sizes
from .dropout import FastDropout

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

    def _attend(self, x: Tensor, bias: Tensor, steps: slice) -> Tensor:
        heads = self.query_key_value(x).unflatten(-1, (3, self.n_heads, -1))
        query, key, value = heads.permute(2, 0, 3, 1, 4)
        mixed = functional.scaled_dot_product_attention(
            query[:, :, steps],
            key,
            value,
            attn_mask=bias[:, :, steps].to(query.dtype),
            dropout_p=self.dropout.p if self.training else 0.0,
        )
        return self.dropout(self.output(mixed.transpose(1, 2).flatten(2)))

    def forward(self, x: Tensor, bias: Tensor, steps: slice) -> Tensor:
        """The new states of these `steps`, each of which attends to all."""
        if self.pre_norm:
            x = x[:, steps] + self._attend(self.attention_norm(x), bias, steps)
            return x + self.dropout(self.feed_forward(self.feed_forward_norm(x)))
        x = self.attention_norm(x[:, steps] + self._attend(x, bias, steps))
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

    @torch.no_grad()
    def pass_values(self, scale: float) -> None:
        """Starts each layer's attention as `scale` times a weighted mean of its input."""
        for layer in self.layers:
            assert isinstance(layer, TransformerLayer)
            to_value = nn.init.orthogonal_(layer.query_key_value.weight.chunk(3)[2])
            layer.output.weight.copy_(scale * to_value.T)
            layer.query_key_value.bias.zero_()
            layer.output.bias.zero_()

    def forward(
        self, x: Tensor, mask: Tensor, bias: Tensor | float = 0.0, *, first_only: bool = False
    ) -> Tensor:
        """x: (rows, steps, width). mask: (rows, steps). bias: (rows, heads, steps, steps).

        With `first_only`, the result has the first step alone, which spares most of a layer.
        """
        bias = bias + MASKED * ~mask[:, None, None, :]
        for layer in self.layers:
            x = layer(x, bias, slice(1 if first_only and layer is self.layers[-1] else None))
        return self.norm(x)
