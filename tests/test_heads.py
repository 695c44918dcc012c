"""The shipped heads. Those marked `hub` fetch 2 GB of encoders: run them with `-m hub`."""

import pytest
import spacy

from spacy_cats.ml.encoders.frozen import FrozenEncoder, is_frozen
from spacy_cats.ml.encoders.hub import REVISIONS
from spacy_cats.ml.parts import get_part

GERMAN = [
    "Die Zwiebeln werden in Öl angebraten, bis sie weich sind. Danach kommen Knoblauch und "
    "Tomaten in die Pfanne. Die Soße köchelt, während die Nudeln kochen. Zum Schluss wird alles "
    "mit Käse serviert. ",
    "Der Verein gewann am Samstag das Spiel gegen den Tabellenführer. Das entscheidende Tor fiel "
    "in der letzten Minute. Der Trainer lobte die Mannschaft, weil sie nie aufgegeben hatte. Der "
    "Verein steht nun auf dem dritten Platz der Liga.",
]
CHINESE = [
    "先把洋葱放进油锅里炒软。然后加入大蒜和番茄一起翻炒。酱汁用小火慢炖二十分钟。最后把酱汁浇在面条上。",
    "这支球队在周六的比赛中获胜。制胜的进球出现在比赛的最后一分钟。因为球员们没有放弃，所以教练表扬了球队。"
    "球队目前在联赛中排名第三。",
]


def pipeline(lang, pretrained):
    nlp, config = spacy.blank(lang), {"pretrained": pretrained}
    nlp.add_pipe("text_segmenter")
    for task in ("edus", "connectives"):
        nlp.add_pipe("edu_segmenter", name=task, config=config | {"task": task})
    return nlp


@pytest.mark.parametrize(("lang", "pretrained"), [("en", "en_trf"), ("de", "xx"), ("xx", "xx")])
def test_heads_load_and_save_without_their_encoders(lang, pretrained, tmp_path):
    nlp = pipeline(lang, pretrained)
    nlp.to_disk(tmp_path)
    for name, pipe in spacy.load(tmp_path).pipeline[1:]:
        frozen = get_part(next(filter(is_frozen, pipe.model.walk())), FrozenEncoder)
        assert frozen.name in REVISIONS
        assert ("multilingual" in frozen.name or "xlm" in frozen.name) == (lang != "en")
        assert frozen.fingerprint and pipe.to_bytes() == nlp.get_pipe(name).to_bytes()


@pytest.mark.hub
@pytest.mark.parametrize(
    ("lang", "topics", "edu", "connective"),
    [("de", GERMAN, "weil sie nie", "weil"), ("zh", CHINESE, "所以教练", "因为")],
)
def test_xx_from_raw_text(lang, topics, edu, connective):
    doc = pipeline(lang, "xx")("".join(topics))
    assert [span.text_with_ws for span in doc._.segments] == topics
    assert any(span.text.startswith(edu) for span in doc._.edus)
    assert connective in [span.text for span in doc._.connectives]


@pytest.mark.hub
def test_en_trf_from_raw_text(sample):
    doc = pipeline("en", "en_trf")(sample)
    assert len(doc._.edus) > len(doc._.boundary_scores) and doc._.connectives
