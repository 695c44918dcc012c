"""Step 1: chooses the vocabulary, and teaches the tagger where a parser ends phrases."""

import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import spacy
import torch
import typer
from corpus import WORDS, documents, is_spoken
from learning import Projected, fit
from spacy.language import Language
from spacy.tokens import Doc
from teacher import labels

from spacy_cats.text.words import Words
from spacy_cats.titles.forms import key, read_forms
from spacy_cats.titles.networks import LINK, Tagger

N_WORDS = 30_000
PARSED = 110_000  # words of each source, and twice that of a spoken one
BATCH = 2000  # words


def vocabulary(sections: Path, teacher: Language) -> dict[str, torch.Tensor]:
    """The words that most documents have, with their frequencies and the teacher's vectors."""
    spread, counts = Counter[str](), [Counter[str](), Counter[str]()]
    for name in WORDS:
        for document in documents(sections, name):
            text = " ".join(text for _, text in document).lower().replace("’", "'")
            here = Counter(re.findall(r"\w+(?=n't)|n't|'[a-z]{1,2}\b|\w+|\S", text))
            counts[is_spoken(name)].update(here)
            spread.update(here.keys())
    by_key = {key(word): word for word, _ in spread.most_common(N_WORDS - 1)}
    words = ["", *(by_key[each] for each in sorted(by_key))]
    rates = [
        [(count[word] + 2) / total for word in words]
        for count, total in ((count, count.total()) for count in counts)
    ]
    vectors = torch.from_numpy(np.array([teacher.vocab.get_vector(word) for word in words]))
    return {
        "keys": torch.tensor([-1, *sorted(by_key)], dtype=torch.int32),
        "rates": torch.tensor(rates).log(),
        "vectors": torch.nn.functional.normalize(vectors),
    }


def passages(sections: Path) -> list[str]:
    """Starts of sections, from many documents of each source."""
    found = []
    for name in WORDS:
        texts = [text for document in documents(sections, name, 0.3) for _, text in document]
        random.shuffle(texts)
        left = PARSED * (1 + (is_spoken(name) or "wikipedia" in name))
        while texts and left > 0:
            text = texts.pop()[:2000]
            found.append(text.rpartition(". ")[0] + "." if ". " in text else text)
            left -= found[-1].count(" ")
    random.shuffle(found)
    return found


def as_captions(doc: Doc, tags: np.ndarray) -> tuple[Doc, np.ndarray]:
    """With no capitals or punctuation, as speech recognisers may write."""
    kept = [token for token in doc if not token.is_punct]
    tags = tags.copy()
    for token in reversed(doc[1:]):
        if token.is_punct:
            tags[token.i - 1, LINK] *= tags[token.i, LINK]
    spaces = [bool(t.whitespace_) or t.i + 1 == len(doc) or t.nbor().is_punct for t in kept]
    return Doc(doc.vocab, [t.lower_ for t in kept], spaces), tags[[t.i for t in kept]]


def main(sections: Path, work: Path, teacher: str = "en_core_web_lg", epochs: int = 6) -> None:
    random.seed(0)
    torch.manual_seed(0)
    nlp = spacy.load(teacher, exclude=["ner", "lemmatizer"])
    known = vocabulary(sections, nlp)
    forms, targets = [], []
    for i, parsed in enumerate(nlp.pipe(passages(sections), batch_size=32)):
        versions = [(parsed, labels(parsed))]
        if i % 3 == 0:
            versions.append(as_captions(*versions[0]))
        for doc, tags in versions:
            words = Words(doc)
            forms.append(read_forms(words, known["keys"].numpy())[0])
            targets.append(tags[words.tokens])
    x, y = torch.from_numpy(np.concatenate(forms)), torch.from_numpy(np.concatenate(targets))
    tagger = Tagger(len(known["keys"]))
    tagger.words = Projected(known["vectors"], 32)
    for table in (tagger.suffixes, tagger.shapes):
        torch.nn.init.normal_(table.weight, std=0.1)

    def loss(start: int) -> torch.Tensor:
        batch = x[start : start + BATCH].clone()
        batch[torch.rand(len(batch)) < 0.02, 0] = 0  # so that it learns unknown words
        wanted = y[start : start + BATCH][tagger.reach : -tagger.reach]
        return torch.nn.functional.binary_cross_entropy_with_logits(tagger(batch), wanted)

    held_out = 50_000
    fit(tagger, loss, list(range(held_out, len(x) - BATCH, BATCH)), epochs)
    tagger.words = tagger.words.as_table()
    found, true = tagger(x[:held_out]) > 0, y[tagger.reach : held_out - tagger.reach] > 0
    print("F1 of start, end, link, name:", 2 * (found & true).sum(0) / (found.sum(0) + true.sum(0)))
    work.mkdir(parents=True, exist_ok=True)
    torch.save(known | {"tagger": tagger.state_dict()}, work / "tagger.pt")


if __name__ == "__main__":
    typer.run(main)
