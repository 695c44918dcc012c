"""A LlamaIndex node parser. Needs the `llamaindex` extra."""

from collections.abc import Sequence
from typing import Any, Literal

from llama_index.core.bridge.pydantic import Field
from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode

from .chunker import chunk_text


class CatsNodeParser(NodeParser):
    """Splits at topics. The settings are those of `spacy_cats.chunk`."""

    max_size: int = Field(default=1000, gt=0)
    overlap: int = Field(default=0, ge=0)
    min_size: int = Field(default=0, ge=0)
    format: Literal["text", "markdown"] = "text"
    size: Any = Field(default=len, exclude=True)
    nlp: Any = Field(default=None, exclude=True)

    @classmethod
    def class_name(cls) -> str:
        return "CatsNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        limits = {key: getattr(self, key) for key in ("max_size", "size", "overlap", "min_size")}
        parsed: list[BaseNode] = []
        for node in nodes:
            chunks = chunk_text(
                node.get_content(MetadataMode.NONE), self.nlp, self.format, **limits
            )
            parts = build_nodes_from_splits([c.text for c in chunks], node, id_func=self.id_func)
            for chunk, part in zip(chunks, parts, strict=True):
                part.start_char_idx, part.end_char_idx = (
                    chunk.start_char,
                    chunk.end_char,
                )
                if self.include_metadata and chunk.headings and "headings" not in node.metadata:
                    part.metadata["headings"] = " > ".join(chunk.headings)
                parsed.append(part)
        return parsed

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        """The base class searches for each chunk, which goes wrong when text repeats."""
        exact = [(n, n.start_char_idx, n.end_char_idx) for n in nodes if isinstance(n, TextNode)]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in exact:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
