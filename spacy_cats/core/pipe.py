"""What the two pipes share: where weights come from, batching, saving and loading."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Self

import srsly
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example
from spacy.util import logger
from thinc.api import Model, Optimizer, noop

from .encoders.frozen import FrozenEncoder
from .english import EnglishCheck
from .errors import CatsError, check_shares
from .groups import gold_group
from .layers.device import Device
from .layers.memory import release_free_memory
from .layers.parts import find_part
from .layers.torch_layer import TorchShim
from .weights import folders, storage
from .weights.origin import FINE_TUNING_RATE, New, Origin, Saved, Shipped, is_placeholder
from .weights.shipped import shipped_folder
from .words import Passages, Words

_BATCH_TOKENS = 10_000
_SAMPLE_SIZE = 100
_loading = threading.Lock()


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
        others = {other: pipe for other, pipe in nlp.components if isinstance(pipe, SpanPipe)}
        for other, pipe in others.items():
            if keys := set(pipe.keys) & set(self.keys):
                raise CatsError(
                    f"{name} and {other} would both write doc.spans[{keys.pop()!r}]. "
                    "Give one of them another spans_key."
                )
        # The training loop passes over a pipe whose model is None.
        self.model = noop() if model is None else model
        self._configured = model
        self.origin: Origin = New()
        if model is None:
            self.origin = Shipped(shipped_folder(task, pretrained, nlp.lang or "xx"))
        self.rate_scale = FINE_TUNING_RATE if model is None else 1.0
        self.chosen_threshold, self._calibrated = threshold, 0.5
        self._device = Device()
        self._english: EnglishCheck | None = None
        if isinstance(self.origin, Shipped) and self.origin.folder.name.startswith("en"):
            shared = (pipe._english for pipe in others.values() if pipe._english)
            self._english = next(shared, EnglishCheck())
        self._n_steps, self._warned = 0, False
        self._unlabelled: int | None = 0  # training examples before the first with spans

    @property
    def keys(self) -> list[str]:
        """The span groups that this pipe writes."""
        return [self.spans_key]

    @property
    def threshold(self) -> float:
        self._ready()
        chosen = self.chosen_threshold
        return self.calibrated_threshold if chosen is None else chosen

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

    def check_language(self, docs: Iterable[Doc]) -> None:
        if self._english:
            self._english(docs)

    def _read_shipped(self) -> None:
        if isinstance(self.origin, Shipped):
            with _loading:
                if isinstance(self.origin, Shipped):  # unless another thread came first
                    self.from_disk(self.origin.folder)

    def _ready(self) -> None:
        self._device.limit_threads()
        self._read_shipped()
        if not self._has_weights:
            raise CatsError(
                f"{self.name} has a new model with no weights. Train it, call "
                "nlp.initialize(), or leave the model out to use a pretrained one."
            )

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in batches(stream, batch_size):
            try:
                due = [doc for doc in docs if self.overwrite or self.spans_key not in doc.spans]
                self.check_language(due)
                with self._device.used():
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
        or for a Blend such a folder under `first` and `second`. A model block in the
        config holds for them, whatever settings they were trained with.
        """
        examples = iter(get_examples())
        sample = list(islice(examples, _SAMPLE_SIZE))
        if not is_placeholder(get_examples) and not any(
            map(self._teaches, chain(sample, examples))
        ):
            pipes = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, SpanPipe)] if nlp else []
            others_learn = any(pipe._teaches(eg) for pipe in pipes for eg in sample)
            if isinstance(self.origin, New) or not others_learn:
                raise self._no_labels()
            logger.warning("The training data has no %s: %s stays as it is.", self.task, self.name)
            self._unlabelled = None
        if isinstance(start_from, dict):
            storage.restore_members(self.model, start_from)
            self.origin = Saved()
        elif start_from:
            self._load(folders.read_folder(Path(start_from)), str(start_from), to_train=True)
        self._read_shipped()
        self.speed_up(cache=cache, bf16=bf16)
        if not self._has_weights:
            read = _whole if is_placeholder(get_examples) else self._sample  # it has no sentences
            self.model.initialize(X=[p for p in map(read, sample) if p.ranges])
            self.origin = New(initialized=True)

    def speed_up(self, *, cache: Path | None, bf16: bool) -> None:
        for layer in self.model.walk():
            if frozen := find_part(layer, FrozenEncoder):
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
            self._n_steps += 1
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
        examples = list(examples)
        if self._n_steps > 1 and not self._warned:  # spaCy first evaluates after one step
            self._warn_if_silent(examples)
        return self.scorer(examples, **{"spans_key": self.spans_key, "task": self.task, **kwargs})

    def _warn_if_silent(self, examples: list[Example]) -> None:
        found = (Example(eg.predicted, eg.predicted) for eg in examples)
        if any(map(self._teaches, examples)) and not any(map(self._teaches, found)):
            self._warned = True
            logger.warning(
                f"After {self._n_steps} steps, {self.name} finds no boundary at all in the dev "
                f"data: no score passes its threshold of {self.threshold}. If that lasts, train "
                "for longer or on more documents, or let `spacy-cats calibrate` lower it."
            )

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


def _whole(example: Example) -> Passages:
    words = Words(example.reference)
    return Passages(words, [(0, len(words))])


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
