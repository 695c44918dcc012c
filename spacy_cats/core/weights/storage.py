"""A model on disk: a manifest and safetensors, alike for shipped and saved pipes."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from thinc.api import Model

from ..errors import CatsError
from ..formats.output import whole_or_nothing
from ..layers.torch_layer import shim_of

FORMAT_VERSION = 1
MANIFEST, WEIGHTS, CARD = "manifest.json", "weights.safetensors", "README.md"
_MIN_INT8_SIZE = 2**15


def _layers(model: Model, path: str = "model") -> Iterator[tuple[str, Model, bool]]:
    """Our own layers, and each foreign one whole, which saves itself."""
    own = model.name.startswith("spacy_cats.")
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


def _lent(folder: Path, layer: str) -> tuple[dict[str, torch.Tensor], str]:
    """Another model's tensors, named as if it were this layer, and their checksum."""
    files = read_folder(folder)
    checksum = checked_manifest(files, str(folder))["weights_sha256"]
    tensors = safetensors.torch.load(files[WEIGHTS])
    return {layer + key.removeprefix("model"): each for key, each in tensors.items()}, checksum


def _last_member(model: Model, path: str = "model") -> str:
    if not model.has_ref("second"):
        return path
    return _last_member(model.get_ref("second"), f"{path}.1")


def _give_up(tensors: dict[str, torch.Tensor], layer: str, lender: Path) -> dict[str, str]:
    """Removes the layer's tensors, which the lender holds too, and says where they are."""
    lent, checksum = _lent(lender, layer)
    for key, theirs in lent.items():
        ours = tensors.pop(key, None)
        if ours is None or ours.shape != theirs.shape or not ours.allclose(theirs.to(ours)):
            raise CatsError(f"The model's last part is not the model in {lender}: {key} differs.")
    return {"layer": layer, "from": lender.name, "weights_sha256": checksum}


def dump(
    model: Model, manifest: dict[str, Any], *, compact: bool = False, lender: Path | None = None
) -> dict[str, bytes]:
    """The model's files by name.

    `lender` is the folder of an exported model that is also the last member of this blend.
    Its weights are then left out, and the two folders must stay side by side.
    """
    tensors, encoders = {}, {}
    for path, layer, own in _layers(model):
        if not own:
            tensors[path] = _blob(layer.to_bytes())
            continue
        if pieces := layer.attrs.get("pieces"):
            tensors[f"{path}:tokenizer"] = _blob(zlib.compress(pieces.to_json().encode()))
        if frozen := layer.attrs.get("frozen"):
            encoders[path] = {"name": frozen.name, "fingerprint": frozen.fingerprint}
        for name, tensor in shim_of(layer).module.state_dict().items() if layer.shims else ():
            key, tensor = f"{path}/{name}", tensor.cpu().contiguous()
            tensors |= _compact(key, tensor) if compact else {key: tensor}
    if lender:
        manifest = manifest | {"borrowed": _give_up(tensors, _last_member(model), lender)}
    weights = safetensors.torch.save(tensors)
    manifest = {
        "format_version": FORMAT_VERSION,
        **manifest,
        "encoders": encoders,
        "weights_sha256": hashlib.sha256(weights).hexdigest(),
    }
    return {
        MANIFEST: (json.dumps(manifest, indent=2) + "\n").encode(),
        WEIGHTS: weights,
    }


def read_folder(folder: Path) -> dict[str, bytes]:
    try:
        return {name: (folder / name).read_bytes() for name in (MANIFEST, WEIGHTS)}
    except FileNotFoundError as error:
        raise CatsError(f"{error.filename} is missing. Copy or save the model again.") from None


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        with whole_or_nothing(folder / name) as scratch:
            scratch.write_bytes(data)


def checked_manifest(files: dict[str, bytes], source: str) -> dict[str, Any]:
    try:
        manifest = json.loads(files[MANIFEST])
        if manifest["format_version"] > FORMAT_VERSION:
            raise CatsError(
                f"{source} has format version {manifest['format_version']}, and this "
                f"release reads up to {FORMAT_VERSION}. Upgrade spacy_cats."
            )
        intact = manifest["weights_sha256"] == hashlib.sha256(files[WEIGHTS]).hexdigest()
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError):
        raise CatsError(
            f"{MANIFEST} in {source} is damaged. Copy or save the model again."
        ) from None
    if not intact:
        raise CatsError(
            f"{WEIGHTS} in {source} is cut short or belongs to another model: its "
            "checksum is not the manifest's. Copy or save the model again."
        )
    return manifest


def restore(model: Model, manifest: dict[str, Any], weights: bytes, source: str) -> None:
    tensors = safetensors.torch.load(weights)
    if borrowed := manifest.get("borrowed"):
        lender = Path(source).resolve().parent / borrowed["from"]
        lent, checksum = _lent(lender, borrowed["layer"])
        if checksum != borrowed["weights_sha256"]:
            raise CatsError(f"{source} borrows from {lender}, which has changed. Export it again.")
        tensors |= lent
    try:
        for path, layer, own in _layers(model):
            if not own:
                layer.from_bytes(tensors[path].numpy().tobytes())
                continue
            if pieces := layer.attrs.get("pieces"):
                packed = tensors[f"{path}:tokenizer"].numpy().tobytes()
                pieces.set_json(zlib.decompress(packed).decode())
            if frozen := layer.attrs.get("frozen"):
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


def restore_members(blend: Model, sources: dict[str, Any]) -> None:
    """Each source is a saved pipe's folder or, for a blend within this one, more sources."""
    if blend.shims or set(sources) != set(blend.ref_names):
        raise CatsError("start_from must be a folder or, for a Blend, have first and second.")
    for name, source in sources.items():
        if isinstance(source, dict):
            restore_members(blend.get_ref(name), source)
        elif source is None:
            raise CatsError(f"start_from has no folder for a member, {name}. Set its path.")
        else:
            files = read_folder(Path(source))
            manifest = checked_manifest(files, str(source))
            restore(blend.get_ref(name), manifest, files[WEIGHTS], str(source))
