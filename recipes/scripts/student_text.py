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
from legalese import as_legalese
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_cats.edus.schemes import OUTSIDE
from spacy_cats.files.docbins import read_docs, write_docs
from spacy_cats.pipeline.pipe import batches
from spacy_cats.text.sentences import find_sentences
from spacy_cats.text.word_kinds import CLOSER, STOP, word_kinds
from spacy_cats.text.words import Words

WHOLE, HARD = 0.07, 0.2  # the shares that are kept of all texts, and of the others' words
RUN_WORDS = 270  # hard sentences are joined into texts of this length
MAX_WORDS = 600  # of one text
NOISE = re.compile(r"\{\w+\}")  # QMSum's {vocalsound} and the like
WORD = re.compile(r"\S+\s*")


def sections(doc: Doc, layout: bool) -> Iterator[list[str]]:
    """The words of each segment, or of a whole Doc that has none, with the space after each."""
    spans = doc.spans.get("segments", [doc[:]])
    titles = getattr(spans, "attrs", {}).get("titles") or [""] * len(spans)
    for title, span in zip(titles, spans, strict=True):
        text = NOISE.sub("", span[: 3 * MAX_WORDS].text)
        text = f"{title}\n\n{text.strip()}\n\n" if layout else " ".join(text.split()) + " "
        yield WORD.findall(text)


def sample(path: Path, n_words: int, layout: bool, rng: random.Random) -> Iterator[str]:
    """Texts of up to `n_words` in all."""
    texts, size = [], 0
    for doc in read_docs(path, Vocab(), rng):
        for words in sections(doc, layout):
            texts.append(words)
            size += len(words)
        if size > 1.5 * n_words:
            break
    rng.shuffle(texts)
    for words in texts:
        if n_words > 0 and len(words) > 30:
            n_words -= len(words)
            for first in range(0, len(words), MAX_WORDS):
                yield "".join(words[first : first + MAX_WORDS])


def doubted(words: Words, chances: np.ndarray) -> Iterator[tuple[str, float, int]]:
    """Each sentence, the doubt a word, and its size. A heading stays with what follows it."""
    doubts = -(chances * np.log(chances + 1e-9)).sum(1)
    doubts += (words.line_ends > 0) * chances[:, OUTSIDE]  # a line is known to start a unit
    stopped = np.roll(word_kinds(words) & (STOP | CLOSER) > 0, 1)
    starts = [i for i in find_sentences(words) if not words.line_ends[i] or stopped[i]]
    text, chars = words.doc.text, [*words.start_chars, None]
    for start, end in pairwise([*starts, len(words)]):
        size = end - start
        yield text[chars[start] : chars[end]], doubts[start:end].sum() / (size + 5), size


def hardest(texts: list[str], scout: Language) -> Iterator[str]:
    """The sentences with the most doubt, in their order."""
    found = []
    for docs in batches(scout.tokenizer.pipe(texts), 128):
        for (words, _), chances in scout.get_pipe("edu_segmenter").predict(docs):
            found += doubted(words, chances)
    order = np.argsort([doubt for _, doubt, _ in found])[::-1]
    sizes = np.array([size for *_, size in found])
    run: list[str] = []
    for i in np.sort(order[np.cumsum(sizes[order]) <= HARD * sum(sizes)]):
        run += WORD.findall(found[i][0])
        if len(run) >= RUN_WORDS:
            yield "".join(run)
            run = []


def main(
    output: Path,
    scout: Path,
    sources: list[str],
    seed: int = 0,
    layout: bool = False,
    legalese: float = 0.0,
) -> None:
    """SCOUT is a pipeline with an edu_segmenter. Each of SOURCES is CORPUS=WORDS to look at.

    With --layout, the texts keep their headings and line breaks. --legalese is the share of
    them that are numbered as a contract is.
    """
    rng, nlp, texts = random.Random(seed), spacy.load(scout), []
    for path, n_words in (source.rsplit("=", 1) for source in sources):
        pool = list(sample(Path(path), int(n_words), layout, rng))
        if legalese:
            pool = [as_legalese(text, rng) if rng.random() < legalese else text for text in pool]
        n_whole = round(WHOLE * len(pool))
        texts += [*pool[:n_whole], *hardest(pool[n_whole:], nlp)]
    rng.shuffle(texts)
    with write_docs(output) as add:
        for text in texts:
            chance = rng.random()
            if chance < 0.05:
                text = text.lower()
            if chance < 0.02:
                text = re.sub(r"[.,;:!?\"]+(?=\s|$)", "", text)
            add(nlp.make_doc(text.strip()))


if __name__ == "__main__":
    typer.run(main)
