"""The training reader: it streams, shuffles and keeps span groups."""

import random
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ... import groups
from ...errors import CatsError, check_shares
from ...files.docbins import Augmenter
from ...text.words import Words
from .inputs import read_corpus


def make_example(
    nlp: Language,
    reference: Doc,
    *,
    gold_tokens: bool,
    gold_sentences: bool,
    gold_edus: bool = False,
) -> Example:
    if gold_tokens:
        orths, spaces = reference.to_array([ORTH, SPACY]).T.tolist()
        doc = Doc(nlp.vocab, words=orths, spaces=spaces)
    else:
        doc = nlp.tokenizer(reference.text)
    example = Example(doc, reference)
    if gold_sentences and len(doc) and reference.has_annotation(SENT_START):
        if gold_tokens:
            doc.from_array([SENT_START], reference.to_array(SENT_START))  # type: ignore[arg-type]
        else:
            for token, start in zip(doc, example.get_aligned_sent_starts(), strict=True):
                token.is_sent_start = bool(start)
    if gold_edus and groups.EDUS in reference.spans:
        give_edus(example, groups.EDUS)
    return example


def give_edus(example: Example, edus_key: str) -> None:
    """Puts the reference's EDUs on the predicted Doc, whose tokens may differ."""
    words, gold_words = Words(example.predicted), Words(example.reference)
    gold = groups.gold_group(example, edus_key, groups.EDUS) or ()
    starts = np.unique(words.containing(gold_words.offsets[gold_words.ranges(gold)[:, 0]]))
    example.predicted.spans[edus_key] = groups.partition(
        example.predicted, words.start_tokens(starts), groups.EDU
    )


def make_corpus(
    path: Path | None,
    *,
    shuffle: bool = False,
    limit: int = 0,
    gold_tokens: bool = True,
    gold_sentences: bool = True,
    mix_path: Path | None = None,
    mix_share: float = 0.0,
    augmenter: Augmenter | None = None,
    gold_edus: bool = False,
) -> Callable[[Language], Iterator[Example]]:
    """Reads a DocBin, a folder of them one at a time, or whatever `convert` reads.

    After each Doc, with the chance `mix_share`, comes one from `mix_path`, which
    is read round and round. The predicted Doc has the reference's tokens and
    sentences unless `gold_tokens` or `gold_sentences` is off. With `gold_edus`
    it has the EDUs too, which a parser needs that has no `edu_segmenter` before it.
    """
    check_shares(mix_share=mix_share)

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:  # only now, so that `spacy debug config` needs no data
            raise CatsError("The corpus has no path. Set --paths.train and --paths.dev.")
        # spaCy seeds `random`, so each epoch differs and each run is the same.
        rng = random.Random(random.random() if shuffle else 0)
        docs = read_corpus(Path(path), nlp, rng if shuffle else None)
        docs = islice(docs, limit or None)
        if mix_path and mix_share:
            docs = _mix(docs, lambda: read_corpus(Path(mix_path), nlp, rng), mix_share, rng)
        empty = True
        for doc in augmenter(docs, rng) if augmenter else docs:
            empty = False
            yield make_example(
                nlp,
                doc,
                gold_tokens=gold_tokens,
                gold_sentences=gold_sentences,
                gold_edus=gold_edus,
            )
        if empty:
            raise CatsError(f"{path} holds no documents. Make it with `spacy-cats convert`.")

    return read


def _mix(
    docs: Iterator[Doc],
    reread: Callable[[], Iterator[Doc]],
    share: float,
    rng: random.Random,
) -> Iterator[Doc]:
    others: Iterator[Doc] = iter(())
    for doc in docs:
        yield doc
        if rng.random() < share:
            if (other := next(others, None)) is None:
                others = reread()
                yield from islice(others, 1)
            else:
                yield other
