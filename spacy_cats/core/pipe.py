"""What the two pipes share: where weights come from, batching, saving and loading."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

import srsly
import torch
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example
from spacy.util import logger, registry
from thinc.api import Model, Optimizer, noop

from .errors import CatsError, check_shares
from .groups import gold_group
from .layers.memory import release_free_memory
from .layers.torch_layer import TorchShim
from .weights import storage
from .weights.shipped import shipped_folder
from .words import Passages

_BATCH_TOKENS = 10_000
_SAMPLE_SIZE = 100
# Stock configs use a rate meant for training from scratch, which would undo a model.
_FINE_TUNING_RATE = 0.05
_loading = threading.Lock()
_first_process = os.getpid()


class SpanPipe(TrainablePipe):
    """A subclass predicts, annotates and learns. The weights load on first use."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        *,
        task: str,
        pretrained: str,
        model: Model | None,
        threshold: float | None,
        spans_key: str | None,
        overwrite: bool,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        check_shares(threshold=threshold)
        if model is not None and pretrained != "auto":
            raise CatsError(
                f"{name} has both a model and pretrained={pretrained!r}. Leave the "
                "model out to fine-tune, or leave pretrained out to train from scratch."
            )
        self.vocab, self.name, self.scorer = nlp.vocab, name, scorer
        self.cfg: dict[str, Any] = {}
        self.task, self.spans_key, self.overwrite = task, spans_key or task, overwrite
        for other, pipe in nlp.components:
            if isinstance(pipe, SpanPipe) and (keys := set(pipe.keys) & set(self.keys)):
                raise CatsError(
                    f"{name} and {other} would both write doc.spans[{keys.pop()!r}]. "
                    "Give one of them another spans_key."
                )
        # The training loop passes over a pipe whose model is None.
        self.model = noop() if model is None else model
        self.architecture: dict[str, Any] | None = None  # if not the config's
        self.chosen_threshold, self.calibrated_threshold = threshold, 0.5
        self._shipped = (task, pretrained, nlp.lang or "xx") if model is None else None
        self._has_weights = False
        self._unlabelled: int | None = 0  # training examples before the first with spans
        if self._shipped:
            shipped_folder(*self._shipped)

    @property
    def keys(self) -> list[str]:
        """The span groups that this pipe writes."""
        return [self.spans_key]

    @property
    def threshold(self) -> float:
        self._ready()
        chosen = self.chosen_threshold
        return self.calibrated_threshold if chosen is None else chosen

    def _ready(self) -> None:
        if os.getpid() != _first_process and torch.get_num_threads() > 1:
            torch.set_num_threads(1)  # the parent's thread pool hangs a forked child
        if self._has_weights:
            return
        if not self._shipped:
            raise CatsError(
                f"{self.name} has a new model with no weights. Train it, call "
                "nlp.initialize(), or leave the model out to use a pretrained one."
            )
        with _loading:
            if not self._has_weights:
                self.from_disk(shipped_folder(*self._shipped))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                due = [doc for doc in docs if self.overwrite or self.spans_key not in doc.spans]
                self.set_annotations(due, self.predict(due))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def gold(self, example: Example) -> SpanGroup | None:
        return gold_group(example, self.spans_key, self.task)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        cache: Path | None = None,
        bf16: bool = False,
        start_from: Path | dict[str, Any] | None = None,
    ) -> None:
        """Prepares training, and leaves any weights that the pipe has as they are.

        `cache` is a folder for a frozen encoder's output. `bf16` trains, and fills
        that cache, in mixed precision. Neither is saved with the pipe. `start_from`
        is the folder of a saved pipe of the same shape, whose weights are taken over,
        or for a Blend such a folder under `first` and `second`.
        """
        examples = iter(get_examples())
        sample = list(islice(examples, _SAMPLE_SIZE))
        bare = [eg.reference.text for eg in sample] == ["x y z "]  # from nlp.initialize()
        if not bare and not any(map(self._teaches, chain(sample, examples))):
            pipes = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, SpanPipe)] if nlp else []
            if not (self._shipped and any(p._teaches(eg) for p in pipes for eg in sample)):
                raise self._no_labels()
            logger.warning("The training data has no %s: %s stays as it is.", self.task, self.name)
            self._unlabelled = None
        if isinstance(start_from, dict):
            storage.restore_members(self.model, start_from)
            self._has_weights = True
        elif start_from:
            self._load(storage.read_folder(Path(start_from)), str(start_from), any_task=True)
        if self._shipped:
            self._ready()
        self.speed_up(cache=cache, bf16=bf16)
        if not self._has_weights:
            self.model.initialize(X=[p for p in map(self._sample, sample) if p.ranges])
            self._has_weights = True

    def speed_up(self, *, cache: Path | None, bf16: bool) -> None:
        for layer in self.model.walk():
            if frozen := layer.attrs.get("frozen"):
                frozen.cache, frozen.bf16 = Path(cache) if cache else None, bf16
        for shim in self._shims():
            shim.bf16 = bf16

    def _shims(self) -> list[TorchShim]:
        shims = (shim for layer in self.model.walk() for shim in layer.shims)
        return [shim for shim in shims if isinstance(shim, TorchShim)]

    def _teaches(self, example: Example) -> bool:
        return bool(self.gold(example))

    def _no_labels(self) -> CatsError:
        return CatsError(
            f"The training data has no {self.task} for {self.name} to learn: no Doc has "
            f"any boundary marked in doc.spans[{self.spans_key!r}]. Make the corpus with "
            "`spacy-cats convert`. spacy.Corpus.v1 drops spans when gold_preproc or "
            "max_length is set."
        )

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learns from the examples that have this pipe's spans. Dropout is the model's."""
        self._ready()
        examples = list(examples)
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if any(self.gold(example) is not None for example in examples):
            self._unlabelled = None
            self._learn(examples, losses)
            release_free_memory()
        elif self._unlabelled is not None:  # a sourced pipe is never initialized
            self._unlabelled += len(examples)
            if self._unlabelled > 10 * _SAMPLE_SIZE:
                raise self._no_labels()
        if sgd:
            self.finish_update(sgd)
        return losses

    def _learn(self, examples: list[Example], losses: dict[str, float]) -> None:
        raise NotImplementedError

    def _sample(self, example: Example) -> Passages:
        """What the model would read of this example."""
        raise NotImplementedError

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        return self.scorer(examples, **{"spans_key": self.spans_key, "task": self.task, **kwargs})

    def files(self, *, architecture: dict | None = None, **options: Any) -> dict[str, bytes]:
        if self._shipped:
            self._ready()
        manifest = {
            "task": self.task,
            "architecture": architecture or self.architecture,
            "threshold": self.calibrated_threshold,
            "trained": self._has_weights,
        }
        return storage.dump(self.model, manifest, **options)

    def _load(self, files: dict[str, bytes], source: str, *, any_task: bool = False) -> Self:
        manifest = storage.checked_manifest(files, source)
        if manifest["task"] != self.task and not any_task:
            raise CatsError(
                f"{source} finds {manifest['task']}, but {self.name} finds {self.task}."
            )
        model, architecture = self.model, manifest["architecture"]
        if architecture:
            with torch.random.fork_rng([]):  # loading must not move the user's seed
                model = registry.resolve({"model": architecture})["model"]
        elif self._shipped:
            raise CatsError(
                f"{source} was trained from scratch. Load its whole pipeline, or give "
                f"{self.name} the model block of its config."
            )
        storage.restore(model, manifest, files[storage.WEIGHTS], source)
        self.model, self.architecture = model, architecture
        for shim in self._shims():
            shim.rate_scale = _FINE_TUNING_RATE if architecture else 1.0
        self.calibrated_threshold = manifest["threshold"]
        self._has_weights = manifest["trained"]
        return self

    def to_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> None:
        storage.write_folder(Path(path), self.files())

    def from_disk(self, path: str | Path, *, exclude: Sequence[str] = ()) -> Self:
        return self._load(storage.read_folder(Path(path)), str(path))

    def to_bytes(self, *, exclude: Sequence[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self.files())

    def from_bytes(self, bytes_data: bytes, *, exclude: Sequence[str] = ()) -> Self:
        try:
            files = srsly.msgpack_loads(bytes_data)
        except ValueError:
            raise CatsError(f"The bytes for {self.name} are damaged. Save it again.") from None
        return self._load(files, "the serialized pipe")


def batches(docs: Iterable[Doc], max_docs: int) -> Iterator[list[Doc]]:
    """Never reads ahead, so pipes in a row see the same batch one after the other."""
    batch, size = [], 0
    for doc in docs:
        batch.append(doc)
        size += len(doc)
        if size >= _BATCH_TOKENS or len(batch) >= max_docs:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
