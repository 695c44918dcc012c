from pathlib import Path

import numpy as np
import pytest
import spacy
import transformers
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats.edus.frozen_encoder import build_frozen_words
from spacy_cats.errors import CatsError
from spacy_cats.ml.encoders import hub
from spacy_cats.ml.windows import overlapping
from spacy_cats.text.words import Passages, Words


def pipeline(encoder, tasks=("edus",)):
    words = {"name": encoder, "width": 16, "layers": [1, 2], "window": 40, "margin": 8}
    model = {
        "@architectures": "spacy_cats.ToNy.v1",
        "tok2vec": {"@architectures": "spacy_cats.FrozenWords.v1", **words},
    }
    nlp = spacy.blank("en")
    for task in tasks:
        nlp.add_pipe("edu_segmenter", name=task, config={"model": model, "task": task})
    nlp.initialize()
    return nlp


@pytest.fixture
def passes(monkeypatch):
    calls, real = [], hub.Encoder.run
    monkeypatch.setattr(hub.Encoder, "run", lambda *args: calls.append(1) or real(*args))
    return calls


@given(st.integers(0, 300), st.integers(1, 40), st.integers(0, 10))
def test_windows_tile_and_give_context(length, inner, margin):
    windows = overlapping(5, 5 + length, inner + 2 * margin, margin)
    assert [i for w in windows for i in range(w.keep_start, w.keep_end)] == list(
        range(5, 5 + length)
    )
    for w in windows:
        assert w.end - w.start <= inner + 2 * margin
        assert 5 <= w.start <= max(w.keep_start - margin, 5)
        assert min(w.keep_end + margin, 5 + length) <= w.end <= 5 + length


def test_every_word_of_a_long_text_is_scored(encoder, sample):
    nlp = pipeline(encoder)
    doc = nlp.make_doc(sample + " \u200b " + "x" * 3000 + " [SEP] end")
    (tagged,) = nlp.get_pipe("edus").predict([doc])
    assert tagged.probabilities.shape == (sum(not token.is_space for token in doc), 2)
    assert len(np.unique(tagged.probabilities[-40:, 0])) == 40


def test_pipes_share_one_pass(encoder, passes):
    nlp = pipeline(encoder, ["edus", "connectives"])
    passes.clear()
    nlp("Both pipes read this new text.")
    assert len(passes) == 1


def test_the_disk_cache_serves_a_later_run(encoder, passes, sample, tmp_path):
    counts = []
    for _ in range(2):
        nlp = pipeline(encoder)
        nlp.get_pipe("edus").speed_up(cache=tmp_path, bf16=False)
        passes.clear()
        nlp(sample)
        counts.append(len(passes))
    assert counts == [1, 0]


def test_a_local_folder_and_changed_weights(encoder, make_encoder, tmp_path, monkeypatch):
    monkeypatch.setenv(hub.FOLDER_VARIABLE, str(Path(encoder).parent))
    pipeline("somebody/tiny-bert").to_disk(tmp_path)
    assert spacy.load(tmp_path)("Hello")._.edus[0].text == "Hello"
    monkeypatch.setenv(hub.FOLDER_VARIABLE, str(Path(make_encoder(1)).parent))
    hub._load.cache_clear()
    with pytest.raises(CatsError, match="not those that this model was trained on"):
        spacy.load(tmp_path)("Hello")


def test_a_missing_encoder_says_how_to_supply_it(monkeypatch):
    def offline(*args, **kwargs):
        raise OSError("offline")

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(CatsError, match="(?s)'somebody/absent'.*SPACY_CATS_ENCODERS"):
        pipeline("somebody/absent")


def test_an_encoder_is_fetched_at_its_revision_unless_it_is_cached(encoder, monkeypatch):
    name, fetched = next(iter(hub.REVISIONS)), []

    def download(name, revision, allow_patterns, local_files_only=False):
        if not local_files_only:
            fetched.append(revision)
        elif not fetched:
            raise FileNotFoundError(name)
        return encoder

    monkeypatch.delenv(hub.FOLDER_VARIABLE, raising=False)
    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert hub.locate(name) == hub.locate(name) == Path(encoder)
    assert fetched == [hub.REVISIONS[name]]


def test_across_sentences_gives_each_word_its_vector_in_the_whole_text(encoder, blank, sample):
    texts = [Words(blank(text)) for text in (sample, "", "One here. Another there.")]
    settings = {"name": encoder, "width": 16, "layers": [2], "window": 40, "margin": 8}
    whole = build_frozen_words(**settings).predict(
        [Passages(words, [(0, len(words))]) for words in texts[::2]]
    )
    parts = list(map(Passages, texts, [[(0, 5), (5, 9)], [], [(3, 6)]]))
    across, apart = (
        build_frozen_words(**settings, across_sentences=each).predict(parts)
        for each in (True, False)
    )
    assert across == pytest.approx(np.concatenate([whole[:9], whole[-3:]]), abs=1e-5)
    assert apart != pytest.approx(across, abs=1e-5)


@pytest.mark.parametrize("kind", ["Bert", "Roberta"])
def test_more_pieces_than_the_encoder_has_positions_for_is_an_error(encoder, tmp_path, kind):
    sizes = transformers.AutoConfig.from_pretrained(encoder).to_diff_dict()
    config = getattr(transformers, f"{kind}Config")(
        **{key: value for key, value in sizes.items() if key.endswith(("_size", "_heads"))},
        num_hidden_layers=1,
        max_position_embeddings=20,
    )
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path)
    loaded, limit = hub.load_encoder(str(tmp_path)), {"Bert": 18, "Roberta": 16}[kind]
    ((_, states),) = loaded.run([[7] * limit], [1])
    assert len(states) == limit
    with pytest.raises(CatsError, match=f"at most {limit} pieces.*window or max_pieces"):
        list(loaded.run([[7] * (limit + 1)], [1]))
