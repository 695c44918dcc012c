"""Chooses the unlabelled text from which the small EDU models learn.

The large models that label it are slow, so most of their time goes to the sentences that
the scout, a rough small model, is least sure about.
"""

import random
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import spacy
import typer
from spacy.language import Language
from spacy.vocab import Vocab

from spacy_cats.core.formats.docbins import read_docs, write_docs
from spacy_cats.core.pipe import batches
from spacy_cats.topics.sentences import find_sentences

WHOLE, HARD = 0.07, 0.2  # the shares that are kept of all texts, and of the others' words
RUN_WORDS = 270  # hard sentences are joined into texts of this length
MAX_WORDS = 600  # of one text
NOISE = re.compile(r"\{\w+\}")  # QMSum's {vocalsound} and the like


def sample(path: Path, n_words: int, rng: random.Random) -> Iterator[str]:
    """Segments, or whole documents where there are none, up to `n_words` in all."""
    texts, size = [], 0
    for doc in read_docs(path, Vocab(), rng):
        for span in doc.spans.get("segments", [doc[:]]):
            texts.append(NOISE.sub("", span[: 3 * MAX_WORDS].text).split())
            size += len(texts[-1])
        if size > 1.5 * n_words:
            break
    rng.shuffle(texts)
    for words in texts:
        if n_words > 0 and len(words) > 30:
            n_words -= len(words)
            for first in range(0, len(words), MAX_WORDS):
                yield " ".join(words[first : first + MAX_WORDS])


def hardest(texts: list[str], scout: Language) -> Iterator[str]:
    """The sentences with the most entropy a word, in their order."""
    sentences, doubts, sizes = [], [], []
    for docs in batches(scout.tokenizer.pipe(texts), 128):
        for (words, _), chances in scout.get_pipe("edu_segmenter").predict(docs):
            entropy = -(chances * np.log(chances + 1e-9)).sum(1)
            for start, end in pairwise([*find_sentences(words).tolist(), len(words)]):
                sentences.append(words.join(start, end))
                doubts.append(entropy[start:end].sum() / (end - start + 5))
                sizes.append(end - start)
    order = np.argsort(doubts)[::-1]
    run: list[str] = []
    for i in np.sort(order[np.cumsum(np.array(sizes)[order]) <= HARD * sum(sizes)]):
        run += sentences[i].split()
        if len(run) >= RUN_WORDS:
            yield " ".join(run)
            run = []


def main(output: Path, scout: Path, sources: list[str], seed: int = 0) -> None:
    """SCOUT is a pipeline with an edu_segmenter. Each of SOURCES is CORPUS=WORDS to look at."""
    rng, nlp, texts = random.Random(seed), spacy.load(scout), []
    for path, n_words in (source.rsplit("=", 1) for source in sources):
        pool = list(sample(Path(path), int(n_words), rng))
        n_whole = round(WHOLE * len(pool))
        texts += [*pool[:n_whole], *hardest(pool[n_whole:], nlp)]
    rng.shuffle(texts)
    with write_docs(output) as add:
        for text in texts:
            chance = rng.random()
            if chance < 0.05:
                text = text.lower()
            if chance < 0.02:
                text = re.sub(r"[.,;:!?\"]+(?= |$)", "", text)
            add(nlp.make_doc(" ".join(text.split())))


if __name__ == "__main__":
    typer.run(main)
