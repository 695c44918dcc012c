import numpy as np
import pytest
import spacy

from spacy_cats.edus import blocks


def ours(architecture, /, **settings):
    return {"@architectures": f"spacy_cats.{architecture}.v1", **settings}


@pytest.mark.parametrize("use_sentences", [False, True])
@pytest.mark.parametrize("kind", ["shipped", "frozen", "frozen across sentences", "spaCy's"])
def test_blocks_give_the_results_of_one_pass(kind, use_sentences, encoder, sample, monkeypatch):
    frozen = ours("FrozenWords", name=encoder, width=16, layers=[2], window=40, margin=8)
    layers = {
        "frozen": frozen,
        "frozen across sentences": frozen | {"across_sentences": True},
        "spaCy's": spacy.pipeline.tok2vec.DEFAULT_TOK2VEC_MODEL,
    }
    model = ours("ToNy", tok2vec=layers[kind], window=30, margin=5) if kind in layers else None
    nlp = spacy.blank("en")
    sentencizer = nlp.add_pipe("sentencizer")
    pipe = nlp.add_pipe("edu_segmenter", config={"model": model, "use_sentences": use_sentences})
    nlp.initialize()
    docs = [sentencizer(nlp.make_doc(text)) for text in (sample * 2, "", "Hi", sample)]
    whole = np.concatenate([each.probabilities for each in pipe.predict(docs)])
    monkeypatch.setattr(blocks, "BLOCK_WORDS", 70)
    tagged = pipe.predict(docs)
    assert len(blocks.Blocks(pipe.model, [tagged[0].passages])) > 2
    assert np.concatenate([each.probabilities for each in tagged]) == pytest.approx(whole, abs=1e-5)
