"""The shipped xx_sm, and its encoder."""

import json

import numpy as np
import pytest
import spacy
import torch
from spacy.tokens import Doc

from spacy_cats.errors import CatsError
from spacy_cats.ml.encoders.pieces import Pieces
from spacy_cats.ml.parts import get_part
from spacy_cats.ml.torch_layer import shim_of
from spacy_cats.pipeline import storage
from spacy_cats.pipeline.shipped import shipped_folder
from spacy_cats.text.words import Passages, Words
from spacy_cats.topics.encoders import columns_of
from spacy_cats.training.corpora.reader import make_corpus

# Each has a sentence about football and one about cooking.
SCRIPTS = {
    "en": ("The team won the football match.", "Cook the soup with meat and salt."),
    "ar": ("فاز الفريق في مباراة كرة القدم.", "اطبخ الحساء مع اللحم والملح."),
    "el": ("Η ομάδα κέρδισε τον αγώνα ποδοσφαίρου.", "Μαγειρέψτε τη σούπα με κρέας και αλάτι."),
    "fi": ("Joukkue voitti jalkapallo-ottelun.", "Keitä keitto lihan ja suolan kanssa."),
    "he": ("הקבוצה ניצחה במשחק הכדורגל.", "בשלו את המרק עם בשר ומלח."),
    "hi": ("टीम ने फुटबॉल मैच जीता।", "सूप को मांस और नमक के साथ पकाएँ।"),
    "ja": ("チームはサッカーの試合に勝った。", "肉と塩でスープを料理する。"),
    "ko": ("팀이 축구 경기에서 이겼다.", "고기와 소금으로 수프를 요리한다."),
    "th": ("ทีมชนะการแข่งขันฟุตบอล", "ปรุงซุปด้วยเนื้อและเกลือ"),
    "tr": ("Takım futbol maçını kazandı.", "Çorbayı et ve tuzla pişirin."),
    "uk": ("Команда виграла футбольний матч.", "Зваріть суп із м'ясом і сіллю."),
    "vi": ("Đội đã thắng trận bóng đá.", "Nấu súp với thịt và muối."),
    "zh": ("球队赢得了足球比赛。", "用肉和盐煮汤。"),
}
TWO_TOPICS = {
    "it": [
        "Le cipolle si fanno soffriggere in olio finché sono morbide. Poi si aggiungono aglio e "
        "pomodori nella padella. Il sugo cuoce piano mentre la pasta bolle. Il piatto si serve "
        "caldo con il formaggio. ",
        "La squadra ha vinto sabato la partita di campionato. Il gol decisivo è arrivato "
        "all'ultimo minuto. L'allenatore ha lodato i giocatori dopo la vittoria. La squadra è "
        "ora terza in classifica.",
    ],
    "zh": [
        "厨师先把洋葱放进锅里炒软。然后在锅里加入大蒜和番茄。番茄酱汁要用小火煮二十分钟。"
        "最后把酱汁和面条一起装盘。",
        "这支球队赢得了周六的足球比赛。球员在比赛的最后一分钟进球。教练在赛后表扬了所有球员。"
        "球队目前在联赛中排名第三。",
    ],
}
TOKENIZER = spacy.blank("xx")


@pytest.fixture(scope="module")
def layer():
    return storage.load(shipped_folder("segments", "xx_sm", "xx")).layers[0]


def whole(doc):
    words = Words(doc)
    return Passages(words, [(0, len(words))])


def scores_of(doc):
    return [score for _, score in doc._.boundary_scores]


def ids_of(layer, doc):
    return get_part(layer, Pieces)([whole(doc)])[0].tolist()


@pytest.mark.parametrize(
    ("task", "lang", "name"),
    [
        ("segments", "de", "xx_sm"),
        ("segments", "xx", "xx_sm"),
        ("segments", "en", "en"),
        ("edus", "de", "xx"),
        ("connectives", "de", "xx"),
    ],
)
def test_auto_takes_it_for_topics_outside_english(task, lang, name):
    assert shipped_folder(task, "auto", lang).name == name


def test_it_is_small_and_needs_no_download():
    folder = shipped_folder("segments", "xx_sm", "xx")
    assert sum(path.stat().st_size for path in folder.iterdir()) < 15e6
    assert not json.loads((folder / "manifest.json").read_text())["encoders"]


