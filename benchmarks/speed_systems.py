"""The systems that speed.py compares. Each takes a raw text and gives its cuts' offsets.

A system imports its own libraries, so that start-up time and memory are its own.
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, NamedTuple

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
# The static embeddings that chonkie takes by default, or the folder of others.
STATIC = os.environ.get("STATIC_EMBEDDINGS", "minishlab/potion-base-32M")
Segmenter = Callable[[str], list[int]]


class System(NamedTuple):
    make: Callable[..., Segmenter]
    grid: tuple[tuple, ...] = ((),)  # the settings that are tried on dev data
    scored: bool = True


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!])\s+", text)


def _offsets(text: str, parts: Iterable[str]) -> list[int]:
    """Where the parts start, given that they differ from the text in whitespace alone."""
    places, offsets, seen = [m.start() for m in re.finditer(r"\S", text)], [], 0
    for part in parts:
        offsets += places[seen : seen + 1]
        seen += len("".join(part.split()))
    return offsets


@cache
def _minilm() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(MINILM)


def remember_embeddings(bf16: bool) -> None:
    """For tuning, where each setting would embed the same texts again."""
    encode = (_minilm().bfloat16() if bf16 else _minilm()).encode
    known = cache(lambda texts: encode(list(texts)))
    _minilm().encode = lambda texts, **_: known(tuple(texts))


def ours(factory: str | None, pretrained: str = "en") -> Segmenter:
    import spacy

    nlp = spacy.blank("en")
    key = nlp.add_pipe(factory, config={"pretrained": pretrained}).spans_key if factory else ""

    def segment(text: str) -> list[int]:
        doc = nlp(text)  # a span group works only while its Doc lives
        return [span.start_char for span in doc.spans.get(key, ())]

    return segment


def bare_encoder(name: str) -> Segmenter:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name)
    return lambda text: [len(model.encode(_sentences(text)))]


def langchain(buffer_size: int, percentile: int) -> Segmenter:
    from types import SimpleNamespace

    from langchain_experimental.text_splitter import SemanticChunker

    embeddings = SimpleNamespace(embed_documents=lambda texts: _minilm().encode(texts).tolist())
    chunker = SemanticChunker(embeddings, buffer_size, breakpoint_threshold_amount=percentile)
    return lambda text: _offsets(text, chunker.split_text(text))


def chonkie(static: bool, threshold: float, min_sentences: int) -> Segmenter:
    from chonkie import Model2VecEmbeddings, SemanticChunker, SentenceTransformerEmbeddings

    embeddings = Model2VecEmbeddings(STATIC) if static else SentenceTransformerEmbeddings(_minilm())
    chunker = SemanticChunker(embeddings, threshold, 10**6, min_sentences_per_chunk=min_sentences)
    return lambda text: _offsets(text, (chunk.text for chunk in chunker.chunk(text)))


def texttiling(width: int, block: int) -> Segmenter:
    """It cuts only at paragraph breaks, so each sentence is made a paragraph."""
    from nltk.tokenize import TextTilingTokenizer
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    tiler = TextTilingTokenizer(width, block, stopwords=ENGLISH_STOP_WORDS)

    def segment(text: str) -> list[int]:
        try:
            return _offsets(text, tiler.tokenize("\n\n".join(_sentences(text))))
        except ValueError:  # it refuses short texts
            return [0]

    return segment


def sentence_rule() -> Segmenter:
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return lambda text: [sentence.start_char for sentence in nlp(text).sents]


UNIT = "MiniLM alone"
_MEASURES = {
    UNIT: System(partial(bare_encoder, MINILM), scored=False),
    "spaCy's tokenizer alone": System(partial(ours, None), scored=False),
}
_CHONKIE_GRID = tuple((t, n) for t in (0.1, 0.3, 0.5, 0.8) for n in (1, 3, 5))
SYSTEMS = {
    "segments": {
        **_MEASURES,
        "spacy_cats en": System(partial(ours, "text_segmenter")),
        "spacy_cats xx_sm": System(partial(ours, "text_segmenter", "xx_sm")),
        "LangChain": System(langchain, tuple((b, p) for b in (0, 1) for p in (70, 80, 90, 95))),
        "chonkie": System(partial(chonkie, False), _CHONKIE_GRID),
        "chonkie, static": System(partial(chonkie, True), _CHONKIE_GRID),
        "TextTiling": System(texttiling, tuple((w, k) for w in (10, 20, 40) for k in (4, 10))),
    },
    "edus": {
        **_MEASURES,
        "spacy_cats en": System(partial(ours, "edu_segmenter")),
        "spacy_cats en_trf": System(partial(ours, "edu_segmenter", "en_trf")),
        "each sentence an EDU": System(sentence_rule),
    },
}
