import pytest

REPEATED = "# Notes\n\n" + "The same sentence comes again. " * 12


def test_langchain(tokenizer, sample):
    pytest.importorskip("langchain_text_splitters")
    from langchain_core.documents import Document

    from spacy_cats.integrations.langchain import CatsTextSplitter

    splitter = CatsTextSplitter(chunk_size=70, format="markdown")
    documents = splitter.split_documents([Document(REPEATED, metadata={"source": "a"})])
    offset = 0
    for document in documents:
        assert document.metadata == {"source": "a", "start_index": offset, "headings": "Notes"}
        offset += len(document.page_content)
    assert "".join(document.page_content for document in documents) == REPEATED
    assert len(CatsTextSplitter().split_text(sample)) == 3
    by_tokens = CatsTextSplitter.from_huggingface_tokenizer(tokenizer, chunk_size=50)
    assert max(len(tokenizer.encode(text)) for text in by_tokens.split_text(sample)) <= 50


def test_llamaindex():
    pytest.importorskip("llama_index.core")
    from llama_index.core import Document

    from spacy_cats.integrations.llamaindex import CatsNodeParser

    document = Document(text=REPEATED, metadata={"source": "a"})
    nodes = CatsNodeParser(max_size=70, format="markdown").get_nodes_from_documents([document])
    assert [node.start_char_idx for node in nodes] == [0, *(n.end_char_idx for n in nodes[:-1])]
    for node in nodes:
        assert node.text == REPEATED[node.start_char_idx : node.end_char_idx]
        assert node.metadata == {"source": "a", "headings": "Notes"}
        assert node.ref_doc_id == document.id_
    assert nodes[0].next_node.node_id == nodes[1].node_id
