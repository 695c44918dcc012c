"""What the adapters share: from a string to its chunks."""

import hashlib
import io
import string
from dataclasses import replace
from functools import cache
from typing import Any

from spacy.language import Language

from .. import groups
from ..batches.languages import Pipelines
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
def _default_pipelines() -> Pipelines:
    return Pipelines(lambda nlp: nlp.add_pipe("text_segmenter"))


def pipelines_for(nlp: Language | None) -> Pipelines:
    """The user's pipeline for every text, or else topics in each text's own language."""
    return Pipelines(nlp) if nlp else _default_pipelines()


def chunk_text(text: str, nlp: Language | None, format: str, **settings: Any) -> list[Chunk]:
    """Offsets index `text`. Chunks of whitespace alone are of no use to an index."""
    _, nlp = pipelines_for(nlp).choose(text)
    # These would be dropped or refused. Spaces in their place keep the offsets right.
    blanked = text.replace("\ufeff", " ").replace("\0", " ")
    doc = nlp(read(io.StringIO(blanked), nlp, format=format))
    chunks = chunks_of(Source(doc, groups.SEGMENTS), **settings)
    return [replace(c, text=text[c.start_char : c.end_char]) for c in chunks if c.text.strip()]


def fingerprint(size: Any, nlp: Language | None) -> str:
    """Tells measures and pipelines apart by what they do, since a name says too little."""
    detects, tokenizer = nlp is None, getattr(size, "backend_tokenizer", size)
    _, nlp = pipelines_for(nlp).choose(_PROBES[0])
    doc = nlp(_PROBES[0])
    sentences = groups.scored_sentences(doc).attrs
    seen = [
        list(map(as_measure(size), _PROBES)),
        tokenizer.to_str() if hasattr(tokenizer, "to_str") else None,
        detects,
        nlp.config.to_str(),
        sentences["settings"],
        [f"{score:.3g}" for score in sentences["scores"]],
        [(key, [span.start for span in spans]) for key, spans in doc.spans.items()],
    ]
    return hashlib.sha256(repr(seen).encode()).hexdigest()
