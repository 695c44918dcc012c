"""Turns the layers of a model into named tensors, and back."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from spacy.util import registry
from thinc.api import Model

from ..errors import CatsError
from ..ml.encoders.frozen import FrozenEncoder
from ..ml.encoders.pieces import Pieces
from ..ml.parts import Labels, find_part, get_part, is_ours
from ..ml.torch_layer import shim_of
from .folders import WEIGHTS, checked_manifest, model_files, read_folder
from .shipped_parts import ShippedPart

_MIN_INT8_SIZE = 2**15


def _layers(model: Model, path: str = "model") -> Iterator[tuple[str, Model, bool]]:
    """Our own layers, and each foreign one whole, which saves itself."""
    own = is_ours(model)
    yield path, model, own
    for i, layer in enumerate(model.layers if own else []):
        yield from _layers(layer, f"{path}.{i}")


def _blob(data: bytes) -> torch.Tensor:
    return torch.from_numpy(np.frombuffer(data, np.uint8).copy())


def _compact(name: str, tensor: torch.Tensor) -> dict[str, torch.Tensor]:
    """Large matrices become int8 with a scale a row, and the smaller ones fp16."""
    if not tensor.is_floating_point() or tensor.dim() < 2:
        return {name: tensor}
    if tensor.numel() < _MIN_INT8_SIZE:
        return {name: tensor.half()}
    scale = tensor.abs().amax(dim=-1, keepdim=True).clamp(min=1e-12) / 127
    return {name: (tensor / scale).round().to(torch.int8), f"{name}:scale": scale}


def dump(model: Model, manifest: dict[str, Any], *, compact: bool = False) -> dict[str, bytes]:
    """The model's files by name. Compact ones leave out a part that is a shipped model."""
    tensors, encoders, left_out, labels = {}, {}, {}, {}
    for path, layer, own in _layers(model):
        if (
            compact
            and (part := find_part(layer, ShippedPart))
            and _is_shipped(part, layer.layers[0])
        ):
            left_out[f"{path}.0"] = part.checksum()
        if path.startswith(tuple(left_out)):
            continue
        if not own:
            tensors[path] = _blob(layer.to_bytes())
            continue
        if pieces := find_part(layer, Pieces):
            tensors[f"{path}:tokenizer"] = _blob(zlib.compress(pieces.to_json().encode()))
        if known := find_part(layer, Labels):
            labels[path] = known.names
        if frozen := find_part(layer, FrozenEncoder):
            encoders[path] = {"name": frozen.name, "fingerprint": frozen.fingerprint}
        for name, tensor in shim_of(layer).module.state_dict().items() if layer.shims else ():
            key, tensor = f"{path}/{name}", tensor.cpu().contiguous()
            tensors |= _compact(key, tensor) if compact else {key: tensor}
    manifest = manifest | {"encoders": encoders}
    manifest |= {
        key: part for key, part in (("shipped_parts", left_out), ("labels", labels)) if part
    }
    return model_files(manifest, safetensors.torch.save(tensors))


def _is_shipped(part: ShippedPart, model: Model) -> bool:
    def fingerprints(model: Model) -> list[bytes]:
        return [shim_of(layer).fingerprint for layer in model.walk() if layer.shims]

    return fingerprints(model) == fingerprints(load(part.folder))


def build(architecture: dict[str, Any]) -> Model:
    with torch.random.fork_rng([]):  # loading must not move the user's seed
        return registry.resolve({"model": architecture})["model"]


def load(folder: Path, into: Model | None = None) -> Model:
    """The exported or shipped model in this folder, with the architecture of `into` or its own."""
    files = read_folder(folder)
    manifest = checked_manifest(files, str(folder))
    model = into or build(manifest["architecture"])
    restore(model, manifest, files[WEIGHTS], str(folder))
    return model


def restore(model: Model, manifest: dict[str, Any], weights: bytes, source: str) -> None:
    tensors = safetensors.torch.load(weights)
    try:
        for path, layer, own in _layers(model):
            if checksum := manifest.get("shipped_parts", {}).get(f"{path}.0"):
                lent = get_part(layer, ShippedPart).tensors(checksum, source)
                tensors |= {f"{path}.0{key}": tensor for key, tensor in lent.items()}
            if not own:
                layer.from_bytes(tensors[path].numpy().tobytes())
                continue
            if pieces := find_part(layer, Pieces):
                packed = tensors[f"{path}:tokenizer"].numpy().tobytes()
                pieces.set_json(zlib.decompress(packed).decode())
            if known := find_part(layer, Labels):
                known.names = list(manifest["labels"][path])
            if frozen := find_part(layer, FrozenEncoder):
                frozen.fingerprint = manifest["encoders"][path]["fingerprint"]
            if layer.shims:
                state = {
                    key.partition("/")[2]: tensor * tensors.get(f"{key}:scale", 1)
                    for key, tensor in tensors.items()
                    if key.startswith(f"{path}/") and not key.endswith(":scale")
                }
                shim_of(layer).module.load_state_dict(state)
    except (KeyError, RuntimeError) as error:
        raise CatsError(
            f"The weights in {source} do not fit the architecture in the config. Load "
            f"them with the sizes that they were trained with. {error}"
        ) from None
