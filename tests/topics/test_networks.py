import pytest
import torch

from spacy_cats.ml.transformer import Transformer
from spacy_cats.topics.encoders.networks import TokenTransformer
from spacy_cats.topics.encoders.one_layer_network import OneLayerTokenTransformer


@pytest.mark.parametrize("pre_norm", [False, True])
def test_the_first_step_alone_equals_that_of_a_whole_pass(pre_norm):
    torch.manual_seed(0)
    stack = Transformer(12, depth=2, n_heads=3, hidden_width=8, dropout=0, pre_norm=pre_norm)
    x, mask = torch.randn(4, 7, 12), torch.arange(7) < torch.tensor([[7], [1], [3], [5]])
    assert torch.allclose(stack(x, mask, first_only=True), stack(x, mask)[:, :1], atol=1e-5)


def test_the_short_way_through_one_layer_has_the_same_results_and_gradients():
    torch.manual_seed(0)
    stack = Transformer(12, depth=1, n_heads=3, hidden_width=8, dropout=0, pre_norm=False)
    network = OneLayerTokenTransformer(8, position_width=4, max_tokens=7, transformer=stack)
    lengths, weights = torch.tensor([7, 1, 3, 5]), torch.randn(4, 12)
    vectors, found = torch.randn(16, 8, requires_grad=True), []
    for kind in (OneLayerTokenTransformer, TokenTransformer):
        states = kind.forward(network, vectors, lengths)
        gradients = torch.autograd.grad((states * weights).sum(), [vectors, *network.parameters()])
        found.append([states, *gradients])
    torch.testing.assert_close(*found, atol=1e-5, rtol=1e-4)
