"""What the adapters share: from a string to its chunks."""

import io
from dataclasses import replace
from functools import cache
from typing import Any

import spacy
from spacy.language import Language

from ..documents.chunking.chunks import Chunk, chunk
from ..documents.reading.read import read


@cache
def default_pipeline() -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    return nlp


def chunk_text(text: str, nlp: Language | None, format: str, **limits: Any) -> list[Chunk]:
    """Offsets index `text`. Chunks of whitespace alone are of no use to an index."""
    nlp = nlp or default_pipeline()
    # These would be dropped or refused. Spaces in their place keep the offsets right.
    blanked = text.replace("\ufeff", " ").replace("\0", " ")
    chunks = chunk(nlp(read(io.StringIO(blanked), nlp, format=format)), **limits)
    return [replace(c, text=text[c.start_char : c.end_char]) for c in chunks if c.text.strip()]
