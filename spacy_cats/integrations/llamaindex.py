"""A LlamaIndex node parser. Needs the `llamaindex` extra."""

from collections.abc import Sequence
from typing import Any, Literal

import srsly
from llama_index.core.bridge.pydantic import ConfigDict, Field, model_validator
from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode

from ..chunks.labels import SEPARATOR
from ..chunks.measures import as_measure
from ..errors import CatsError
from .chunker import chunk_text, fingerprint

_USUAL_NAMES = {"chunk_size": "max_size", "chunk_overlap": "overlap"}


class CatsNodeParser(NodeParser):
    """Splits at topics. The settings are those of `spacy_cats.chunk`.

    `max_size` holds for all that is embedded of a node: its text and its metadata.
    """

    model_config = ConfigDict(extra="forbid")

    max_size: int = Field(default=1000, gt=0)
    overlap: int = Field(default=0, ge=0)
    min_size: int = Field(default=0, ge=0)
    format: Literal["text", "markdown"] = "text"
    size: Any = Field(default=len, exclude=True)
    nlp: Any = Field(default=None, exclude=True)
    context: bool = False

    @model_validator(mode="before")
    @classmethod
    def _take_usual_names(cls, given: dict[str, Any]) -> dict[str, Any]:
        for usual, own in _USUAL_NAMES.items():
            if usual in given and given.get(own, given[usual]) != given[usual]:
                raise CatsError(f"{usual} is another name for {own}. Give one of them.")
        return {_USUAL_NAMES.get(k, k): v for k, v in given.items() if k != "fingerprint"}

    @property
    def chunk_size(self) -> int:
        """LlamaIndex's `Settings` reads and sets this, and `chunk_overlap`."""
        return self.max_size

    @chunk_size.setter
    def chunk_size(self, max_size: int) -> None:
        self.max_size = max_size

    @property
    def chunk_overlap(self) -> int:
        return self.overlap

    @chunk_overlap.setter
    def chunk_overlap(self, overlap: int) -> None:
        self.overlap = overlap

    @classmethod
    def class_name(cls) -> str:
        return "CatsNodeParser"

    def to_dict(self, **kwargs: Any) -> dict[str, Any]:
        """An ingestion cache takes its key from this."""
        return super().to_dict(**kwargs) | {"fingerprint": fingerprint(self.size, self.nlp)}

    def __getstate__(self) -> dict[str, Any]:
        """The base class drops what plain pickle cannot take, such as a lambda."""
        plain = self.model_copy(update={"size": len, "nlp": None})
        packed = srsly.pickle_dumps({"size": self.size, "nlp": self.nlp})
        return NodeParser.__getstate__(plain) | {"packed": packed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "packed" in state:
            state["__dict__"] |= srsly.pickle_loads(state["packed"])
        super().__setstate__(state)

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        return [part for node in nodes for part in self._split(node)]

    def _split(self, node: BaseNode) -> list[TextNode]:
        (blank,) = build_nodes_from_splits([""], node)
        blanks: dict[tuple[tuple[str, ...], str], TextNode] = {}

        def embedded(headings: tuple[str, ...], context: str, text: str) -> str:
            if (headings, context) not in blanks:
                blanks[headings, context] = self._label(blank.model_copy(), node, headings, context)
            blanks[headings, context].text = text
            return blanks[headings, context].get_content(MetadataMode.EMBED)

        if (taken := as_measure(self.size)(embedded((), "", "a"))) > self.max_size:
            raise CatsError(
                f"max_size is {self.max_size}, but the metadata of {node.node_id} takes {taken}. "
                "Raise max_size, or list some keys in excluded_embed_metadata_keys."
            )
        keys = ("max_size", "size", "overlap", "min_size", "context")
        settings = {key: getattr(self, key) for key in keys} | {"template": embedded}
        chunks = chunk_text(node.get_content(MetadataMode.NONE), self.nlp, self.format, **settings)
        parts = build_nodes_from_splits([c.text for c in chunks], node, id_func=self.id_func)
        for chunk, part in zip(chunks, parts, strict=True):
            part.start_char_idx, part.end_char_idx = chunk.start_char, chunk.end_char
            self._label(part, node, chunk.headings, chunk.context)
        return parts

    def _label(
        self, part: TextNode, parent: BaseNode, headings: Sequence[str], context: str
    ) -> TextNode:
        """Headings are not embedded if the context has them, or if they crowd out the text."""
        part.metadata = dict(parent.metadata) if self.include_metadata else {}
        if context:
            part.metadata.setdefault("context", context.strip())
        if headings and self.include_metadata and "headings" not in part.metadata:
            part.metadata["headings"] = SEPARATOR.join(headings)
            taken = as_measure(self.size)(part.get_metadata_str(MetadataMode.EMBED))
            if self.context or taken > self.max_size * 2 / 3:
                part.excluded_embed_metadata_keys = [*part.excluded_embed_metadata_keys, "headings"]
        return part

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        """The base class searches for each chunk, which goes wrong when text repeats."""
        exact = [(n, n.start_char_idx, n.end_char_idx) for n in nodes if isinstance(n, TextNode)]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in exact:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
