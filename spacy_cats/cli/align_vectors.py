import unicodedata
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from spacy.language import Language

from .. import groups
from ..errors import CatsError
from ..files.writing import whole_or_nothing
from ..topics.encoders.alignment import procrustes, translation_ranks
from ..training.corpora.corpus_file import CorpusFile
from .options import Encoding, blank_pipeline, keep_inputs, report
from .pipelines import check_replaceable, load_pipeline, own_pipes

_HOLD_OUT_EVERY = 10


def align_vectors(
    pipeline: Annotated[str, typer.Argument(help="A topic model trained on word vectors.")],
    vectors: Annotated[str, typer.Argument(help="A pipeline with the other language's vectors.")],
    dictionary: Annotated[
        Path, typer.Argument(help="On each line a word that the model knows, and its translation.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The new pipeline's folder.")],
    test: Annotated[
        Path | None, typer.Option(help="Held-out pairs. Default: every tenth of the dictionary.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Make a trained topic model read another language, by rotating that language's vectors."""
    check_replaceable(output)
    keep_inputs(map(Path, filter(None, [pipeline, vectors, dictionary, test])), output)
    known, foreign = load_pipeline(pipeline), load_pipeline(vectors)
    pipes = {
        name: pipe
        for name, pipe in own_pipes(known, groups.SEGMENTS).items()
        if any(layer.name == "spacy_cats.spacy_vectors" for layer in pipe.model.walk())
    }
    if not pipes:
        raise CatsError(
            f"{pipeline} has no text_segmenter that reads word vectors. Train one, with "
            "the config cats_vectors."
        )
    if not foreign.vocab.vectors.size:
        raise CatsError(f"{vectors} has no word vectors. Make some with `spacy init vectors`.")
    pairs = read_pairs(CorpusFile(dictionary, encoding), known, foreign)
    if test:
        held_out = read_pairs(CorpusFile(test, encoding), known, foreign)
    else:
        held_out = [side[::_HOLD_OUT_EVERY] for side in pairs]
        pairs = [np.delete(side, np.s_[::_HOLD_OUT_EVERY], axis=0) for side in pairs]
    matrix = procrustes(pairs[1], pairs[0])
    ranks = translation_ranks(held_out[1] @ matrix, held_out[0], known.vocab.vectors.data)
    nlp = blank_pipeline(foreign.lang or "xx")
    nlp.vocab.vectors = foreign.vocab.vectors
    nlp.vocab.vectors.data = foreign.vocab.vectors.data @ matrix
    for name, pipe in pipes.items():
        config = dict(known.config.interpolate()["components"][name])
        added = nlp.add_pipe(config.pop("factory"), name, config=config)
        added.from_bytes(pipe.to_bytes())  # type: ignore[attr-defined]
    with whole_or_nothing(output) as scratch:
        nlp.to_disk(scratch)
    precisions = ", ".join(f"{np.mean(ranks < k):.1%} at {k}" for k in (1, 5, 10))
    typer.echo(f"Translation precision on {len(ranks):,} held-out pairs: {precisions}")


def read_pairs(file: CorpusFile, known: Language, foreign: Language) -> list[np.ndarray]:
    """The known words' vectors and the foreign words', for the pairs that have both."""
    rows, n_pairs = [], 0
    for number, line in file.lines():
        words = [word.strip() for word in line.strip().split("\t" if "\t" in line else None)]
        if not any(words):
            continue
        if len(words) != 2:
            raise file.error(number, "expected a word and its translation, with a tab between.")
        n_pairs += 1
        found = list(map(_vector, (known, foreign), words))
        if all(vector is not None for vector in found):
            rows.append(found)
    if len(rows) < max(2, n_pairs / 10):
        raise CatsError(
            f"Only {len(rows)} of the {n_pairs} pairs in {file.path} have both vectors. Each "
            f"line must have the {known.lang} word first, and then the {foreign.lang} word."
        )
    report(f"{file.path}: {len(rows):,} of {n_pairs:,} pairs have both vectors")
    return [np.stack(side) for side in zip(*rows, strict=True)]


def _vector(nlp: Language, word: str) -> np.ndarray | None:
    """Dictionaries are often in lower case, where the vectors have German nouns."""
    composed = unicodedata.normalize("NFC", word)
    forms = (form for form in (word, composed, composed.capitalize()) if nlp.vocab.has_vector(form))
    return next((np.asarray(nlp.vocab.get_vector(form)) for form in forms), None)
