import numpy as np
import pytest

from spacy_cats.core.words import Words
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores


@pytest.fixture(scope="session")
def scored(blank):
    """Scores a text as a model would that finds just what it is told.

    Each paragraph, or each cue, is a sentence. `main`, `minor` and `headings` are indices of those.
    """

    def scored(doc, main=(), minor=(), headings=(), nlp=None, **settings):
        doc = (nlp or blank)(doc)
        words = Words(doc)
        cues = [cue.start for cue in doc.spans.get("cats_cues", ())]
        starts = cues or words.start_tokens(np.flatnonzero(words.line_ends > 1))
        scores, main_scores = np.full((2, len(starts)), 0.01)
        scores[[*main, *minor, *headings]] = main_scores[list(main)] = 0.9
        scores[:1] = main_scores[:1] = 1
        store_scores(
            doc,
            starts,
            scores.tolist(),
            settings=CutSettings(**settings),
            main_scores=main_scores.tolist(),
            headings=headings,
        )
        return doc

    return scored
