import pytest
import spacy

from spacy_cats.text.english import is_plainly_foreign

GERMAN = "Der Verein gewann am Samstag das Spiel, weil die Mannschaft nie aufgegeben hatte. " * 5
DUTCH = "Het is de vraag of we in de winter nog naar zee gaan, want het was er te koud. " * 5
CHINESE = "这支球队在周六的比赛中获胜。制胜的进球出现在比赛的最后一分钟。" * 10


@pytest.mark.parametrize("text", [GERMAN, DUTCH, CHINESE])
def test_other_languages_are_told(blank, text):
    assert is_plainly_foreign(blank(text))


def test_english_short_texts_and_figures_are_not(blank, root, sample):
    texts = [sample, sample * 50, (root / "assets/guide.md").read_text("utf-8"), GERMAN[:80]]
    texts.append("north,2021,13.5,0.25\n" * 100)
    texts.append("Preheat oven. Mix flour, sugar, butter. Bake until golden brown. " * 5)
    assert not any(is_plainly_foreign(blank(text)) for text in texts)


def test_a_pipeline_says_so_once_however_late(sample, caplog):
    nlp = spacy.blank("en")
    nlp.add_pipe("text_segmenter")
    nlp.add_pipe("edu_segmenter")
    nlp(sample)
    list(nlp.pipe(["It rained."] * 150))
    assert not caplog.text
    list(nlp.pipe([GERMAN, DUTCH]))
    nlp(GERMAN)
    assert caplog.text.count("does not look like English") == 1
