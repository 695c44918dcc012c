"""How alike the text before and after each sentence of a snippet is."""

import torch
from torch import Tensor

REACH = 5  # sentences on each side that are compared one by one
BLOCKS = (2, 3, 5, 8, 16)  # sizes of the blocks that are compared whole
N_FEATURES = 2 * REACH + 3 * len(BLOCKS) + 2


def cosines(vectors: Tensor) -> Tensor:
    """(snippets, sentences, width) of unit or zero length, to all pairs' cosines."""
    return (vectors @ vectors.mT).float()


def centred(gram: Tensor, mask: Tensor) -> Tensor:
    """The cosines after each snippet's mean vector is taken from its sentences."""
    weights = mask / mask.sum(-1, keepdim=True)
    means = (gram * weights[:, None, :]).sum(-1)
    overall = (means * weights).sum(-1)[:, None, None]
    moved = gram - means[:, :, None] - means[:, None, :] + overall
    scale = (moved.diagonal(dim1=1, dim2=2).clamp(min=0) + 0.01).rsqrt() * mask
    return moved * scale[:, :, None] * scale[:, None, :]


def boundary_features(gram: Tensor) -> Tensor:
    """(snippets, kinds, sentences, sentences) to (snippets, sentences, kinds * features).

    Padding has cosines of 0, and so reads like the space beyond a snippet's ends.
    """
    size = gram.shape[-1]
    here = torch.arange(size, device=gram.device)
    offsets = torch.arange(-REACH, REACH + 1, device=gram.device)
    others = here[:, None] + offsets[offsets != 0]
    inside = (others >= 0) & (others < size)
    near = gram.gather(-1, others.clamp(0, size - 1).expand(*gram.shape[:2], -1, -1)) * inside

    # The sum over any block of pairs is four look-ups in the table of running sums.
    table = torch.nn.functional.pad(gram.cumsum(-1).cumsum(-2), (1, 0, 1, 0)).flatten(-2)
    blocks = torch.tensor(BLOCKS, device=gram.device)
    at = here[:, None].expand(-1, len(BLOCKS))
    low, high = (at - blocks).clamp(min=0), (at + blocks).clamp(max=size)
    corners = [(low, low), (low, at), (low, high), (at, at), (at, high), (high, high)]
    index = torch.stack([row * (size + 1) + column for row, column in corners])
    ll, la, lh, aa, ah, hh = (
        table.index_select(-1, index.flatten()).unflatten(-1, index.shape).unbind(2)
    )
    before = (aa - 2 * la + ll).clamp(min=0) + 0.05
    after = (hh - 2 * ah + aa).clamp(min=0) + 0.05
    across = (ah - lh - aa + la) * (before * after).rsqrt()

    distance = here[None, :] - here[:, None]
    best = [
        (gram * ((sign * distance > 0) & (distance.abs() <= 8))).max(-1).values for sign in (-1, 1)
    ]
    tightness = [before.sqrt() / blocks, after.sqrt() / blocks]
    features = torch.cat([near, across, *tightness, torch.stack(best, -1)], dim=-1)
    return features.transpose(1, 2).flatten(2)
