"""The paper's sentence encoder where it has one layer, by a much shorter way."""

import torch
from torch import Tensor
from torch.nn import functional

from ...ml.transformer import MASKED, TransformerLayer
from .networks import TokenTransformer


class OneLayerTokenTransformer(TokenTransformer):
    """Has the weights and the results of a TokenTransformer of one post-norm layer.

    Only the start token's state is wanted, and its query is the same in all sentences. So no
    token needs a key or a value: the keys' map is applied to that query instead, and the
    values' map to each head's weighted sum of the tokens.
    """

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        (layer,) = self.transformer.layers
        assert isinstance(layer, TransformerLayer)
        to_query, to_key, to_value = layer.query_key_value.weight.unflatten(
            0, (3, layer.n_heads, -1)
        )
        query_bias, _, value_bias = layer.query_key_value.bias.view(3, layer.n_heads, 1, -1)
        start = torch.cat([self.start_token[0, 0], self.positions[0, 0]])
        # In bf16, torch would compile a kernel for each new number of tokens.
        with torch.autocast(vectors.device.type, enabled=False):
            query = ((to_query @ start)[:, None] + query_bias) * to_query.shape[1] ** -0.5
            shares = layer.dropout(self._shares((query @ to_key)[:, 0], vectors, lengths))
            sums = self._sums(shares, vectors, lengths)
        mixed = sums @ to_value.mT + shares.sum(-1, keepdim=True) * value_bias
        attended = layer.dropout(layer.output(mixed.transpose(0, 1).flatten(1)))
        x = layer.attention_norm(start + attended)
        return layer.feed_forward_norm(x + layer.dropout(layer.feed_forward(x)))

    def _real(self, lengths: Tensor) -> Tensor:
        """(sentences, positions): where words stand, after the start token."""
        steps = torch.arange(self.positions.shape[1], device=lengths.device)
        return (steps > 0) & (steps <= lengths[:, None])

    def _shares(self, probes: Tensor, vectors: Tensor, lengths: Tensor) -> Tensor:
        """Attention, (heads, sentences, positions). probes: (heads, width)."""
        of_words, of_positions = probes.tensor_split([vectors.shape[1]], dim=1)
        real = self._real(lengths)
        scores = vectors.new_full((len(probes), *real.shape), MASKED)
        scores = scores.masked_scatter(real, of_words @ vectors.T)
        scores[:, :, 0] = of_words @ self.start_token[0].T
        return (scores + (of_positions @ self.positions[0].T)[:, None]).softmax(-1)

    def _sums(self, shares: Tensor, vectors: Tensor, lengths: Tensor) -> Tensor:
        """Each head's weighted sum of each sentence's tokens, (heads, sentences, width)."""
        sizes = lengths.repeat(len(shares))
        words = functional.embedding_bag(
            torch.arange(len(vectors), device=vectors.device).repeat(len(shares)),
            vectors,
            sizes.cumsum(0) - sizes,
            mode="sum",
            per_sample_weights=shares.masked_select(self._real(lengths)),
        ).unflatten(0, shares.shape[:2])
        return torch.cat(
            [words + shares[..., :1] * self.start_token, shares @ self.positions[0]], 2
        )