@pytest.mark.parametrize("lang", list(SCRIPTS)[1:])
def test_a_script_is_known_and_near_its_translation(layer, lang):
    docs = list(TOKENIZER.pipe([*SCRIPTS[lang], *SCRIPTS["en"]]))
    unknown = json.loads(get_part(layer, Pieces).to_json())["model"]["unk_id"]
    assert all(unknown not in ids_of(layer, doc) for doc in docs)
    topics = layer.predict(list(map(whole, docs)))[:, : columns_of(layer).topic]
    topics /= np.linalg.norm(topics, axis=1, keepdims=True)
    cosines = topics[:2] @ topics[2:].T
    assert cosines.diagonal().min() > max(cosines[0, 1], cosines[1, 0]) + 0.15


@pytest.mark.parametrize("lang", ["ja", "th", "zh"])
def test_text_without_spaces_reads_alike_however_it_is_tokenized(layer, lang):
    text = "".join(SCRIPTS[lang]).replace("。", "") * 8
    found = [
        ids_of(layer, Doc(TOKENIZER.vocab, words=words, spaces=[False] * len(words)))
        for words in ([text], list(text), [text[:5], text[5:]])
    ]
    assert found[0] == found[1] == found[2] and 40 < len(found[0]) < len(text)


def test_a_run_ends_with_its_sentence_and_at_a_space(layer):
    chinese, pieces = spacy.blank("zh"), get_part(layer, Pieces)
    apart = [piece for character in "足球" for piece in ids_of(layer, chinese(character))]
    assert len(ids_of(layer, chinese("足球"))) == 1 and ids_of(layer, chinese("足 球")) == apart
    ids, counts = pieces([Passages(Words(chinese("足球")), [(0, 1), (1, 2)])])
    assert ids.tolist() == apart and counts.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [("ΟΔΟΣ", "οδος"), ("İstanbul", "istanbul"), ("كَتَبَ", "كتب"), ("Ｈａ\u00adus", "haus")],
)
def test_case_and_optional_marks_change_no_piece(layer, typed, plain):
    assert ids_of(layer, TOKENIZER(typed)) == ids_of(layer, TOKENIZER(plain))


def test_the_short_cut_for_plain_words_agrees_with_the_tokenizer(layer, sample):
    words = [token.text for token in TOKENIZER(sample + " X86 1999 qZx") if token.text.isalnum()]
    hidden = [word + "\u00ad" for word in words]  # which the normalizer must take out
    docs = (Doc(TOKENIZER.vocab, words=each) for each in (words, hidden))
    assert ids_of(layer, next(docs)) == ids_of(layer, next(docs))


@pytest.mark.parametrize("lang", TWO_TOPICS)
def test_it_cuts_languages_that_it_was_not_trained_on(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("text_segmenter")
    doc = nlp("".join(TWO_TOPICS[lang]))
    assert [span.text_with_ws for span in doc._.segments] == TWO_TOPICS[lang]


def test_sentences_with_no_piece_are_read():
    nlp = spacy.blank("xx")
    nlp.add_pipe("text_segmenter")
    for text in ("\u200b", "▁", "Uno due.\n\n\u200b\n\n▁\n\n🜁 Tre quattro.\n\n\u00ad"):
        doc = nlp(text)
        assert "".join(span.text_with_ws for span in doc._.segments) == text
        assert all(0 <= score <= 1 for score in scores_of(doc))


def test_fine_tuning_moves_the_network_but_not_the_tables_and_is_saved(root, tmp_path):
    nlp = spacy.blank("it")
    pipe = nlp.add_pipe("text_segmenter")
    examples = list(make_corpus(root / "assets/train/topics.jsonl", limit=2)(nlp))
    optimizer = nlp.initialize(lambda: examples)
    watched = shim_of(pipe.model.layers[0]).module.topics, shim_of(pipe.model).module.narrow.weight
    before = [weights.detach().clone() for weights in watched]
    nlp.update(examples, sgd=optimizer)
    assert list(map(torch.equal, before, watched)) == [True, False]
    nlp.to_disk(tmp_path)
    text = "".join(TWO_TOPICS["it"])
    assert scores_of(spacy.load(tmp_path)(text)) == scores_of(nlp(text))


def test_a_new_encoder_says_where_its_tables_come_from():
    build = spacy.registry.architectures.get("spacy_cats.MultilingualSentences.v1")
    with pytest.raises(CatsError, match="start_from"):
        build(n_pieces=10).initialize(X=[])
