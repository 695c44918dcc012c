"""A user's first try: short texts that must be cut exactly at their joins.

Also counts how often an article's coherence is above that of its shuffled self.
"""

import random
import re
from pathlib import Path

import typer
from spacy.language import Language

from spacy_cats.cli.pipelines import add_missing, load_pipeline
from spacy_cats.training.corpora.inputs import read_corpus

# Wikipedia also has list items and debris, after which a space shows no join at all.
COMPLETE = re.compile(r"""["“]?[A-Z0-9].*[.!?]["”)]*""")
Article = list[list[str]]  # the sentences of each section


def read_articles(corpus: Path, nlp: Language) -> list[Article]:
    return [
        [[sentence.text.strip() for sentence in span.sents] for span in doc.spans["segments"]]
        for doc in read_corpus(corpus, nlp)
    ]


def short_texts(articles: list[Article], count: int = 400) -> list[list[str]]:
    """One to four passages of three to six sentences, each from another article."""
    rng = random.Random(0)
    pool = [long for article in articles if (long := [s for s in article if len(s) >= 3])]

    def passage(sections: Article) -> str:
        section = rng.choice(sections)
        length = rng.randint(3, min(6, len(section)))
        first = rng.randint(0, len(section) - length)
        return " ".join(section[first : first + length])

    return [list(map(passage, rng.sample(pool, rng.randint(1, 4)))) for _ in range(count)]


def exact_share(nlp: Language, texts: list[list[str]], gap: str) -> float:
    docs = nlp.pipe(map(gap.join, texts))
    found = ([span.text.strip() for span in doc._.segments] for doc in docs)
    return sum(a == b for a, b in zip(found, texts, strict=True)) / len(texts)


def coherent_share(nlp: Language, articles: list[Article]) -> float:
    rng, wins = random.Random(0), 0
    for article in articles:
        sentences = [sentence for section in article for sentence in section]
        shuffled = rng.sample(sentences, len(sentences))
        true, corrupt = nlp.pipe([" ".join(sentences), " ".join(shuffled)])
        wins += true._.coherence > corrupt._.coherence
    return wins / len(articles)


def main(model: str, corpus: Path) -> None:
    nlp = load_pipeline(model)
    add_missing(nlp, model, ["segments"])
    articles = read_articles(corpus, nlp)
    prose = [[s for s in article if all(map(COMPLETE.fullmatch, s))] for article in articles]
    for kind, source in (("complete sentences", prose), ("any passage", articles)):
        for name, gap in (("a space", " "), ("a blank line", "\n\n")):
            share = exact_share(nlp, short_texts(source), gap)
            print(f"Cut exactly, {kind}, joined by {name}: {share:.1%}")
    print(f"More coherent than shuffled: {coherent_share(nlp, articles[:100]):.0%} of 100")


if __name__ == "__main__":
    typer.run(main)
