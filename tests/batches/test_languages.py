import sys

import pytest

from spacy_cats.batches.languages import Pipelines, as_document, blank
from spacy_cats.errors import CatsError

GERMAN = "Die Fähre legt am Mittag ab und wartet auf niemanden."
RUSSIAN = "Паром отходит в полдень и никого не ждёт."
WELSH = "Mae'r fferi yn gadael am hanner dydd ac nid yw'n aros am neb sydd ar y cei."


@pytest.fixture
def pipelines():
    return Pipelines(lambda nlp: nlp.add_pipe("text_segmenter"))


def test_languages_have_their_own_tokenizer_and_share_a_model(pipelines):
    langs, found = zip(*map(pipelines.choose, [GERMAN, RUSSIAN, WELSH, "Hi."]), strict=True)
    assert langs == ("de", "ru", "cy", "en")
    assert [nlp.lang for nlp in found] == ["de", "ru", "xx", "en"]
    first, second, third, english = (nlp.get_pipe("text_segmenter") for nlp in found)
    assert first is second is third is not english


@pytest.mark.parametrize(
    ("lang", "package", "words"),
    [
        ("ja", "sudachipy", ["フェリー", "は", "正午", "に", "出港", "。"]),
        ("ko", "natto", ["배는 ", "정오에 ", "떠난다", "."]),
        ("vi", "pyvi", ["Phà ", "rời ", "bến", "."]),
        ("th", "pythainlp.tokenize", ["เรือออกตอนเที่ยง ", "ไม่รอใคร"]),
    ],
)
def test_rules_stand_in_for_a_missing_package(monkeypatch, lang, package, words):
    monkeypatch.setitem(sys.modules, package, None)
    doc = blank(lang)("".join(words))
    assert doc.lang_ == lang and [token.text_with_ws for token in doc] == words


def test_a_failure_costs_only_its_own_document():
    asked = []

    def fill(nlp):
        asked.append(nlp.lang)
        if nlp.lang != "en":
            raise CatsError("No model.")

    documents = dict(enumerate(map(as_document, ["One", GERMAN, "", RUSSIAN, "Two"])))
    results, errors = Pipelines(fill).run(documents, lambda i, doc, lang: doc[0].text)
    assert results == {0: "One", 4: "Two"} and asked == ["en", "xx"]
    assert {i: type(e) for i, e in errors.items()} == {1: CatsError, 2: IndexError, 3: CatsError}
