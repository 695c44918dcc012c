"""The `discourse_parser` pipe."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from .. import groups
from ..edus.shared_pass import expect_sharing
from ..errors import CatsError
from ..ml.parts import Labels, get_part, is_ours
from ..ml.torch_layer import shim_of
from ..pipeline.origin import Shipped
from ..pipeline.pipe import SpanPipe
from ..text.words import Passages
from .gold import gold_ranges, gold_tree
from .labels import LABELS, relation_class
from .lessons import gold_runs, label_of, lessons
from .model import Parsed, Text
from .network import Parser
from .runs import divide, strongest
from .tree import Node, store_tree
from .units import break_strengths, lay_out, read_edus, read_words, word_ranges

ONLY_ENGLISH = (
    "The shipped discourse parsers know only English. To train one on your own trees, write a "
    "config with `spacy-cats init-config trees -o trees.cfg`, and give it to `spacy train` with "
    "your language as --nlp.lang. See docs/discourse.md."
)


class DiscourseParser(SpanPipe):
    def __init__(self, nlp: Language, name: str, *, edus_key: str, **settings: Any) -> None:
        if settings["model"] is None and settings["pretrained"] == "auto":
            if nlp.lang not in ("en", None):
                raise CatsError(ONLY_ENGLISH)
            settings["pretrained"] = "en"
        super().__init__(nlp, name, task=groups.RELATIONS, threshold=None, **settings)
        self.edus_key = edus_key
        expect_sharing()

    @property
    def labels(self) -> tuple[str, ...]:
        """The relations that the model has learnt."""
        if isinstance(self.origin, Shipped):  # spaCy asks before it loads a saved pipe's weights
            return LABELS
        return tuple(sorted({name[3:] for name in self._labels.names}))

    @property
    def _labels(self) -> Labels:
        self._read_shipped()
        return get_part(self.model, Labels)

    def predict(self, docs: Iterable[Doc]) -> list[list[Parsed]]:
        self._ready()
        texts = list(map(self._text, docs))
        filled = [text for text in texts if text]
        found = iter(self.model.predict(filled) if filled else ())
        return [next(found) if text else [] for text in texts]

    def _text(self, doc: Doc) -> Text | None:
        words, edus = read_words(doc), read_edus(doc, self.edus_key)
        if len(edus) < 2:
            return None
        units, size = lay_out(words, word_ranges(words, edus)), self.model.attrs["max_units"]
        strengths = break_strengths(units) if len(edus) > size else units.gaps
        return Text(units, divide(len(edus), size, partial(strongest, strengths)))

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[list[Parsed]]) -> None:
        """A node gets the likeliest class of relation, and then the likeliest label in that."""
        pairs = [(name[:2], name[3:]) for name in self._labels.names]
        classes = np.array([roles + relation_class(label) for roles, label in pairs])
        same_class = (classes[:, None] == classes).astype(np.float32)
        for doc, runs in zip(docs, scores, strict=True):
            nodes = []
            for bounds, probabilities, _ in runs:
                likeliest = (probabilities @ same_class).argmax(1)
                chosen = (probabilities * same_class[likeliest]).argmax(1).tolist()
                nodes += [
                    Node(*at, *pairs[i]) for at, i in zip(bounds.tolist(), chosen, strict=True)
                ]
            store_tree(doc, nodes, self.spans_key, self.edus_key)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        if self.scorer is None:
            return {}
        return self.scorer(
            examples, **{"spans_key": self.spans_key, "edus_key": self.edus_key} | kwargs
        )

    def _no_labels(self) -> CatsError:
        return CatsError(
            f"The training data has no trees for {self.name} to learn: no Doc has any relation in "
            f"doc.spans[{self.spans_key!r}]. Make the corpus from .rs3, .rs4 or .dis files with "
            "`spacy-cats convert`."
        )

    def _sample(self, example: Example) -> Passages:
        words = read_words(example.predicted)
        return Passages(words, [(0, len(words))] if len(words) else [])

    def _prepare(self, sample: list[Example]) -> None:
        """A model that is to learn another set of relations first forgets its own."""
        trees = (gold_tree(eg.reference, self.spans_key, self.edus_key) for eg in sample)
        met, labels = [label_of(node) for tree in trees if tree for node in tree[0]], self._labels
        if labels.names and 2 * sum(name in labels.names for name in met) < len(met):
            labels.names.clear()
            cast(Parser, shim_of(self.model).module).forget_labels()
        self._add_labels(met)

    def _add_labels(self, names: Iterable[str]) -> None:
        """With new ones, the layers that give labels leave the slow pace of fine-tuning."""
        if self._labels.add(names):
            shim = shim_of(self.model)
            shim.rates = {
                name: 1 / self.rate_scale
                for name, _ in shim.module.named_parameters()
                if name.startswith(("labeller", "dependency"))
            }

    def _learn(self, examples: list[Example], losses: dict[str, float]) -> None:
        trees = [gold_tree(eg.reference, self.spans_key, self.edus_key) for eg in examples]
        taught = [getattr(self.gold(example), "attrs", {}) for example in examples]
        self._add_labels(name for attrs in taught for name in attrs.get("labels", ()))
        self._add_labels(label_of(node) for tree in trees if tree for node in tree[0])
        # A listener must be given every Doc of the batch, labelled or not.
        listens, texts = not all(map(is_ours, self.model.walk())), []
        for example, tree, attrs in zip(examples, trees, taught, strict=True):
            words = read_words(example.predicted)
            if tree and (nodes := tree[0]):
                units = lay_out(words, gold_ranges(example, tree[1], words))
                runs = gold_runs(nodes, self.model.attrs["max_units"])
                texts.append(Text(units, runs, list(lessons(nodes, runs, self._labels, attrs))))
            elif listens:
                texts.append(Text(lay_out(words, np.zeros((0, 2), np.int64)), []))
        if any(text.runs for text in texts):
            loss, backprop = self.model.begin_update(texts)
            backprop(self.model.ops.xp.ones_like(loss))
            losses[self.name] += float(loss[0])
