"""The training and dev data of the xx models for EDUs and connectives."""

import re
from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_cats.core.docbins import write_docs
from spacy_cats.core.groups import partition
from spacy_cats.corpora.inputs import read_corpus

# Only corpora that a shipped model may learn from.
CORPORA = {
    "edus": [
        "eng.erst.gum",
        "eus.rst.ert",
        "nld.rst.nldt",
        "spa.rst.rststb",
        "spa.rst.sctb",
        "zho.rst.sctb",
    ],
    "connectives": ["eng.pdtb.gum", "ita.pdtb.luna"],
}
NON_COMMERCIAL = "_(essay|fiction|letter|podcast|whow|reddit)_"
# These training documents are in another corpus's dev or test set.
OVERLAPS = "mcguire|peres|defector|news_expo|isfahan|thailand|TERM3[248]_ESP-GS"


def by_character(doc: Doc) -> Doc:
    """The same EDUs on the tokens that spaCy gives Chinese by default."""
    characters = Doc(doc.vocab, words=[char for token in doc for char in token.text])
    starts = (span.start_char - span.start for span in doc.spans["edus"])
    characters.spans["edus"] = partition(characters, starts, "EDU")
    return characters


def write_multilingual(find: Callable[[str], list[Path]], output: Path) -> None:
    nlp, left_out = spacy.blank("xx"), re.compile(f"{NON_COMMERCIAL}|{OVERLAPS}")
    for task, names in CORPORA.items():
        for split in ("train", "dev"):
            with write_docs(output / f"{task}-xx-{split}.spacy") as add:
                for name in names:
                    if (task, split, name[:3]) == ("edus", "dev", "eng"):
                        continue  # it would outweigh the rest, and English has its own models
                    for doc in read_corpus(find(f"{name}_{split}.tok")[0], nlp):
                        if split == "dev" or not left_out.search(doc.user_data["id"]):
                            add(doc)
                            if name.startswith("zho"):
                                add(by_character(doc))
