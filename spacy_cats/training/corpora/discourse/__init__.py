"""Readers for discourse corpora. Each turns a file into Docs."""

import re
from collections.abc import Callable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ....files.reading import format_suffix
from ..corpus_file import CorpusFile
from . import disrpt, rst

READERS: dict[str, Callable[[CorpusFile, Language], Iterator[Doc]]] = {
    "disrpt": disrpt.read_disrpt,
    "rs3": rst.read_rs3,
    "edus": rst.read_edu_lines,
}
_SUFFIXES = {
    ".tok": "disrpt",
    ".conll": "disrpt",
    ".conllu": "disrpt",
    ".rs3": "rs3",
    ".rs4": "rs3",
    ".edus": "edus",
}


def recognise(file: CorpusFile) -> str | None:
    by_suffix = _SUFFIXES.get(format_suffix(file.path))
    return by_suffix or ("disrpt" if re.match(r"\s*# newdoc", file.text) else None)
