import random
import runpy

import numpy as np
import pytest

from spacy_cats.text.words import Words


@pytest.fixture(scope="module")
def legalese(root):
    return runpy.run_path(root / "recipes/scripts/legalese.py")


def test_plain_text_gets_a_contracts_numbering(legalese):
    text = "Under section 4 the tenant has 10 days to do this: pay the rent; or leave."
    found = "\n".join(legalese["as_legalese"](text, random.Random(seed)) for seed in range(200))
    for wanted in ("has thirty (30) days", "Under Art. 4", ": (a) pay the rent; or (b) leave"):
        assert wanted in found


@pytest.mark.parametrize(
    ("taught", "wanted"),
    [
        ("within ten |(10) |days |of signing", "within ten (10) days |of signing"),
        ("You must: (a) |pay, |or (b) |leave", "You must: |(a) pay, |or (b) leave"),
        ("ten cases |(12) |and more", "ten cases |(12) |and more"),
    ],
)
def test_labels_are_mended_around_numbering(taught, wanted, legalese, blank):
    words = Words(blank(taught.replace("|", "")))

    def starts(marked):
        places = np.cumsum([len(part) for part in marked.split("|")])
        return np.isin(words.start_chars, places).astype(float)

    legalese["correct_numbering"](words, found := starts(taught))
    assert found.tolist() == starts(wanted).tolist()
