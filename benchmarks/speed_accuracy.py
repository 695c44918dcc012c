"""The accuracy side of speed.py: the peers' settings, and everyone's Pk on other kinds of text."""

from itertools import islice
from pathlib import Path
from statistics import mean

from speed_systems import SYSTEMS, remember_embeddings

N_TUNING_DOCS = 16
DOMAINS = ("dev-written", "dev-spoken", "unseen")


def read_gold(task: str, corpus: Path, limit: int, spread: bool = True) -> tuple[list, list[str]]:
    """`limit` documents, spread over the corpus or else its first, and their texts."""
    import spacy

    from spacy_cats.training.corpora.inputs import read_corpus
    from spacy_cats.training.scoring.evaluation import Protocol, references

    found = references(read_corpus(corpus, spacy.blank("en")), Protocol(), task, task)
    docs = list(islice(found, None if spread else limit))
    docs = docs[:: max(1, len(docs) // limit)][:limit]
    return docs, [doc.text for doc in docs]


def accuracy(task: str, golds: list, cuts: list[list[int]]) -> float:
    """Pk for topics and F1 for EDUs, as `evaluate` gives them."""
    import numpy as np
    from spacy.training import Example

    from spacy_cats.groups import partition
    from spacy_cats.training.scoring.edus import score_spans
    from spacy_cats.training.scoring.topics import score_segments

    examples = [Example(gold.copy(), gold) for gold in golds]
    for example, offsets in zip(examples, cuts, strict=True):
        starts = np.searchsorted(example.x.to_array("IDX"), [0, *offsets], "right") - 1
        example.x.spans[task] = partition(example.x, np.unique(starts), "FOUND")
    if task == "segments":
        return 100 * score_segments(examples, spans_key=task)["segments_pk"]
    return 100 * score_spans(examples, spans_key=task, task=task)["spans_edus_f"]


def tune_and_score(dev: Path, sections: Path, n_docs: int, bf16: bool) -> dict[str, dict]:
    """Each topic system's best settings on `dev`, and its mean Pk over each domain's sources."""
    remember_embeddings(bf16)
    tuning = read_gold("segments", dev, N_TUNING_DOCS)
    sources = {
        domain: [
            read_gold("segments", path, n_docs, spread=False)
            for path in sorted((sections / domain).iterdir())
        ]
        for domain in DOMAINS
    }

    def pk(name: str, settings: tuple, *corpora: tuple[list, list[str]]) -> float:
        segment = SYSTEMS["segments"][name].make(*settings)
        return mean(accuracy("segments", golds, [*map(segment, texts)]) for golds, texts in corpora)

    found = {}
    for name, (_, grid, scored) in SYSTEMS["segments"].items():
        if scored:
            best = min(grid, key=lambda settings: pk(name, settings, tuning))  # noqa: B023
            found[name] = {"settings": best} | {d: pk(name, best, *sources[d]) for d in DOMAINS}
            print(f"{name:24}", found[name], flush=True)
    return found
