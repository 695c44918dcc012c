"""The training and dev data of the xx models for EDUs and connectives."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_cats.files.docbins import write_docs
from spacy_cats.groups import partition
from spacy_cats.training.corpora.inputs import read_corpus

# Only corpora that a shipped model may learn from.
NOT_ENGLISH = ["eus.rst.ert", "nld.rst.nldt", "spa.rst.rststb", "spa.rst.sctb", "zho.rst.sctb"]
CONNECTIVES = ["eng.pdtb.gum", "ita.pdtb.luna"]
FILES = {
    "edus-xx-english": ("train", ["eng.erst.gum"]),
    "edus-xx-train": ("train", ["eng.erst.gum", *NOT_ENGLISH]),
    "edus-xx-dev": ("dev", NOT_ENGLISH),
    "connectives-xx-train": ("train", CONNECTIVES),
    "connectives-xx-dev": ("dev", CONNECTIVES),
}
NON_COMMERCIAL = "_(essay|fiction|letter|podcast|whow|reddit)_"
# These training documents are in another corpus's dev or test set.
OVERLAPS = "mcguire|peres|defector|news_expo|isfahan|thailand|TERM3[248]_ESP-GS"
REPORTED = [
    *(f"{name}_test" for name in [*NOT_ENGLISH, "ita.pdtb.luna", "por.pdtb.tedm", "tur.pdtb.tedm"]),
    *(f"{name}_dev" for name in ["deu.rst.pcc", "por.rst.cstn", "fra.sdrt.annodis", "rus.rst.rrt"]),
]


def by_character(doc: Doc) -> Doc:
    """The same EDUs on the tokens that spaCy gives Chinese by default."""
    characters = Doc(doc.vocab, words=[char for token in doc for char in token.text])
    starts = (span.start_char - span.start for span in doc.spans["edus"])
    characters.spans["edus"] = partition(characters, starts, "EDU")
    return characters


def write_multilingual(find: Callable[[str], Path], output: Path) -> None:
    nlp, left_out = spacy.blank("xx"), re.compile(f"{NON_COMMERCIAL}|{OVERLAPS}")
    for file, (split, names) in FILES.items():
        with write_docs(output / f"{file}.spacy") as add:
            for name in names:
                for doc in read_corpus(find(f"{name}_{split}.tok"), nlp):
                    if split == "dev" or not left_out.search(doc.user_data["id"]):
                        add(doc)
                        if name.startswith("zho"):
                            add(by_character(doc))
    (output / "disrpt").mkdir(exist_ok=True)
    for name in REPORTED:
        shutil.copyfile(find(f"{name}.tok"), output / "disrpt" / f"{name}.tok")
    shutil.copyfile(find("europarl_raw/italian/ep-00-01-17.it"), output / "italian.txt")
