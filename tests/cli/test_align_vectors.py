import numpy as np
import pytest
import spacy

from spacy_cats.cli.align_vectors import read_pairs
from spacy_cats.errors import CatsError
from spacy_cats.topics.encoders.alignment import translation_ranks
from spacy_cats.training.corpora.corpus_file import CorpusFile

N_WORDS, WIDTH = 40, 8
PAIRS = "".join(f"word{i}\twort{i}\n" for i in range(N_WORDS))


def text(stem):
    return "\n\n".join(f"{stem}{i} {stem}{i + 1} {stem}{i // 2}" for i in range(0, 30, 2))


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """An English model, and German vectors that are its own, rotated and stretched."""
    folder, rng = tmp_path_factory.mktemp("vectors"), np.random.default_rng(0)
    rotation = np.linalg.qr(rng.normal(size=(WIDTH, WIDTH)))[0]
    english, german = spacy.blank("en"), spacy.blank("de")
    for i, vector in enumerate(rng.normal(size=(N_WORDS, WIDTH))):
        english.vocab.set_vector(f"word{i}", vector.astype("f"))
        german.vocab.set_vector(f"Wort{i}", (3 * vector @ rotation).astype("f"))
    words = {"@architectures": "spacy_cats.SpacyVectors.v1", "width": WIDTH}
    encoder = {"@architectures": "spacy_cats.PooledSentences.v1", "tok2vec": words, "width": WIDTH}
    model = {"@architectures": "spacy_cats.CATS.v1", "encoder": encoder, "width": WIDTH, "depth": 1}
    english.add_pipe("text_segmenter", config={"model": model})
    english.initialize()
    english.to_disk(folder / "en")
    german.to_disk(folder / "de")
    return folder / "en", folder / "de"


@pytest.mark.parametrize(
    "content", [PAIRS, (PAIRS.replace("\t", " ").replace("\n", " \r\n") + "\r\n").encode("utf-16")]
)
def test_the_translation_gets_the_originals_scores(run, folders, write, tmp_path, content):
    result = run("align-vectors", *folders, write("pairs.tsv", content), "-o", tmp_path / "out")
    assert "4 held-out pairs: 100.0% at 1" in result.stdout
    english, german = spacy.load(folders[0]), spacy.load(tmp_path / "out")
    wanted, found = (
        [score for _, score in doc._.boundary_scores]
        for doc in (english(text("word")), german(text("Wort")))
    )
    assert german.lang == "de" and np.std(wanted[1:]) > 0.01
    assert found == pytest.approx(wanted, abs=1e-4)


@pytest.mark.parametrize(
    ("content", "message"),
    [("a\tb\nlonely\n", "line 2"), ("wort1\tword1\nwort2\tword2\n", "the en word first")],
)
def test_a_bad_dictionary(run, folders, write, tmp_path, content, message):
    with pytest.raises(CatsError, match=message):
        run("align-vectors", *folders, write("pairs.tsv", content), "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_model_without_word_vectors(run, folders, write, tmp_path):
    with pytest.raises(CatsError, match="reads word vectors"):
        run("align-vectors", "en", folders[1], write("pairs.tsv", PAIRS), "-o", tmp_path / "out")


@pytest.mark.parametrize("which", [0, 1])
def test_an_input_is_never_replaced(run, folders, write, which):
    with pytest.raises(CatsError, match="also an input"):
        run("align-vectors", *folders, write("pairs.tsv", PAIRS), "-o", folders[which])


def test_ranks():
    table = np.eye(3)
    mapped = np.array([[3.0, 2, 1]] * 3)
    assert translation_ranks(mapped, table, table).tolist() == [0, 1, 2]


def test_a_dictionary_with_decomposed_accents(write):
    nlp = spacy.blank("de")
    for word, vector in zip(["door", "Tür"], np.eye(2, dtype="f"), strict=True):
        nlp.vocab.set_vector(word, vector)
    pairs = read_pairs(CorpusFile(write("pairs.tsv", "door\ttu\u0308r\n" * 2)), nlp, nlp)
    assert [side.tolist() for side in pairs] == [[[1, 0]] * 2, [[0, 1]] * 2]
