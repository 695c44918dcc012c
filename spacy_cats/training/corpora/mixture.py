"""A training reader that draws on many corpora, each by its weight."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ...errors import CatsError
from ...files.docbins import Augmenter
from .inputs import read_corpus
from .reader import make_example


def make_mixture(
    path: Path | None,
    *,
    weights: dict[str, float] | None = None,
    augmenter: Augmenter | None = None,
) -> Callable[[Language], Iterator[Example]]:
    """Reads the corpora in the folder `path` round and round, so set `max_epochs = -1`.

    A corpus is a file or a folder, named without its suffixes. Its share of all tokens
    follows its entry in `weights`. Without `weights`, all corpora count alike.
    """
    if weights is not None and not (any(weights.values()) and min(weights.values()) >= 0):
        raise CatsError(f"weights is {weights}, but none may be negative, nor all 0.")

    def read(nlp: Language) -> Iterator[Example]:
        if path is None:
            raise CatsError("The mixture has no path. Set --paths.train to a folder of corpora.")
        rng = random.Random(random.random())  # spaCy seeds `random`
        docs = _draw(_weighted_corpora(Path(path), weights), nlp, rng)
        for doc in augmenter(docs, rng) if augmenter else docs:
            yield make_example(nlp, doc, gold_tokens=True, gold_sentences=True)

    return read


def _weighted_corpora(folder: Path, weights: dict[str, float] | None) -> dict[Path, float]:
    paths = sorted(folder.glob("[!.]*"))
    if not paths:
        raise CatsError(f"{folder} is no folder of corpora. Put each corpus in it, by its name.")
    names = {path: path.name.partition(".")[0] for path in paths}
    if weights is None:
        return dict.fromkeys(paths, 1.0)
    if missing := {name for name, weight in weights.items() if weight} - set(names.values()):
        raise CatsError(
            f"{folder} has no corpus named {', '.join(sorted(missing))}. Add it, or set its "
            f"weight to 0. The folder has: {', '.join(names.values())}."
        )
    counts = list(names.values()).count
    return {path: weights[name] / counts(name) for path, name in names.items() if weights.get(name)}


def _endless(path: Path, nlp: Language, rng: random.Random) -> Iterator[Doc]:
    while True:
        docs = read_corpus(path, nlp, rng)
        if (first := next(docs, None)) is None:
            raise CatsError(f"{path} holds no documents. Take it out, or set its weight to 0.")
        yield first
        yield from docs


def _draw(weights: dict[Path, float], nlp: Language, rng: random.Random) -> Iterator[Doc]:
    """The next Doc comes from the corpus that is furthest behind its share."""
    streams = {path: _endless(path, nlp, rng) for path in weights}
    used = {path: rng.random() / weight for path, weight in weights.items()}
    while True:
        path = min(used, key=used.__getitem__)
        doc = next(streams[path])
        used[path] += (len(doc) + 1) / weights[path]
        yield doc
