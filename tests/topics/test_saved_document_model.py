"""A saved CATS.v2 must keep its results, so its features and its rules for lines must not drift.

saved/document-model has a tiny pipe with random weights, and what it gave for the text there.
"""

import json

import pytest
import spacy


def test_a_saved_document_model_gives_the_same_results(root):
    folder = root / "tests/saved/document-model"
    saved = json.loads((folder / "results.json").read_text("utf-8"))
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter").from_disk(folder)
    doc = nlp(saved["text"])
    sentences = doc.spans["segments_sentences"]
    assert [sentence.start_char for sentence in sentences] == saved["sentences"]
    assert sentences.attrs["headings"] == saved["headings"] != []
    for key in ("scores", "main_scores", "coherence"):
        assert sentences.attrs[key] == pytest.approx(saved[key], abs=1e-4)
