"""Step 2: teaches the ranker the authors' titles, and writes the model."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import spacy
import torch
import typer
from corpus import WORDS, documents
from learning import Projected, fit
from spacy.language import Language
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from spacy_cats.text.words import Words
from spacy_cats.titles.evidence import gather
from spacy_cats.titles.forms import WORD, key, stem
from spacy_cats.titles.model import TitleModel
from spacy_cats.titles.networks import WIDTH, Evidence, TitleNetworks
from spacy_cats.titles.phrases import LONGEST, Text

# Titles that name a section's role, which its words seldom do.
STOCK = """Introduction, Conclusion, Summary, Abstract, Background, Overview, Motivation, Rationale,
Specification, Examples, Alternatives, Drawbacks, Unresolved questions, Backwards compatibility,
Reference implementation, Future work, Next steps, Questions, Agenda, Results, Discussion,
Statistical analysis, Acknowledgements, Copyright, Further reading, Contact, Definitions,
Interpretation, Short title, Coming into force, Regulations, Purpose, History, Etymology,
Early life, Personal life, Career, Death, Legacy, Plot, Reception, Geography, Climate, Demographics,
Economy, Education"""
BATCH = 12_000  # words
ID_FIELDS = ("openings", "samples", "mention_contexts", "term_words")


class Batch(NamedTuple):
    """Several documents as one text."""

    text: Text
    bounds: list[np.ndarray]  # for each document, where its sections start and the last ends
    titles: list[list[str]]


def stems(title: str) -> set[int]:
    return {key(stem(word)) for word in re.findall(r"[^\W_]+", title)}


def read(group: list[list[tuple[str, str]]], nlp: Language, model: TitleModel) -> Batch:
    texts = [text for document in group for _, text in document]
    words = Words(nlp.tokenizer(" ".join(texts)))
    places = np.searchsorted(words.start_chars, np.cumsum([0, *(len(t) + 1 for t in texts)]))
    firsts = np.cumsum([0, *map(len, group)])
    bounds = [places[first : first + len(d) + 1] for first, d in zip(firsts, group, strict=False)]
    titles = [[title for title, _ in document] for document in group]
    return Batch(model.read(words, " ".join(texts), places[:-1]), bounds, titles)


def batches(sections: Path, model: TitleModel) -> Iterator[Batch]:
    nlp = spacy.blank("en")
    titled = [d for name in WORDS for d in documents(sections, name) if any(t for t, _ in d)]
    group, size = [], 0
    for document in random.sample(titled, len(titled)):
        group.append(document)
        size += sum(text.count(" ") for _, text in document)
        if size > BATCH:
            yield read(group, nlp, model)
            group, size = [], 0


def examples(batch: Batch) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Sections, their documents and their titles.

    Some documents are cut into excerpts, so that a first section is not always an introduction.
    """
    rows, wanted = [], []
    for bounds, titles in zip(batch.bounds, batch.titles, strict=True):
        size = random.randint(1, 6) if random.random() < 0.25 else len(titles)
        for i, title in enumerate(titles):
            low, high = i - i % size, min(i - i % size + size, len(titles))
            if title and title.count(" ") < 10:
                rows.append((bounds[i], bounds[i + 1], bounds[low], bounds[high]))
                wanted.append(title)
    return *np.split(np.array(rows, dtype=np.int64).reshape(-1, 4), 2, axis=1), wanted


def targets(
    text: Text,
    e: Evidence,
    words: np.ndarray,
    phrases: np.ndarray,
    titles: list[str],
    stock: list[str],
) -> list[torch.Tensor]:
    """Whether each term is in its title, and the F1 of each phrase and stock title."""
    wanted = list(map(stems, titles))
    table = np.array([[*each, *[-1] * 20][:20] for each in wanted])
    sizes = np.array([max(len(each), 1) for each in wanted])
    in_title = (table[e.term_sections] == text.stems[words, None]).any(1)
    places, homes = text.firsts[phrases, None] + np.arange(LONGEST), e.phrase_sections.numpy()
    counted = (places < text.ends[phrases, None]) & (
        text.flags.take(places, mode="clip") & WORD > 0
    )
    held = np.where(counted, text.stems.take(places, mode="clip"), -2)
    hits = (table[homes, :, None] == held[:, None]).any(2).sum(1)
    exact = [[title.lower() == each.lower() for each in stock] for title in titles]
    scores = in_title, 2 * hits / (counted.sum(1) + sizes[homes]), exact
    return [torch.tensor(np.array(each), dtype=torch.float32) for each in scores]


def main(sections: Path, work: Path, output: Path, epochs: int = 4) -> None:
    random.seed(0)
    torch.manual_seed(0)
    known, stock = torch.load(work / "tagger.pt"), re.split(r",\s", STOCK)
    networks = TitleNetworks(len(known["keys"]), len(stock))
    networks.keys, networks.rates = known["keys"], known["rates"]
    networks.tagger.load_state_dict(known["tagger"])
    model, vectors = TitleModel(networks, stock), Projected(known["vectors"], WIDTH)
    torch.nn.init.constant_(networks.ranker.stock[-1].bias, -6)

    def loss(batch: Batch) -> torch.Tensor:
        ranges, wholes, titles = examples(batch)
        evidence, words, phrases = gather(batch.text, networks.rates.numpy(), ranges, wholes)
        wanted = targets(batch.text, evidence, words, phrases, titles, stock)
        fields = [getattr(evidence, name) for name in ID_FIELDS]
        used = torch.zeros(len(networks.keys), dtype=torch.bool)
        used[torch.cat([ids.flatten() for ids in fields])] = True
        rows = used.cumsum(0) - 1
        evidence = evidence._replace(**{n: rows[i] for n, i in zip(ID_FIELDS, fields, strict=True)})
        found = networks.ranker(evidence, vectors(used.nonzero()[:, 0]))
        losses = [cross_entropy(*pair, reduction="sum") for pair in zip(found, wanted, strict=True)]
        return (losses[0] + losses[1] + losses[2]) / 200

    usable = [batch for batch in batches(sections, model) if len(examples(batch)[0])]
    print(sum(len(examples(batch)[2]) for batch in usable), "titled sections", flush=True)
    fit(torch.nn.ModuleList([networks.ranker, vectors]), loss, usable, epochs)
    networks.vectors = vectors.as_table().weight.data
    model.save(output)


if __name__ == "__main__":
    typer.run(main)
