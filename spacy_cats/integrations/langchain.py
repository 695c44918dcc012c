"""A LangChain text splitter. Needs the `langchain` extra."""

import copy
from typing import Any, Literal

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter
from spacy.language import Language

from ..documents.chunking.chunks import Chunk, check_limits
from .chunker import chunk_text


class CatsTextSplitter(TextSplitter):
    """Splits at topics. `length_function` may also be a Hugging Face tokenizer."""

    def __init__(
        self,
        chunk_size: int = 1000,
        chunk_overlap: int = 0,
        *,
        min_size: int = 0,
        format: Literal["text", "markdown"] = "text",
        nlp: Language | None = None,
        add_start_index: bool = True,
        **kwargs: Any,
    ) -> None:
        check_limits(chunk_size, chunk_overlap, min_size)
        super().__init__(chunk_size, chunk_overlap, add_start_index=add_start_index, **kwargs)
        self._min_size, self._format, self._nlp = min_size, format, nlp

    @classmethod
    def from_huggingface_tokenizer(cls, tokenizer: Any, **kwargs: Any) -> "CatsTextSplitter":
        """Unlike LangChain's own, this counts the special tokens."""
        return cls(length_function=tokenizer, **kwargs)

    def _chunks(self, text: str) -> list[Chunk]:
        return chunk_text(
            text,
            self._nlp,
            self._format,
            max_size=self._chunk_size,
            size=self._length_function,
            overlap=self._chunk_overlap,
            min_size=self._min_size,
        )

    def split_text(self, text: str) -> list[str]:
        return [chunk.text for chunk in self._chunks(text)]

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
                    metadata.setdefault("headings", " > ".join(chunk.headings))
                documents.append(Document(chunk.text, metadata=metadata))
        return documents
