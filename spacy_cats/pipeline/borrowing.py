"""Lets an exported model leave out a part that is another exported model, lying beside it."""

from pathlib import Path

import safetensors.torch
from torch import Tensor

from ..errors import CatsError
from .folders import WEIGHTS, checked_manifest, read_folder

Tensors = dict[str, Tensor]


def _read(lender: Path) -> tuple[Tensors, str]:
    """The lender's tensors, named from its root layer on, and their checksum."""
    files = read_folder(lender)
    checksum = checked_manifest(files, str(lender))["weights_sha256"]
    tensors = safetensors.torch.load(files[WEIGHTS])
    return {key.removeprefix("model"): each for key, each in tensors.items()}, checksum


def give_up(tensors: Tensors, layers: list[str], lender: Path) -> dict[str, str]:
    """Removes the tensors of the layer that the lender holds too, and says where they are."""
    lent, checksum = _read(lender)

    def same(ours: Tensor | None, theirs: Tensor) -> bool:
        return ours is not None and ours.shape == theirs.shape and ours.allclose(theirs.to(ours))

    for layer in reversed(layers):
        if all(same(tensors.get(layer + key), theirs) for key, theirs in lent.items()):
            for key in lent:
                del tensors[layer + key]
            return {"layer": layer, "from": lender.name, "weights_sha256": checksum}
    raise CatsError(
        f"The part to borrow is not the model in {lender}: no layer has those weights. "
        "Leave --borrow out, or assemble it again from that model."
    )


def take_back(borrowed: dict[str, str], source: str) -> Tensors:
    """The tensors that `give_up` removed from the model in the folder `source`."""
    lender = Path(source).resolve().parent / borrowed["from"]
    lent, checksum = _read(lender)
    if checksum != borrowed["weights_sha256"]:
        raise CatsError(f"{source} borrows from {lender}, which has changed. Export it again.")
    return {borrowed["layer"] + key: each for key, each in lent.items()}
