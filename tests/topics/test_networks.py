import pytest
import torch

from spacy_cats.topics.networks.transformer import Transformer


@pytest.mark.parametrize("pre_norm", [False, True])
def test_the_first_step_alone_equals_that_of_a_whole_pass(pre_norm):
    torch.manual_seed(0)
    stack = Transformer(12, depth=2, n_heads=3, hidden_width=8, dropout=0, pre_norm=pre_norm)
    x, mask = torch.randn(4, 7, 12), torch.arange(7) < torch.tensor([[7], [1], [3], [5]])
    assert torch.allclose(stack(x, mask, first_only=True), stack(x, mask)[:, :1], atol=1e-5)
