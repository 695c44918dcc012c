"""What the pipes share: batching, and the frame of their training."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example
from spacy.util import logger
from thinc.api import Model, Optimizer

from ..errors import CatsError, check_shares
from ..groups import gold_group
from ..ml.encoders.frozen import FrozenEncoder
from ..ml.memory import release_free_memory
from ..ml.parts import find_part
from ..text.english import EnglishCheck
from ..text.words import Passages, Words
from .origin import New, Shipped, is_placeholder
from .stored_pipe import StoredPipe

_BATCH_TOKENS = 10_000
_SAMPLE_SIZE = 100
_MAX_UNLABELLED = 1000  # examples that are searched for labels: a reader may never end


class SpanPipe(StoredPipe):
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
        super().__init__(name, task=task, pretrained=pretrained, model=model, lang=nlp.lang or "xx")
        self.vocab, self.scorer = nlp.vocab, scorer
        self.cfg: dict[str, Any] = {}
        self.spans_key, self.overwrite = spans_key or task, overwrite
        others = {other: pipe for other, pipe in nlp.components if isinstance(pipe, SpanPipe)}
        for other, pipe in others.items():
            if keys := set(pipe.keys) & set(self.keys):
                raise CatsError(
                    f"{name} and {other} would both write doc.spans[{keys.pop()!r}]. "
                    "Give one of them another spans_key."
                )
        self.chosen_threshold = threshold
        self._english: EnglishCheck | None = None
        if isinstance(self.origin, Shipped) and self.origin.name.startswith("en"):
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

    def check_language(self, docs: Iterable[Doc]) -> None:
        if self._english:
            self._english(docs)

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
        start_from: Path | None = None,
    ) -> None:
        """Prepares training, and leaves any weights that the pipe has as they are.

        `cache` is a folder for a frozen encoder's output. `bf16` trains, and fills
        that cache, in mixed precision. Neither is saved with the pipe. `start_from`
        is the folder of a saved pipe of the same shape, whose weights are taken over.
        A model block in the config holds for them, whatever settings they were trained with.
        """
        if nlp is not None:
            _fill_in_optimizer(nlp)
        examples, made_up = islice(get_examples(), _MAX_UNLABELLED), is_placeholder(get_examples)
        sample = list(islice(examples, _SAMPLE_SIZE))
        if not made_up and not any(map(self._teaches, chain(sample, examples))):
            pipes = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, SpanPipe)] if nlp else []
            others_learn = any(pipe._teaches(eg) for pipe in pipes for eg in sample)
            if isinstance(self.origin, New) or not others_learn:
                raise self._no_labels()
            logger.warning("Found no %s to train on: %s stays as it is.", self.task, self.name)
            self._unlabelled = None
        self._start_from(start_from)
        self.speed_up(cache=cache, bf16=bf16)
        if not self._has_weights:
            read = _whole if made_up else self._sample  # spaCy's example has no sentences
            self.model.initialize(X=[p for p in map(read, sample) if p.ranges])
            self.origin = New(initialized=True)
        self._prepare(sample)

    def _prepare(self, sample: list[Example]) -> None:
        """Takes from the first examples whatever else the model must know."""

    def speed_up(self, *, cache: Path | None, bf16: bool) -> None:
        self._read_shipped()
        for layer in self.model.walk():
            if frozen := find_part(layer, FrozenEncoder):
                frozen.cache, frozen.bf16 = Path(cache) if cache else None, bf16
        for shim in self._shims():
            shim.bf16 = bf16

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
            if self._unlabelled > _MAX_UNLABELLED:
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


def _fill_in_optimizer(nlp: Language) -> None:
    """`nlp.initialize` goes on to build it, and would fail on ${training.max_steps}.

    Only `spacy train` fills in such variables first. `spacy debug data` does not.
    """
    if "${" in str((training := nlp.config["training"]).get("optimizer")):
        training["optimizer"] = nlp.config.interpolate()["training"]["optimizer"]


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
