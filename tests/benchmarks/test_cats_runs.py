import numpy as np
import pytest
import spacy
from cats_runs import PIPE, Runs
from cats_scoring import ScoredSet

from spacy_cats.files.docbins import read_docs, write_docs
from spacy_cats.training.corpora.topics.article import Article, Section
from spacy_cats.training.scoring.evaluation import Protocol, Trial


def test_a_run_learns_main_sections_is_kept_and_scores_as_evaluate_does(tmp_path, capsys):
    nlp, words = spacy.blank("en"), ["preface", "rain", "snow", "bread"]
    for word, vector in zip(words, np.eye(4, 300, dtype="f"), strict=True):
        nlp.vocab.set_vector(word, vector)
    levels = zip([1, 2, 3, 2], words, strict=True)
    article = Article("a", [Section(n, [f"{word} ."] * 6) for n, word in levels], levelled=True)
    (tmp_path / "mixture").mkdir()
    with write_docs(corpus := tmp_path / "mixture/wikipedia-levels") as add:
        for _ in range(30):
            add(article.to_doc(nlp))
    runs = Runs(tmp_path, tmp_path / "runs", nlp.vocab)
    (last,) = runs.checkpoints("cats", steps=2)
    doc = next(read_docs(tmp_path / "main-sections", nlp.vocab))
    learnt = doc.spans["segments"]
    assert [(span[0].text, len(span)) for span in learnt] == [("rain", 24), ("bread", 12)]
    assert runs.checkpoints("cats", steps=2) == [last] and last.n_documents == 90
    assert capsys.readouterr().out.count("Training") == 1

    dev, model = ScoredSet(corpus, nlp, "koshorek"), last.load(nlp.vocab)
    model.get_pipe(PIPE).calibrated_threshold = dev.best_threshold(last)
    trial = Trial(model, PIPE, read_docs(corpus, nlp.vocab), Protocol(convention="koshorek"))
    assert dev.tuned_pk(last, dev) == pytest.approx(100 * trial.report()[0]["pk"])
