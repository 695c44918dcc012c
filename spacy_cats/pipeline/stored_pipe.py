"""The part of a pipe that holds its weights: where they come from, loading and saving."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.pipeline import TrainablePipe
from thinc.api import Model, noop

from ..errors import CatsError
from ..ml.device import Device
from ..ml.parts import find_part
from ..ml.torch_layer import TorchShim
from . import folders, storage
from .origin import FINE_TUNING_RATE, HEAD_TUNING_RATE, New, Origin, Saved, Shipped
from .shipped import shipped_folder, shipped_name
from .shipped_parts import ShippedPart

_loading = threading.Lock()


class StoredPipe(TrainablePipe):
    """Has the config's `model` or, without one, the shipped model that `pretrained` names."""

    def __init__(
        self, name: str, *, task: str, pretrained: str, model: Model | None, lang: str
    ) -> None:
        if model is not None and pretrained != "auto":
            raise CatsError(
                f"{name} has both a model and pretrained={pretrained!r}. Leave the "
                "model out to fine-tune, or leave pretrained out to train from scratch."
            )
        self.name, self.task = name, task
        # The training loop passes over a pipe whose model is None.
        self.model = noop() if model is None else model
        self._configured = model
        self.origin: Origin = New()
        if model is None:
            self.origin = Shipped(shipped_name(task, pretrained, lang))
        self.rate_scale = FINE_TUNING_RATE if model is None else 1.0
        self._calibrated, self._device = 0.5, Device()

    @property
    def calibrated_threshold(self) -> float:
        self._read_shipped()
        return self._calibrated

    @calibrated_threshold.setter
    def calibrated_threshold(self, threshold: float) -> None:
        self._read_shipped()  # or its own would replace this one later
        self._calibrated = threshold

    @property
    def architecture(self) -> dict[str, Any] | None:
        """That of the files which the weights came from, unless the config's is in use."""
        return self.origin.architecture if isinstance(self.origin, Saved) else None

    @property
    def _has_weights(self) -> bool:
        return self.origin != New()

    def _read_shipped(self) -> None:
        if isinstance(self.origin, Shipped):
            with _loading:
                if isinstance(self.origin, Shipped):  # unless another thread came first
                    self.from_disk(shipped_folder(self.task, self.origin.name))

    def _ready(self) -> None:
        self._device.limit_threads()
        self._read_shipped()
        if not self._has_weights:
            raise CatsError(
                f"{self.name} has a new model with no weights. Train it, call "
                "nlp.initialize(), or leave the model out to use a pretrained one."
            )

    def _start_from(self, start_from: Path | None) -> None:
        if start_from:
            self._load(folders.read_folder(Path(start_from)), str(start_from), to_train=True)
        self._read_shipped()

    def _shims(self) -> list[TorchShim]:
        shims = (shim for layer in self.model.walk() for shim in layer.shims)
        return [shim for shim in shims if isinstance(shim, TorchShim)]

    def files(self, *, architecture: dict | None = None, **options: Any) -> dict[str, bytes]:
        self._read_shipped()
        manifest = {
            "task": self.task,
            "architecture": architecture or self.architecture,
            "threshold": self.calibrated_threshold,
            "trained": self._has_weights,
        }
        return storage.dump(self.model, manifest, **options)

    def _load(self, files: dict[str, bytes], source: str, *, to_train: bool = False) -> Self:
        """Takes over a model. To train on, it may be of another task or have other settings."""
        manifest = folders.checked_manifest(files, source)
        if manifest["task"] != self.task and not to_train:
            raise CatsError(
                f"{source} finds {manifest['task']}, but {self.name} finds {self.task}."
            )
        architecture = None if to_train and self._configured else manifest["architecture"]
        with self._device.used():
            model = storage.build(architecture) if architecture else self._configured
            if model is None:
                raise CatsError(
                    f"{source} was trained from scratch. Load its whole pipeline, or give "
                    f"{self.name} the model block of its config."
                )
            storage.restore(model, manifest, files[folders.WEIGHTS], source)
        self.model, self._calibrated = model, manifest["threshold"]
        if self._configured is None:
            is_head = any(find_part(layer, ShippedPart) for layer in model.walk())
            self.rate_scale = HEAD_TUNING_RATE if is_head else FINE_TUNING_RATE
        for shim in self._shims():
            shim.rate_scale = self.rate_scale
        self.origin = Saved(architecture) if manifest["trained"] else New()
        return self

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        folders.write_folder(Path(path), self.files())

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        return self._load(folders.read_folder(Path(path)), str(path))

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.files())

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        try:
            files = srsly.msgpack_loads(bytes_data)
        except ValueError:
            raise CatsError(f"The bytes for {self.name} are damaged. Save it again.") from None
        return self._load(files, "the serialized pipe")
