"""What users saved with a release opens, whole, in every later one. Never change a fixture.

- saved/format-N: a tiny pipeline and the Docs that it made from the samples. Its connectives
  pipe was trained from scratch, and the others began as pretrained ones.
- saved/document-model: a tiny CATS.v2 that finds headings, and what it gave for a text.
  saved/document-model-v3 is the same as a CATS.v3.
- saved/blocks-1, from commit c12000e: `every-block` has a tiny pipe for each registered block.
  `from-en-v1` was saved from pretrained="en_v1", with that model's settings at tiny sizes.
  `read.spacy` has Docs of a web page, a PDF and subtitles. Each JSON file has the results.
"""

import json
import re
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_cats
from spacy_cats.errors import CatsError
from spacy_cats.pipeline import shipped
from spacy_cats.topics.segments import Cutter

SAVED = Path(__file__).parent / "saved"
BLOCKS = SAVED / "blocks-1"


def results(path):
    return json.loads(path.read_text("utf-8"))


@pytest.mark.parametrize("folder", sorted(SAVED.glob("format-*")))
def test_saved_pipelines_and_docs_open_with_the_same_results(folder):
    nlp = spacy.load(folder / "pipeline")
    docs = list(DocBin().from_disk(folder / "docs.spacy").get_docs(nlp.vocab))
    for saved in docs:
        doc = Doc(nlp.vocab).from_bytes(saved.to_bytes())
        for key in ("segments", "segments_sentences", "edus", "connectives"):
            del doc.spans[key]
        doc = nlp(doc)
        for key in ("segments", "edus", "connectives"):
            new, old = ([(s.start, s.end) for s in getattr(d._, key)] for d in (doc, saved))
            assert new == old != []
        new, old = ([score for _, score in d._.boundary_scores] for d in (doc, saved))
        assert new == pytest.approx(old, abs=1e-4)
        assert doc._.coherence == pytest.approx(saved._.coherence, abs=1e-4)
    assert len(spacy_cats.resegment(docs[0], n_segments=5)) == 5
    assert spacy_cats.chunk(docs[1], 200)[-1].headings
    assert len(spacy_cats.chapters(docs[2], n=2)) == 2


@pytest.mark.parametrize("name", ["document-model", "document-model-v3"])
def test_a_saved_document_model_gives_the_same_results(name):
    saved = results(SAVED / name / "results.json")
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter").from_disk(SAVED / name)
    doc = nlp(saved["text"])
    sentences = doc.spans["segments_sentences"]
    assert [sentence.start_char for sentence in sentences] == saved["sentences"]
    assert sentences.attrs["headings"] == saved["headings"] != []
    for key in ("scores", "main_scores", "coherence"):
        assert sentences.attrs[key] == pytest.approx(saved[key], abs=1e-4)


@pytest.mark.parametrize("name", ["every-block", "from-en-v1"])
def test_every_block_gives_the_same_results_and_saves_again(name, monkeypatch, tmp_path):
    monkeypatch.chdir(BLOCKS)  # where the encoder tiny-bert lies
    spacy.load(BLOCKS / name).to_disk(tmp_path)
    nlp, saved = spacy.load(tmp_path), results(BLOCKS / f"{name}.json")
    assert nlp.pipe_names == list(saved["pipes"])
    for key, pipe in nlp.pipeline:
        doc, wanted = nlp.make_doc(saved["text"]), saved["pipes"][key]
        if pipe.task == "edus":
            scores = pipe.predict([doc])[0].probabilities[:, 1]
        else:
            sentences = pipe(doc).spans[f"{pipe.spans_key}_sentences"]
            scores = sentences.attrs["scores"]
            assert [span.start for span in sentences] == wanted["sentences"]
            assert [span.start for span in doc.spans[pipe.spans_key]] == wanted["segments"]
            assert sentences.attrs["main_scores"] == pytest.approx(wanted["main_scores"], abs=1e-4)
        assert scores == pytest.approx(wanted["scores"], abs=1e-4), key


def test_the_fixture_has_every_block_of_its_release():
    config = (BLOCKS / "every-block/config.cfg").read_text("utf-8")
    assert len(set(re.findall(r'@architectures = "spacy_cats\.(.*)"', config))) == 17


def test_docs_from_read_keep_their_structure_pages_and_cues(blank):
    docs = list(DocBin().from_disk(BLOCKS / "read.spacy").get_docs(blank.vocab))
    for doc, wanted in zip(docs, results(BLOCKS / "read.json"), strict=True):
        chunks = spacy_cats.chunk(doc, 2000)
        assert [{key: getattr(each, key) for key in wanted[0]} for each in chunks] == wanted
        assert doc._.edus and "<section>" in spacy_cats.render(doc)
    assert "| Kind | Minutes |" in spacy_cats.chunk(docs[0], 90, context=True)[-2].context


def test_a_saved_pipe_needs_no_shipped_model(topics, sample, monkeypatch, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config={"pretrained": "en"})
    nlp.to_disk(tmp_path / "saved")
    wanted = [span.text for span in nlp(sample)._.segments]
    monkeypatch.setattr(shipped, "_WEIGHTS", tmp_path / "none")
    assert [span.text for span in spacy.load(tmp_path / "saved")(sample)._.segments] == wanted


@pytest.mark.parametrize(("old", "new"), [("en_v1", "en"), ("en_trf", "en"), ("xx", "xx_sm")])
def test_a_retired_model_names_its_successor(old, new, run, root):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter", config={"pretrained": old})
    for use in (
        lambda: nlp("A text."),
        lambda: run("evaluate", old, root / "assets/dev/topics.jsonl"),
    ):
        with pytest.raises(CatsError, match=f"no longer shipped. Use '{new}'"):
            use()


@pytest.mark.parametrize("name", ["en_trf", "xx"])
def test_a_pipeline_that_names_a_retired_model_opens(name, topics, sample, tmp_path):
    topics.to_disk(tmp_path)
    nlp = spacy.load(tmp_path, config={"components.text_segmenter.pretrained": name})
    assert [s.text for s in nlp(sample)._.segments] == [s.text for s in topics(sample)._.segments]


def test_a_pipeline_from_en_v1_learns_no_more():
    pipe = spacy.load(BLOCKS / "from-en-v1").get_pipe("text_segmenter")
    with pytest.raises(CatsError, match="learns no more"):
        pipe.model.learner()


def test_a_saved_pipe_keeps_its_main_sections_of_a_transcript(sample):
    """They went by the scores alone, also after saving again. A new pipe searches for chapters."""
    cues = [{"text": text, "start": 30 * i} for i, text in enumerate(sample.split(". ") * 9)]
    nlp, found = spacy.blank("en"), []
    pipe = nlp.add_pipe("text_segmenter", config={"level": 1})
    for load in (lambda: pipe, lambda: pipe.from_disk(SAVED / "document-model")):
        load().from_bytes(pipe.to_bytes())
        doc = nlp(spacy_cats.read(cues, nlp))
        by_scores = Cutter(doc, search=False).starts()
        assert by_scores != Cutter(doc).starts()
        found.append([span.start for span in doc._.segments] == by_scores)
    assert found == [False, True]
