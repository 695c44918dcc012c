"""Lets a model stand on a shipped one, whose weights its export then leaves out."""

from dataclasses import dataclass
from pathlib import Path

import safetensors.torch
from torch import Tensor

from ..errors import CatsError
from ..ml.encoders.frozen import Frozen
from .folders import WEIGHTS, checked_manifest, read_folder
from .shipped import shipped_folder


@dataclass(frozen=True)
class ShippedPart(Frozen):
    """Marks a layer whose one sublayer is a copy of this shipped model, and never learns."""

    task: str
    name: str

    @property
    def folder(self) -> Path:
        return shipped_folder(self.task, self.name)

    def checksum(self) -> str:
        return checked_manifest(read_folder(self.folder), str(self.folder))["weights_sha256"]

    def tensors(self, checksum: str, source: str) -> dict[str, Tensor]:
        """What the export in `source` left out, named from the root layer on."""
        files = read_folder(self.folder)
        if checked_manifest(files, str(self.folder))["weights_sha256"] != checksum:
            raise CatsError(f"{source} stands on {self.folder}, which has changed. Train it again.")
        tensors = safetensors.torch.load(files[WEIGHTS])
        return {key.removeprefix("model"): tensor for key, tensor in tensors.items()}
