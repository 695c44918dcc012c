"""A LangChain text splitter. Needs the `langchain` extra."""

import copy
from dataclasses import replace
from typing import Any, Literal

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter
from spacy.language import Language

from ..chunks.chunks import Chunk, check_limits
from ..chunks.labels import SEPARATOR
from .chunker import chunk_text


class CatsTextSplitter(TextSplitter):
    """Splits at topics. `length_function` may also be a Hugging Face tokenizer.

    With `context`, each chunk's context stands before its text, and in its metadata.
    """

    def __init__(
        self,
        chunk_size: int = 1000,
        chunk_overlap: int = 0,
        *,
        min_size: int = 0,
        format: Literal["text", "markdown"] = "text",
        nlp: Language | None = None,
        add_start_index: bool = True,
        strip_whitespace: bool = False,
        context: bool = False,
        **kwargs: Any,
    ) -> None:
        check_limits(chunk_size, chunk_overlap, min_size)
        kwargs |= {"add_start_index": add_start_index, "strip_whitespace": strip_whitespace}
        super().__init__(chunk_size, chunk_overlap, **kwargs)
        self._min_size, self._format, self._nlp, self._context = min_size, format, nlp, context

    @classmethod
    def from_huggingface_tokenizer(cls, tokenizer: Any, **kwargs: Any) -> "CatsTextSplitter":
        """Unlike LangChain's own, this counts the special tokens."""
        return cls(length_function=tokenizer, **kwargs)

    def _chunks(self, text: str) -> list[Chunk]:
        chunks = chunk_text(
            text,
            self._nlp,
            self._format,
            max_size=self._chunk_size,
            size=self._length_function,
            overlap=self._chunk_overlap,
            min_size=self._min_size,
            context=self._context,
        )
        return list(map(_stripped, chunks)) if self._strip_whitespace else chunks

    def split_text(self, text: str) -> list[str]:
        return [chunk.context + chunk.text for chunk in self._chunks(text)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """The base class searches for each chunk, which goes wrong when text repeats."""
        documents = []
        for text, given in zip(texts, metadatas or [{}] * len(texts), strict=True):
            for chunk in self._chunks(text):
                metadata = copy.deepcopy(given)
                if self._add_start_index:
                    metadata["start_index"] = chunk.start_char
                if chunk.headings:  # one string: many vector stores refuse lists
                    metadata.setdefault("headings", SEPARATOR.join(chunk.headings))
                if chunk.context:
                    metadata.setdefault("context", chunk.context)
                documents.append(Document(chunk.context + chunk.text, metadata=metadata))
        return documents


def _stripped(chunk: Chunk) -> Chunk:
    text, start = chunk.text.strip(), chunk.end_char - len(chunk.text.lstrip())
    return replace(chunk, text=text, start_char=start, end_char=start + len(text))
