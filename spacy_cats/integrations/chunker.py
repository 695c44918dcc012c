"""What the adapters share: from a string to its chunks."""

import hashlib
import io
import string
from dataclasses import replace
from functools import cache
from typing import Any

import spacy
from spacy.language import Language

from .. import groups
from ..chunks.chunks import Chunk, chunks_of
from ..chunks.measures import as_measure
from ..chunks.source import Source
from ..readers.read import read

_PROBES = [
    "Bread needs flour, water and time. Knead the dough well.\n\nJupiter's moons were seen in "
    "1610. Unbelievably, ONE of them (Europa) hides an ocean!  We'd like to go there.",
    "Größe, naïveté, 今天下雨, привет, مرحبا 🙂",
    *(f"{character * 3} a{character}b" for character in string.printable),
    "word " * 300,
]


@cache
def default_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    return nlp


def chunk_text(text: str, nlp: Language | None, format: str, **settings: Any) -> list[Chunk]:
    """Offsets index `text`. Chunks of whitespace alone are of no use to an index."""
    nlp = nlp or default_pipeline()
    # These would be dropped or refused. Spaces in their place keep the offsets right.
    blanked = text.replace("\ufeff", " ").replace("\0", " ")
    doc = nlp(read(io.StringIO(blanked), nlp, format=format))
    chunks = chunks_of(Source(doc, groups.SEGMENTS), **settings)
    return [replace(c, text=text[c.start_char : c.end_char]) for c in chunks if c.text.strip()]


def fingerprint(size: Any, nlp: Language | None) -> str:
    """Tells measures and pipelines apart by what they do, since a name says too little."""
    nlp, tokenizer = nlp or default_pipeline(), getattr(size, "backend_tokenizer", size)
    doc = nlp(_PROBES[0])
    sentences = groups.scored_sentences(doc).attrs
    seen = [
        list(map(as_measure(size), _PROBES)),
        tokenizer.to_str() if hasattr(tokenizer, "to_str") else None,
        nlp.config.to_str(),
        sentences["settings"],
        [f"{score:.3g}" for score in sentences["scores"]],
        [(key, [span.start for span in spans]) for key, spans in doc.spans.items()],
    ]
    return hashlib.sha256(repr(seen).encode()).hexdigest()
