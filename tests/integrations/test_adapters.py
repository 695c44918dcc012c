import pickle

import pytest
import spacy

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
    nodes = CatsNodeParser(max_size=90, format="markdown").get_nodes_from_documents([document])
    assert [node.start_char_idx for node in nodes] == [0, *(n.end_char_idx for n in nodes[:-1])]
    for node in nodes:
        assert node.text == REPEATED[node.start_char_idx : node.end_char_idx]
        assert node.metadata == {"source": "a", "headings": "Notes"}
        assert len(node.get_content("embed")) <= 90 and "Notes" in node.get_content("embed")
        assert node.ref_doc_id == document.id_
    assert nodes[0].next_node.node_id == nodes[1].node_id


def test_langchain_strips_if_asked_and_offers_the_context():
    from spacy_cats.integrations.langchain import CatsTextSplitter

    text = "\n " + REPEATED
    splitter = CatsTextSplitter(80, format="markdown", strip_whitespace=True, context=True)
    documents = splitter.create_documents([text])
    assert splitter.split_text(text) == [each.page_content for each in documents]
    for each in documents:
        own = each.page_content.removeprefix(each.metadata["context"])
        assert each.page_content.startswith("Notes") and len(each.page_content) <= 80
        assert own == own.strip() and text.startswith(own, each.metadata["start_index"])


def test_llamaindex_counts_all_that_is_embedded(tokenizer):
    from llama_index.core import Document

    from spacy_cats.integrations.llamaindex import CatsNodeParser

    metadata = {"file": "shared/notes.md", "hidden": "x " * 200}
    document = Document(text=REPEATED, metadata=metadata, excluded_embed_metadata_keys=["hidden"])
    parser = CatsNodeParser(chunk_size=64, size=tokenizer, format="markdown", context=True)
    for embedded in (node.get_content("embed") for node in parser([document])):
        assert "context: Notes" in embedded and "headings" not in embedded
        assert len(tokenizer.encode(embedded)) <= 64
    assert document.excluded_embed_metadata_keys == ["hidden"]
    with pytest.raises(ValueError, match="excluded_embed_metadata_keys"):
        parser([Document(text=REPEATED, metadata=metadata)])
    for settings in ({"chunk_size": 9, "max_size": 8}, {"tokenizer": tokenizer}):
        with pytest.raises(ValueError, match=next(iter(settings))):
            CatsNodeParser(**settings)


def test_llamaindex_caches_by_size_and_pipeline_and_pickles_a_lambda(tokenizer):
    from llama_index.core.ingestion.pipeline import get_transformation_hash

    from spacy_cats.integrations.llamaindex import CatsNodeParser

    eager = spacy.blank("en")
    eager.add_pipe("text_segmenter", config={"threshold": 0.01})
    sizes = [len, tokenizer, lambda text: len(text.split()), lambda text: len(text) // 4]
    parsers = [CatsNodeParser(nlp=eager), *(CatsNodeParser(size=size) for size in sizes)]
    keys = [get_transformation_hash([], parser) for parser in parsers]
    copies = pickle.loads(pickle.dumps(parsers))
    assert len(set(keys)) == 5 and keys == [get_transformation_hash([], each) for each in copies]
    assert copies[3].size("two words") == parsers[3].size("two words") == 2


def test_llamaindex_settings_reach_the_parser(monkeypatch):
    from llama_index.core import Document, Settings

    from spacy_cats.integrations.llamaindex import CatsNodeParser

    monkeypatch.setattr(Settings, "_node_parser", CatsNodeParser())
    assert (Settings.chunk_size, Settings.chunk_overlap) == (1000, 0)
    Settings.chunk_size, Settings.chunk_overlap = 80, 10
    parser = Settings.node_parser
    assert (parser.max_size, parser.overlap) == (80, 10)
    assert max(len(node.text) for node in parser([Document(text=REPEATED)])) <= 80


def test_the_default_pipeline_is_the_texts_own(topics):
    from spacy_cats.integrations.langchain import CatsTextSplitter

    text = "Der Hafen war leer. Der Hafen war still, und die Fähre war schon lange fort."
    german = spacy.blank("de")
    german.add_pipe("text_segmenter")
    default, own, english = (
        CatsTextSplitter(context=True, nlp=nlp).split_text(text) for nlp in (None, german, topics)
    )
    assert default == own != english
